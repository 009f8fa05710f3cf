use std::time::Duration;

use stage_audio::{Mixer, Play, Sound, VoiceState};

use crate::measure::*;

#[test]
fn the_count_of_frames_is_exact_at_any_tick_rate() {
    for rate in [7, 60, 144, 1000] {
        let (mut mixer, mut out) = (Mixer::offline(), Vec::new());
        // A day in, a rounded tick would have drifted by hundreds of frames.
        mixer.skip_to(Duration::from_secs(86_400));
        for tick in 1..=3 * u64::from(rate) {
            mixer.render_to(
                Duration::from_secs(86_400 * u64::from(rate) + tick) / rate,
                &mut out,
            );
            let frames = tick as f64 * 48_000.0 / f64::from(rate);
            assert_near(out.len() as f64 / 2.0, frames, 0.5);
        }
        mixer.render_to(Duration::ZERO, &mut out);
        assert_eq!(out.len(), 3 * 2 * 48_000);
    }
}

#[test]
fn skipping_leaves_voices_where_rendering_would() {
    let run = |skip: bool| {
        let (mut mixer, sound) = (Mixer::offline(), tone(441.0, 44_100));
        let once = mixer.play(&sound);
        let voice = mixer.play_with(
            &sound,
            Play {
                pitch: 1.37,
                fade_in: 2.0,
                ..Play::looped()
            },
        );
        let (mut out, mut ended) = (Vec::new(), Vec::new());
        for tick in 1..=90 {
            let time = Duration::from_secs(tick) / 60;
            if skip {
                mixer.skip_to(time);
            } else {
                mixer.render_to(time, &mut out);
            }
            ended.push(mixer.state(once) == VoiceState::Ended);
        }
        assert_eq!(ended.iter().position(|&ended| ended), Some(59));
        (mixer.playhead(voice), left(&mut mixer, 2000))
    };
    let (skipped, rendered) = (run(true), run(false));
    assert_eq!(skipped.0, rendered.0);
    assert!(largest_difference(&skipped.1[512..], &rendered.1[512..]) < 1e-5);
}

#[test]
fn update_lets_no_time_pass_offline() {
    let mut mixer = Mixer::offline();
    mixer.open_device();
    let voice = mixer.play(&constant(0.5));
    mixer.update(Duration::MAX);
    assert_eq!(
        (mixer.playhead(voice), mixer.has_device()),
        (Some(0.0), false)
    );
    assert_eq!(mixer.take_warnings().next(), None);
}

#[cfg(not(feature = "device"))]
#[test]
fn a_build_with_no_device_is_silent_with_one_warning() {
    let mut mixer = Mixer::new();
    let voice = mixer.play(&constant(0.5));
    mixer.update(Duration::from_millis(500));
    assert_eq!(
        (mixer.playhead(voice), mixer.take_warnings().count()),
        (Some(0.5), 1)
    );
    mixer.update(Duration::MAX);
    assert_eq!(
        (mixer.playhead(voice), mixer.take_warnings().count()),
        (None, 0)
    );
}

#[test]
fn sounds_and_mixers_cross_threads() {
    let sound: &Sound = &constant(0.5);
    let mut mixer = Mixer::offline();
    let heard = std::thread::scope(|scope| {
        let thread = scope.spawn(move || {
            mixer.play(sound);
            left(&mut mixer, 1)
        });
        thread.join().unwrap()
    });
    assert_eq!(heard, [0.5]);
}
