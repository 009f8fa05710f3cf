use stage_audio::{Mixer, Play, Sound};

use crate::measure::*;

fn looped(sound: &Sound, pitch: f32, rate: u32) -> Vec<f32> {
    let mut mixer = Mixer::offline();
    mixer.set_sample_rate(rate);
    mixer.play_with(
        sound,
        Play {
            pitch,
            ..Play::looped()
        },
    );
    left(&mut mixer, rate as usize / 4)
}

#[test]
fn a_second_of_441_hertz_is_a_second_of_441_hertz_between_any_rates() {
    for from in [8_000, 11_025, 44_100, 48_000, 96_000, 192_000] {
        for to in [8_000, 44_100, 48_000, 192_000] {
            let mut mixer = Mixer::offline();
            mixer.set_sample_rate(to);
            let voice = mixer.play(&tone(441.0, from));
            let heard = left(&mut mixer, to as usize - 1);
            assert!(mixer.is_playing(voice));
            left(&mut mixer, 1);
            assert!(!mixer.is_playing(voice), "{from} to {to}");
            let inner = 300..heard.len() - 300;
            let error =
                largest_difference(&heard[inner.clone()], &sine(441.0, to, heard.len())[inner]);
            assert!(error < 5e-4, "{from} to {to} is out by {error}");
        }
    }
}

#[test]
fn pitch_moves_the_tone_and_keeps_its_level() {
    for pitch in [0.25, 0.9, 1.3, 2.0, 3.0, 6.0, 16.0] {
        let heard = looped(&tone(400.0, 44_100), pitch, 48_000);
        assert_near(level(&heard, 400.0 * f64::from(pitch), 48_000), 0.0, 0.02);
    }
}

#[test]
fn a_resampled_loop_has_no_seam() {
    let cycle = Sound::from_samples(&sine(441.0, 44_100, 100), 44_100, 1).unwrap();
    let heard = looped(&cycle, 1.0, 48_000);
    assert!(largest_difference(&heard[20..], &sine(441.0, 48_000, heard.len())[20..]) < 2e-4);
}

#[test]
fn aliases_and_images_are_far_down() {
    for (rate, hertz, false_tone) in [
        (192_000, 40_000.0, 8_000.0),
        (96_000, 33_000.0, 15_000.0),
        (8_000, 1_000.0, 7_000.0),
        (8_000, 2_500.0, 5_500.0),
        (44_100, 10_000.0, 13_900.0),
    ] {
        let level = level(&looped(&tone(hertz, rate), 1.0, 48_000), false_tone, 48_000);
        println!("{hertz} Hz at {rate} Hz leaves {level:.1} dB at {false_tone} Hz");
        assert!(level < -70.0);
    }
}

#[test]
fn treble_is_kept() {
    for (rate, hertz) in [(8_000, 2_900.0), (44_100, 16_000.0), (192_000, 17_000.0)] {
        assert_near(
            level(&looped(&tone(hertz, rate), 1.0, 48_000), hertz, 48_000),
            0.0,
            0.1,
        );
    }
}
