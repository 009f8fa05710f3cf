use std::time::Duration;

use allocation_counter::measure;
use stage_audio::{Bus, Mixer, Play};

use crate::measure::*;

#[test]
fn a_mixer_that_plays_nothing_makes_one_small_allocation() {
    let used = measure(|| {
        let mut mixer = Mixer::new();
        mixer.set_bus_volume(Bus::MUSIC, 0.5);
        mixer.set_listener([1.0, 2.0], 3.0);
        mixer.update(Duration::from_secs(1));
        assert_eq!(
            (mixer.take_warnings().count(), mixer.has_device()),
            (0, false)
        );
    });
    assert!(used.count_total == 1 && used.bytes_total < 256, "{used:?}");
}

#[test]
fn steady_frames_allocate_nothing_and_free_what_has_ended() {
    let mut mixer = Mixer::offline();
    let position = Some([0.0; 2]);
    let engine = mixer.play_with(
        &tone(100.0, 44_100),
        Play {
            pos: position,
            ..Play::looped()
        },
    );
    mixer.play(&constant(0.1));
    let used = measure(|| {
        for frame in 0..70 {
            mixer.update(Duration::from_millis(16));
            mixer.set_listener([frame as f32, 0.0], 100.0);
            mixer.set_pitch(engine, 1.0 + frame as f32 / 100.0);
            mixer.fill(&mut [0.0; 1600]);
            assert_eq!(mixer.take_warnings().count(), 0);
        }
    });
    assert_eq!(used.count_total, 0);
    assert!(used.bytes_current <= -48_000 * 4, "{used:?}");
}

#[cfg(feature = "ogg")]
#[test]
fn ten_minutes_of_ogg_start_at_once_and_play_in_under_five_megabytes() {
    let file = crate::ogg::lasting(600);
    let (mut mixer, mut voice) = (Mixer::offline(), Default::default());
    let start = measure(|| {
        let sound = stage_audio::Sound::from_bytes(file).unwrap();
        assert!(sound.is_streamed() && sound.duration().as_secs() >= 600);
        voice = mixer.play(&sound);
        assert!(!is_silent(&left(&mut mixer, 256)));
    });
    // Every packet that is read is an allocation, and the file has 28,000.
    assert!(
        start.count_total < 8000 && start.bytes_max < 5_000_000,
        "{start:?}"
    );

    let later = measure(|| {
        for seconds in (0..600).step_by(20).chain([0]) {
            mixer.seek(voice, seconds as f32);
            assert!(
                left(&mut mixer, 24_000)[23_000..]
                    .iter()
                    .any(|&sample| sample > 0.4)
            );
        }
    });
    assert_eq!(mixer.take_warnings().next(), None);
    assert!(
        start.bytes_current as u64 + later.bytes_max < 5_000_000,
        "{start:?} {later:?}"
    );
}
