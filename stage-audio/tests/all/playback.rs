use stage_audio::{Looping, Mixer, Play, Sound, Voice, VoiceState};

use crate::measure::*;

/// Frame n is n / 65,536, at 48 kHz.
fn ramp(frames: usize) -> (Sound, Vec<f32>) {
    let samples: Vec<_> = (0..frames).map(|n| n as f32 / 65_536.0).collect();
    (Sound::from_samples(&samples, 48_000, 1).unwrap(), samples)
}

#[test]
fn a_sound_at_the_output_rate_comes_out_bit_for_bit_from_the_first_frame() {
    let samples = [1.0, -1.0, 0.25, 0.0, -0.5, 0.125];
    let mut mixer = Mixer::offline();
    left(&mut mixer, 77);
    let voice = mixer.play(&Sound::from_samples(&samples, 48_000, 2).unwrap());
    assert!(mixer.is_playing(voice));
    assert_eq!(
        stereo(&mut mixer, 4),
        [[1.0, 0.25, -0.5, 0.0], [-1.0, 0.0, 0.125, 0.0]]
    );
    assert_eq!(
        (mixer.state(voice), mixer.playhead(voice)),
        (VoiceState::Ended, None)
    );
}

#[test]
fn play_and_stop_before_the_next_mix_is_silent_and_frees_the_voice() {
    let mut mixer = Mixer::offline();
    let voice = mixer.play(&constant(0.5));
    mixer.stop(voice);
    assert_eq!(mixer.voice_count(), 0);
    assert!(is_silent(&left(&mut mixer, 1)));
    assert_eq!(mixer.state(voice), VoiceState::Ended);
    assert!(is_silent(&left(&mut mixer, 1000)));
}

#[test]
fn changes_before_the_next_mix_hold_from_the_first_frame() {
    let mut mixer = Mixer::offline();
    let voice = mixer.play(&constant(0.5));
    mixer.set_volume(voice, 0.5);
    mixer.set_pan(voice, 1.0);
    let [left, right] = stereo(&mut mixer, 1);
    assert_eq!(left[0], 0.0);
    assert_near(right[0], 0.25 * 2_f64.sqrt(), 1e-6);
}

#[test]
fn loops_have_no_gap_in_blocks_of_any_size() {
    let (sound, samples) = ramp(100);
    for (repeat, start, length) in [
        (Looping::Whole, 0, 100),
        (Looping::Frames(30..70), 30, 40),
        (Looping::Frames(99..1000), 99, 1),
        (Looping::Frames(200..300), 0, 100),
    ] {
        for block in [1, 64, 1000] {
            let mut mixer = Mixer::offline();
            mixer.play_with(
                &sound,
                Play {
                    repeat: repeat.clone(),
                    ..Play::default()
                },
            );
            let heard = (0..2000 / block).flat_map(|_| left(&mut mixer, block));
            for (n, sample) in heard.enumerate() {
                let frame = if n < start {
                    n
                } else {
                    start + (n - start) % length
                };
                assert_eq!(sample, samples[frame], "{repeat:?} in {block}s, frame {n}");
            }
        }
    }
}

#[test]
fn a_paused_voice_goes_on_from_where_it_was() {
    let (sound, samples) = ramp(48_000);
    let mut mixer = Mixer::offline();
    let voice = mixer.play(&sound);
    left(&mut mixer, 1000);
    mixer.resume(voice);
    mixer.pause(voice);
    assert!(is_silent(&left(&mut mixer, 10_000)[512..]));
    assert_eq!(mixer.state(voice), VoiceState::Paused);
    let frame = (mixer.playhead(voice).unwrap() * 48_000.0).round() as usize;
    assert!((1480..=1512).contains(&frame), "{frame}");
    mixer.pause(voice);
    mixer.resume(voice);
    assert_eq!(left(&mut mixer, 1000)[999], samples[frame + 999]);

    mixer.pause(voice);
    mixer.fade_out(voice, 100.0);
    left(&mut mixer, 1000);
    assert_eq!(mixer.state(voice), VoiceState::Ended);
}

#[test]
fn a_start_or_a_seek_lands_on_its_frame_and_past_the_end_ends_or_wraps() {
    let (sound, samples) = ramp(48_000);
    let mut mixer = Mixer::offline();
    let voice = mixer.play_with(
        &sound,
        Play {
            start: 0.5,
            ..Play::default()
        },
    );
    assert_eq!(left(&mut mixer, 1000)[999], samples[24_999]);
    mixer.seek(voice, 0.25);
    assert_eq!(mixer.playhead(voice), Some(0.25));
    assert_eq!(left(&mut mixer, 1000)[999], samples[12_999]);
    mixer.seek(voice, 5.0);
    left(&mut mixer, 1000);
    assert_eq!(mixer.state(voice), VoiceState::Ended);

    mixer.play_with(
        &sound,
        Play {
            start: 5.25,
            ..Play::looped()
        },
    );
    assert_eq!(left(&mut mixer, 1000)[999], samples[12_999]);
}

#[test]
fn fades_take_their_time_and_may_follow_a_set_in_the_same_frame() {
    let mut mixer = Mixer::offline();
    let voice = mixer.play_with(&constant(0.5), Play::looped());
    left(&mut mixer, 100);
    mixer.set_volume(voice, 0.0);
    mixer.fade_volume(voice, 1.0, 1.0);
    let heard = left(&mut mixer, 50_000);
    assert_near(heard[480], 0.0, 0.001);
    assert_near(heard[24_480], 0.25, 0.001);
    assert_eq!(heard[49_000], 0.5);

    mixer.fade_out(voice, 1.0);
    assert!(left(&mut mixer, 47_900)[47_899] > 0.0);
    assert_eq!(mixer.state(voice), VoiceState::Stopping);
    left(&mut mixer, 200);
    assert_eq!(mixer.state(voice), VoiceState::Ended);
}

#[test]
fn a_crossfade_keeps_the_power_level() {
    let side = |pan| Play {
        pan,
        ..Play::music()
    };
    let mut mixer = Mixer::offline();
    let old = mixer.crossfade(Voice::default(), &constant(0.5), side(-1.0), 0.0);
    left(&mut mixer, 100);
    let new = mixer.crossfade(old, &constant(0.5), side(1.0), 0.5);
    let [left, right] = stereo(&mut mixer, 25_000);
    for (left, right) in left.iter().zip(&right) {
        assert_near(left * left + right * right, 0.5, 0.001);
    }
    assert_near(left[12_000], 0.5, 0.001);
    assert_eq!(
        (mixer.state(old), mixer.state(new)),
        (VoiceState::Ended, VoiceState::Playing)
    );
}

#[test]
fn pan_keeps_the_power_and_leaves_the_centre_alone() {
    for pan in [-1.0, -0.3, 0.0, 0.6, 1.0] {
        let mut mixer = Mixer::offline();
        mixer.play_with(
            &constant(0.5),
            Play {
                pan,
                ..Play::default()
            },
        );
        let [left, right] = stereo(&mut mixer, 1).map(|side| side[0]);
        assert_near(left * left + right * right, 0.5, 1e-6);
        assert_eq!(right.partial_cmp(&left), pan.partial_cmp(&0.0));
    }
}

#[test]
fn a_position_pans_and_fades_with_the_listener() {
    let mut mixer = Mixer::offline();
    let position = Some([1000.0, 500.0]);
    let voice = mixer.play_with(
        &constant(0.5),
        Play {
            pos: position,
            ..Play::looped()
        },
    );
    assert_eq!(stereo(&mut mixer, 1), [[0.5], [0.5]]);
    let mut from = |center: [f32; 2]| {
        mixer.set_listener(center, 400.0);
        stereo(&mut mixer, 2000).map(|side| side[1999])
    };
    assert_eq!(from([1000.0, 700.0]), [0.5, 0.5]);
    let [left, right] = from([600.0, 500.0]);
    assert_near(right / left, 3.0, 1e-3);
    assert_near(left * left + right * right, 0.5, 1e-3);
    assert_eq!(from([1000.0, 1300.0]), [0.125, 0.125]);
    assert_eq!(from([2200.0, 500.0]), [0.0, 0.0]);
    mixer.set_pos(voice, [2100.0, 500.0]);
    let [left, right] = stereo(&mut mixer, 2000).map(|side| side[1999]);
    assert!(left > 0.5 && right < 0.5);
}

#[test]
fn the_handle_of_an_ended_voice_does_not_touch_a_later_one() {
    let mut mixer = Mixer::offline();
    let old = mixer.play(&ramp(10).0);
    left(&mut mixer, 1000);
    mixer.play(&constant(0.5));
    for voice in [old, Voice::default()] {
        mixer.set_volume(voice, 0.0);
        mixer.pause(voice);
        mixer.seek(voice, 9.0);
        mixer.stop(voice);
    }
    assert_eq!(left(&mut mixer, 1000), [0.5; 1000]);
}
