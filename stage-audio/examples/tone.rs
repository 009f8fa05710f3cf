//! Plays 440 Hz at a quarter of full scale until you press Enter. Unplug the device meanwhile.
#![expect(
    clippy::disallowed_methods,
    reason = "test signals need not match to the last bit"
)]

use std::error::Error;
use std::f64::consts::TAU;
use std::time::{Duration, Instant};
use std::{io, thread};

use stage_audio::{Mixer, Play, Sound, SoundOptions, Storage, encode_wav};

const RATE: u32 = 32_000;

fn main() -> Result<(), Box<dyn Error>> {
    let sample = |n| (f64::from(n) * 440.0 * TAU / f64::from(RATE)).sin() as f32;
    let samples: Vec<f32> = (0..5 * RATE).map(sample).collect();
    // Streamed from a file's bytes, as long music would be.
    let options = SoundOptions {
        storage: Storage::Stream,
        ..Default::default()
    };
    let tone = Sound::from_bytes_with(encode_wav(&samples, RATE, 1)?, options)?;

    let mut mixer = Mixer::new();
    mixer.play_with(
        &tone,
        Play {
            volume: 0.25,
            ..Play::music()
        },
    );

    let enter = thread::spawn(|| io::stdin().read_line(&mut String::new()));
    let mut last = Instant::now();
    while !enter.is_finished() {
        thread::sleep(Duration::from_millis(16));
        let now = Instant::now();
        mixer.update(now - last);
        last = now;
        for warning in mixer.take_warnings() {
            eprintln!("warning: {warning}");
        }
    }
    Ok(())
}
