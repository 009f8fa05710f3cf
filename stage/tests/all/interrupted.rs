//! The files of a run that never gets to close them.

use std::fs::{self, File};
use std::panic::catch_unwind;
use std::path::Path;

use stage::prelude::*;

use crate::clips::{decode_gif, frames_in, moving};
use crate::probe::{Probe, app, scratch};

/// Half a second of 48 kHz stereo in 16 bits.
const HALF_SECOND_BYTES: usize = 24_000 * 4;

/// The bytes of sound that a WAV file's header states, and those that follow it.
fn wav_lengths(path: &Path) -> (usize, usize) {
    let wav = fs::read(path).unwrap();
    let stated = u32::from_le_bytes(wav[40..44].try_into().unwrap());
    (stated as usize, wav.len() - 44)
}

/// Runs half a second and then no more code, not even a destructor, as when a process is killed.
fn kill_half_way(app: App) {
    let mut runtime = app.start::<Probe>().unwrap();
    runtime.step(30).unwrap();
    std::mem::forget(runtime);
}

#[test]
fn the_wav_of_a_run_that_panics_holds_its_sound() {
    struct Buggy;
    impl Game for Buggy {
        fn ready(_: &mut Context) -> Result<Self> {
            Ok(Self)
        }

        fn update(&mut self, ctx: &mut Context) -> Result {
            assert!(ctx.tick() < 30, "a bug in the game");
            Ok(())
        }
    }
    let path = scratch("panicked.wav");
    let run = catch_unwind(|| app().isolated().wav(&path).run::<Buggy>());
    assert!(run.is_err());
    assert_eq!(wav_lengths(&path), (HALF_SECOND_BYTES, HALF_SECOND_BYTES));
}

#[test]
fn a_killed_run_leaves_the_wav_and_the_gif_of_a_run_that_ended_there() {
    let [wav, gif, whole] = ["killed.wav", "killed.gif", "unkilled.gif"].map(scratch);
    kill_half_way(moving(60).wav(&wav).clip(&gif));
    assert_eq!(wav_lengths(&wav), (HALF_SECOND_BYTES, HALF_SECOND_BYTES));
    assert_eq!(decode_gif(File::open(&gif).unwrap()).len(), 15);

    let runtime = moving(30).clip(&whole).start::<Probe>().unwrap();
    runtime.run().unwrap();
    assert_eq!(fs::read(gif).unwrap(), fs::read(whole).unwrap());
}

#[test]
fn a_killed_run_leaves_no_frame_of_an_earlier_clip_among_its_own() {
    let folder = scratch("killed-frames");
    let runtime = moving(60).clip(&folder).start::<Probe>().unwrap();
    runtime.run().unwrap();
    let others = ["frame-20.png", "frame-000020.png.bak", "notes.txt"];
    for name in others {
        fs::write(folder.join(name), "mine").unwrap();
    }
    kill_half_way(moving(60).clip(&folder));
    assert_eq!(frames_in(&folder).len(), 15);
    assert_eq!(folder.read_dir().unwrap().count(), 15 + others.len());
}
