use std::time::Duration;

use stage_audio::{Looping, Mixer, Play, Sound, SoundError, Storage, VoiceState, Warning};

use crate::formats::{MP3, UNTAGGED_MP3, files, load};
use crate::measure::*;
use crate::ogg;

/// Loops, seeks both ways, changes pitch and skips.
fn work_out(sound: &Sound, seed: u64) -> Vec<f32> {
    let (mut mixer, mut dice, mut out) = (Mixer::offline(), Dice(seed), Vec::new());
    let repeat = Looping::Frames(sound.frame_count() / 7..sound.frame_count());
    let voice = mixer.play_with(
        sound,
        Play {
            repeat,
            ..Play::default()
        },
    );
    for tick in 1..=60 {
        let time = Duration::from_millis(tick * 50);
        match dice.below(6) {
            0 | 1 => mixer.seek(
                voice,
                sound.duration().as_secs_f32() * dice.below(1000) as f32 / 999.0,
            ),
            2 => mixer.set_pitch(voice, [0.5, 1.0, 1.0, 16.0][dice.below(4)]),
            3 => mixer.skip_to(time),
            _ => {}
        }
        mixer.render_to(time, &mut out);
    }
    assert_eq!(mixer.take_warnings().next(), None);
    out
}

#[test]
fn a_stream_sounds_just_like_the_same_file_in_memory() {
    let more = [
        ("untagged", UNTAGGED_MP3.into()),
        ("long mp3", UNTAGGED_MP3.repeat(12)),
        ("joined mp3", MP3.repeat(3)),
        ("long ogg", ogg::lasting(60)),
    ];
    for (name, bytes) in files().into_iter().chain(more) {
        let [memory, stream] = [Storage::Memory, Storage::Stream].map(|s| load(&bytes, s).unwrap());
        assert!(stream.is_streamed() && !memory.is_streamed());
        assert!(stream.peaks(300) == memory.peaks(300), "{name}");
        for seed in 0..3 {
            let heard = work_out(&stream, seed);
            assert!(!is_silent(&heard));
            assert_eq!(
                largest_difference(&heard, &work_out(&memory, seed)),
                0.0,
                "{name} {seed}"
            );
        }
    }
}

#[test]
fn a_stream_that_breaks_ends_alone_with_one_warning_and_no_click() {
    let mut holed = ogg::lasting(4);
    let middle = holed.len() / 2;
    holed[middle] ^= 1;
    let cut = |(_, bytes): (_, Vec<u8>)| bytes[..bytes.len() * 2 / 3].to_vec();
    let [wav, _, flac, mp3] = files().map(cut);
    for bytes in [holed, wav, flac, mp3] {
        assert!(matches!(
            load(&bytes, Storage::Memory),
            Err(SoundError::Corrupt(_))
        ));
        let mut mixer = Mixer::offline();
        let other = mixer.play_with(&constant(0.25), Play::looped());
        let voice = mixer.play_with(&load(&bytes, Storage::Stream).unwrap(), Play::looped());
        let heard = left(&mut mixer, 3 * 48_000);
        assert_near(level(&heard[..12_000], 440.0, 48_000), 0.0, 0.5);
        let end = heard.iter().rposition(|&sample| sample != 0.25).unwrap();
        assert!(largest_step(&heard[end - 600..]) < 0.04);
        assert_eq!(
            (mixer.state(voice), mixer.state(other)),
            (VoiceState::Ended, VoiceState::Playing)
        );
        let warnings: Vec<_> = mixer.take_warnings().collect();
        assert!(
            matches!(warnings[..], [Warning::StreamBroke { .. }]),
            "{warnings:?}"
        );
        assert!(
            warnings[0]
                .to_string()
                .starts_with("tune ended early: corrupt sound: ")
        );
    }
}
