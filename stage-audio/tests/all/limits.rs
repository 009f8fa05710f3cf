use std::time::Duration;

use stage_audio::{Bus, Looping, Mixer, MixerOptions, Output, Play, Sound, SoundError, VoiceState};

use crate::measure::*;

fn mixer_of(voices: usize) -> Mixer {
    Mixer::with_options(MixerOptions {
        output: Output::Offline,
        voices,
        ..Default::default()
    })
}

#[test]
fn voices_are_dropped_by_the_stated_rule() {
    let (mut mixer, sound) = (mixer_of(7), constant(0.01));
    let ranked = |priority| Play {
        priority,
        ..Play::default()
    };
    let music = Play {
        bus: Bus::MUSIC,
        ..Play::default()
    };
    let plays = [
        ranked(1),
        music,
        Play::looped(),
        ranked(0),
        ranked(0),
        ranked(-1),
        ranked(5),
    ];
    let voices = plays.map(|play| mixer.play_with(&sound, play));
    mixer.fade_out(voices[6], 10.0);
    for next in [6, 5, 3, 4, 2, 1, 0] {
        assert_ne!(mixer.state(voices[next]), VoiceState::Ended);
        mixer.play_with(&sound, ranked(9));
        left(&mut mixer, 600);
        assert_eq!(
            (mixer.state(voices[next]), mixer.voice_count()),
            (VoiceState::Ended, 7)
        );
    }
    let refused = mixer.play(&sound);
    assert_eq!(mixer.state(refused), VoiceState::Ended);
}

#[test]
fn a_dropped_voice_does_not_click() {
    let mut mixer = mixer_of(1);
    mixer.play(&constant(0.5));
    let mut heard = left(&mut mixer, 100);
    mixer.play(&constant(0.0));
    heard.extend(left(&mut mixer, 1000));
    assert!(largest_step(&heard) < 0.002 && heard[1099] == 0.0);
}

#[test]
fn of_a_flood_of_plays_the_newest_are_heard_at_once() {
    let (mut mixer, old, new) = (mixer_of(4), constant(-0.01), constant(0.125));
    for _ in 0..10_000 {
        mixer.play(&old);
    }
    for _ in 0..4 {
        mixer.play(&new);
    }
    assert_eq!(left(&mut mixer, 2), [0.5; 2]);
}

#[test]
fn samples_that_are_no_sound_are_refused_and_wild_ones_tamed() {
    let refusal =
        |samples: &[f32], rate, channels| Sound::from_samples(samples, rate, channels).unwrap_err();
    assert_eq!(refusal(&[], 8000, 1), SoundError::Empty);
    assert_eq!(refusal(&[0.0], 0, 1), SoundError::SampleRate(0));
    assert_eq!(refusal(&[0.0], 8000, 0), SoundError::Channels(0));
    assert_eq!(refusal(&[0.0], 8000, 2), SoundError::PartialFrame);
    let wild = Sound::from_samples(&[f32::NAN, f32::INFINITY, 1e-40], 8000, 1).unwrap();
    assert_eq!(wild.peaks(3).unwrap(), [[0.0; 2], [16.0; 2], [0.0; 2]]);
}

#[test]
fn no_run_of_wild_calls_harms_the_mixer() {
    const WILD: [f32; 12] = [
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        1e-42,
        0.0,
        -1.0,
        0.001,
        0.02,
        0.5,
        1.0,
        7.0,
    ];
    let mut sounds = vec![tone(440.0, 384_000), tone(100.0, 1000)];
    sounds.push(Sound::from_samples(&[1.0, f32::MAX], 44_100, 2).unwrap());
    #[cfg(feature = "ogg")]
    sounds.push(Sound::from_bytes(crate::ogg::lasting(30)).unwrap());
    let (mut mixer, mut dice, mut voices) = (mixer_of(6), Dice(1), vec![Default::default()]);
    for round in 0..6000 {
        let [a, b, c, d, e] = [(); 5].map(|()| WILD[dice.below(WILD.len())]);
        let voice = voices[voices.len() - 1 - dice.below(voices.len().min(6))];
        let bus = [Bus::MASTER, Bus::MUSIC, Bus::EFFECTS][dice.below(3)];
        match dice.below(18) {
            0..3 => {
                let frames = dice.below(3000) as u64..dice.below(9000) as u64;
                let repeat = [Looping::Never, Looping::Whole, Looping::Frames(frames)]
                    [dice.below(3)]
                .clone();
                let play = Play {
                    volume: a,
                    pan: b,
                    pitch: c,
                    start: d,
                    fade_in: e,
                    reach: b,
                    bus,
                    repeat,
                    ..Play::default()
                };
                voices.push(mixer.play_with(&sounds[dice.below(sounds.len())], play));
            }
            3 => mixer.set_volume(voice, a),
            4 => mixer.fade_volume(voice, a, b),
            5 => mixer.set_pitch(voice, a),
            6 => mixer.set_pan(voice, a),
            7 => mixer.seek(voice, a),
            8 => mixer.fade_out(voice, a),
            9 => mixer.set_pos(voice, [a, b]),
            10 => mixer.set_listener([a, b], c),
            11 => mixer.fade_bus_volume(bus, a, b),
            12 => [Mixer::pause, Mixer::resume][dice.below(2)](&mut mixer, voice),
            13 => mixer.set_sample_rate([0, 8000, 44_100, u32::MAX][dice.below(4)]),
            14 => mixer.skip_to(Duration::from_millis(round * 10)),
            _ => drop(stereo(&mut mixer, dice.below(400))),
        }
        assert!(mixer.voice_count() <= 6);
    }
    mixer.skip_to(Duration::MAX);
    mixer.set_sample_rate(48_000);
    mixer.stop_bus(Bus::MASTER, f32::NAN);
    assert!(is_silent(&left(&mut mixer, 1000)[600..]));
    for bus in [Bus::MASTER, Bus::EFFECTS] {
        mixer.set_bus_volume(bus, 1.0);
    }
    mixer.play(&constant(0.5));
    assert_eq!(left(&mut mixer, 48_000)[47_999], 0.5);
    assert_eq!(mixer.take_warnings().next(), None);
}
