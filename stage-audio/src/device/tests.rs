//! The whole path from mixer to callback, with a made-up device and no thread.

use std::cell::RefCell;
use std::rc::Rc;

use super::callback::Callback;
use super::keeper::Devices;
use super::*;
use crate::{Bus, Mixer, Play, Sound};

const FRAME: Duration = Duration::from_millis(10);

#[derive(Default)]
struct Card {
    /// Of the default device, if there is one.
    rate: Option<u32>,
    open: Option<(u32, Callback)>,
    opens: usize,
}

impl Devices for Rc<RefCell<Card>> {
    type Stream = u32;

    fn open(&mut self, pump: &Pump, vitals: &Arc<Vitals>) -> Result<u32, String> {
        let mut card = self.borrow_mut();
        let rate = card.rate.ok_or("unplugged")?;
        card.open = Some((rate, Callback::new(pump.clone(), vitals.clone(), rate, 1)));
        card.opens += 1;
        Ok(rate)
    }

    fn is_default(&mut self, &rate: &u32) -> bool {
        self.borrow().rate.is_none_or(|default| default == rate)
    }
}

struct Rig {
    mixer: Mixer,
    keeper: Keeper<Rc<RefCell<Card>>>,
    card: Rc<RefCell<Card>>,
    vitals: Arc<Vitals>,
}

impl Rig {
    fn new(rate: Option<u32>) -> Self {
        Self::around(Mixer::new(), rate)
    }

    fn around(mut mixer: Mixer, rate: Option<u32>) -> Self {
        let ends = mixer.attach(Link::pair);
        let card = Rc::new(RefCell::new(Card {
            rate,
            ..Card::default()
        }));
        let vitals = ends.vitals.clone();
        Self {
            mixer,
            keeper: Keeper::new(card.clone(), ends),
            card,
            vitals,
        }
    }

    /// What the device played in that many frames of the game.
    fn run(&mut self, frames: usize) -> Vec<f32> {
        let mut heard = Vec::new();
        for _ in 0..frames {
            self.keeper.step(FRAME);
            if let Some((rate, callback)) = &mut self.card.borrow_mut().open {
                let start = heard.len();
                heard.resize(start + *rate as usize / 100, 0.0);
                callback.fill(&mut heard[start..]);
            }
            self.mixer.update(FRAME);
        }
        heard
    }

    fn unplug(&mut self, with_error: bool) {
        *self.card.borrow_mut() = Card::default();
        self.vitals.complained.store(with_error, Relaxed);
    }

    fn take_warnings(&mut self) -> Vec<Warning> {
        self.mixer.take_warnings().collect()
    }
}

/// A second of 441 Hz at half scale.
fn tone() -> Vec<f32> {
    let sample = |n| 0.5 * libm::sinf((n % 100) as f32 * std::f32::consts::TAU / 100.0);
    (0..44_100).map(sample).collect()
}

/// The tone for ten seconds, streamed if the build can.
fn music() -> Sound {
    let samples = tone().repeat(10);
    let options = crate::SoundOptions {
        storage: crate::Storage::Stream,
        ..Default::default()
    };
    if cfg!(feature = "wav") {
        Sound::from_bytes_with(crate::encode_wav(&samples, 44_100, 1).unwrap(), options).unwrap()
    } else {
        Sound::from_samples(&samples, 44_100, 1).unwrap()
    }
}

fn effect() -> Sound {
    Sound::from_samples(&[0.4; 800], 8000, 1).unwrap()
}

#[track_caller]
fn assert_a_second_of_music_alone(heard: &[f32]) {
    let cycles = heard
        .windows(2)
        .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0)
        .count();
    assert!((440..=442).contains(&cycles), "{cycles} Hz");
    assert!((heard.iter().copied().fold(0.0, f32::max) - 0.5).abs() < 0.01);
}

#[test]
fn with_no_device_time_passes_with_one_warning_until_one_comes() {
    let mut rig = Rig::new(None);
    let (voice, shot) = (rig.mixer.play(&music()), rig.mixer.play(&effect()));
    assert!(rig.run(250).is_empty());
    assert_eq!(
        rig.take_warnings(),
        [Warning::NoDevice {
            cause: "unplugged".into()
        }]
    );
    rig.run(250);
    assert_eq!(
        (rig.mixer.playhead(voice), rig.mixer.playhead(shot)),
        (Some(5.0), None)
    );
    assert!(rig.take_warnings().is_empty() && !rig.mixer.has_device());

    rig.card.borrow_mut().rate = Some(48_000);
    assert_a_second_of_music_alone(&rig.run(200)[..48_000]);
    assert!(rig.mixer.has_device());
}

#[test]
fn a_dead_device_returns_at_another_rate_in_pitch_with_no_old_effects() {
    for with_error in [true, false] {
        let mut rig = Rig::new(Some(48_000));
        let voice = rig.mixer.play(&music());
        assert_a_second_of_music_alone(&rig.run(100));
        rig.unplug(with_error);
        for _ in 0..25 {
            rig.mixer.play(&effect());
            rig.run(20);
        }
        assert_eq!(rig.take_warnings(), [Warning::DeviceLost]);
        assert_eq!(
            (rig.mixer.playhead(voice), rig.mixer.has_device()),
            (Some(6.0), false)
        );

        rig.card.borrow_mut().rate = Some(22_000);
        assert_a_second_of_music_alone(&rig.run(200)[..22_000]);
        assert!(rig.mixer.has_device() && rig.take_warnings().is_empty());
    }
}

#[test]
fn a_stream_that_began_offline_goes_on_from_there_on_a_device() {
    let mut mixer = Mixer::offline();
    let voice = mixer.play(&music());
    mixer.play(&effect());
    mixer.skip_to(Duration::from_secs(4));
    let mut rig = Rig::around(mixer, Some(48_000));
    rig.mixer.switch_to_device();
    rig.run(10);
    assert_a_second_of_music_alone(&rig.run(100));
    assert!((rig.mixer.playhead(voice).unwrap() - 5.1).abs() < 0.05);
}

#[test]
fn errors_from_a_device_that_keeps_calling_are_ignored() {
    let mut rig = Rig::new(Some(8000));
    for _ in 0..600 {
        rig.vitals.complained.store(true, Relaxed);
        rig.run(1);
    }
    assert!(rig.card.borrow().opens == 1 && rig.take_warnings().is_empty());
}

#[test]
fn a_new_default_device_is_followed_without_a_warning() {
    let mut rig = Rig::new(Some(48_000));
    rig.mixer.play(&music());
    rig.run(10);
    rig.card.borrow_mut().rate = Some(96_000);
    rig.run(100);
    let heard = rig.run(100);
    assert_eq!(heard.len(), 96_000);
    assert_a_second_of_music_alone(&heard);
    assert!(rig.take_warnings().is_empty());
}

#[test]
fn the_first_sound_waits_for_a_slow_device_but_not_for_ever() {
    let mut rig = Rig::new(Some(8000));
    let shot = rig.mixer.play(&effect());
    rig.mixer.update(Duration::from_secs(1));
    assert_eq!(rig.mixer.playhead(shot), Some(0.0));
    rig.mixer.update(Duration::MAX);
    assert_eq!(rig.mixer.playhead(shot), None);
}

#[cfg(feature = "wav")]
#[test]
fn a_starved_stream_waits_and_does_not_click() {
    let mut rig = Rig::new(Some(44_100));
    let voice = rig.mixer.play(&music());
    let mut heard = rig.run(1);
    let mut starved = vec![0.0; 350 * 512];
    rig.card
        .borrow_mut()
        .open
        .as_mut()
        .unwrap()
        .1
        .fill(&mut starved);
    assert!(rig.mixer.playhead(voice).unwrap() < 3.0);
    assert_eq!(starved.last(), Some(&0.0));
    let after = rig.run(100);
    assert_a_second_of_music_alone(&after);
    heard.extend(starved.iter().chain(&after));
    assert!(
        heard
            .windows(2)
            .all(|pair| (pair[0] - pair[1]).abs() < 0.035)
    );
}

#[test]
fn the_callback_never_allocates_or_frees() {
    let mut rig = Rig::new(Some(48_000));
    rig.run(1);
    let (mut voices, mut heard) = (Vec::new(), false);
    for round in 0..120_usize {
        // Each voice holds the last copy of its sound, and some are dropped for room.
        voices.extend((0..60).map(|_| rig.mixer.play(&effect())));
        if round % 30 == 0 {
            let bus = rig.mixer.add_bus(Bus::MUSIC).unwrap();
            voices.push(rig.mixer.play_with(
                &music(),
                Play {
                    bus,
                    ..Play::music()
                },
            ));
            rig.mixer.fade_bus_volume(bus, 0.5, 0.1);
        }
        rig.mixer
            .seek(voices[voices.len() - 1], round as f32 / 50.0);
        rig.mixer.set_pitch(voices[voices.len() - 2], 9.0);
        rig.mixer.stop(voices[round]);
        rig.keeper.step(FRAME);

        let mut card = rig.card.borrow_mut();
        let (callback, mut out) = (&mut card.open.as_mut().unwrap().1, [0_i16; 1500]);
        let out = &mut out[..[1, 512, 1500][round % 3]];
        let used = allocation_counter::measure(|| callback.fill(out));
        assert_eq!(
            (used.count_total, used.count_current),
            (0, 0),
            "round {round}"
        );
        heard |= out[0] != 0;
        rig.mixer.update(FRAME);
    }
    assert!(heard && !rig.mixer.is_playing(voices[200]));
}

#[test]
fn any_layout_and_sample_type_gets_the_mix_and_full_scale_does_not_wrap() {
    fn first<T: cpal::Sample + cpal::FromSample<f32>>(channels: u16) -> [T; 5] {
        let mut mixer = Mixer::new();
        let ends = mixer.attach(Link::pair);
        mixer.play(&Sound::from_samples(&[1.0, -0.5].repeat(9), 48_000, 2).unwrap());
        let mut out = [T::from_sample(0.75); 5];
        Callback::new(ends.pump, ends.vitals, 48_000, channels).fill(&mut out);
        out
    }
    assert_eq!(first::<f64>(1), [0.25; 5]);
    assert_eq!(first::<i16>(2), [32_767, -16_384, 32_767, -16_384, 0]);
    assert_eq!(first::<u8>(4), [255, 64, 128, 128, 128]);
    assert_eq!(first::<cpal::I24>(2)[0].inner(), (1 << 23) - 1);
}
