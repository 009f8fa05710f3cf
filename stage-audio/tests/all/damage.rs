//! Seeded mutations of each format.

use stage_audio::{Mixer, Play, SoundError, Storage};

use crate::formats::{files, load};
use crate::measure::*;
use crate::ogg;

fn mutate(bytes: &mut [u8], dice: &mut Dice) {
    for _ in 0..=dice.below(3) {
        let reach = [48, 300, bytes.len()][dice.below(3)].min(bytes.len());
        bytes[dice.below(reach)] = [0, 1, 0x7f, 0xff, dice.below(256) as u8][dice.below(5)];
    }
}

/// Catching is the last resort: it prints, and the web cannot do it.
fn assert_no_panic_was_caught(error: &dyn std::error::Error) {
    assert!(!error.to_string().contains("could not follow"), "{error}");
}

/// Whether it loaded. What loads must play within bounds, and in bounded memory.
fn survives(bytes: &[u8], storage: Storage) -> bool {
    let mut loaded = false;
    let used = allocation_counter::measure(|| {
        let sound = match load(bytes, storage) {
            Ok(sound) => sound,
            Err(error) => return assert_no_panic_was_caught(&error),
        };
        loaded = true;
        let mut mixer = Mixer::offline();
        let voice = mixer.play_with(&sound, Play::looped());
        for seconds in [1.4, 0.6, 0.0] {
            stereo(&mut mixer, 300);
            mixer.seek(voice, seconds);
        }
        mixer
            .take_warnings()
            .for_each(|warning| assert_no_panic_was_caught(&warning));
    });
    assert!(used.bytes_max < 64 << 20, "{used:?}");
    loaded
}

#[test]
fn a_mutated_file_is_refused_or_played_and_never_panics() {
    for (name, original) in files() {
        let (mut dice, mut loaded) = (Dice(7), 0);
        for round in 0..200 {
            let mut bytes = original.clone();
            if name == "ogg" {
                // With its checksum mended, the damage reaches the decoder.
                let mut pages = ogg::pages(&bytes);
                let page = dice.below(pages.len());
                mutate(&mut pages[page], &mut dice);
                ogg::seal(&mut pages[page]);
                bytes = pages.concat();
            } else {
                mutate(&mut bytes, &mut dice);
            }
            loaded += usize::from(survives(
                &bytes,
                [Storage::Auto, Storage::Stream][round % 2],
            ));
        }
        assert!((1..200).contains(&loaded), "{loaded} of {name} loaded");
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for (name, bytes) in files() {
        let lengths = (1..60).chain((60..bytes.len() * 9 / 10).step_by(bytes.len() / 40));
        for length in lengths {
            let error = load(&bytes[..length], Storage::Auto).map(|sound| sound.frame_count());
            assert!(
                matches!(
                    error,
                    Err(SoundError::Corrupt(_) | SoundError::UnknownFormat | SoundError::Empty)
                ),
                "{name} cut to {length}: {error:?}"
            );
        }
    }
}
