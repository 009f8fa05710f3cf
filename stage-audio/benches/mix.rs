//! What mixing, skipping and streaming cost: `cargo bench -p stage-audio [-- LONG.ogg]`.

#![allow(clippy::unwrap_used)]

#[path = "../tests/all/measure.rs"]
mod measure;
#[path = "../tests/all/ogg.rs"]
mod ogg;

use std::hint::black_box;
use std::time::{Duration, Instant};

use stage_audio::{Mixer, Play, Sound};

fn main() {
    println!("256 looping voices into 48 kHz, as a share of one core:");
    for (rate, channels) in [(44_100, 1), (44_100, 2), (22_050, 1), (96_000, 2)] {
        let mut mixer = crowd(rate, channels);
        let block = median(|| mixer.fill(black_box(&mut [0.0; 1024])));
        println!(
            "  {rate} Hz, {channels} channel(s): {:.1}%",
            block * 48_000.0 / 512.0 * 100.0
        );
    }

    let (mut mixer, mut time) = (crowd(44_100, 1), Duration::ZERO);
    let tick = median(|| {
        time += Duration::from_secs(1) / 60;
        mixer.skip_to(time);
    });
    println!("skipping a tick of 256 voices: {:.1} µs", tick * 1e6);

    let path = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    stream(path.map_or_else(|| ogg::lasting(600), |path| std::fs::read(path).unwrap()));
}

/// Each voice has its own samples, pitch and pan.
fn crowd(rate: u32, channels: usize) -> Mixer {
    let (mut mixer, samples) = (
        Mixer::offline(),
        measure::sine(440.0, rate, rate as usize * channels),
    );
    for voice in 0..256 {
        let spread = voice as f32 / 128.0 - 1.0;
        let play = Play {
            volume: 0.01,
            pan: spread,
            pitch: 1.0 + 0.2 * spread,
            ..Play::looped()
        };
        mixer.play_with(
            &Sound::from_samples(&samples, rate, channels).unwrap(),
            play,
        );
    }
    mixer
}

/// In seconds.
fn median(mut work: impl FnMut()) -> f64 {
    let mut time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..1000).map(&mut time).collect();
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

fn stream(file: Vec<u8>) {
    let megabytes = file.len() as f64 / 1e6;
    let used = allocation_counter::measure(|| {
        let (start, mut mixer) = (Instant::now(), Mixer::offline());
        let sound = Sound::from_bytes(file).unwrap();
        let voice = mixer.play(&sound);
        mixer.fill(&mut [0.0; 1024]);
        println!(
            "a stream of {:.0?} and {megabytes:.1} MB:",
            sound.duration()
        );
        println!("  from bytes to the first block: {:.1?}", start.elapsed());
        while mixer.is_playing(voice) {
            mixer.fill(black_box(&mut [0.0; 1024]));
        }
        println!(
            "  to the end: {:.1?}, with {} warnings",
            start.elapsed(),
            mixer.take_warnings().count()
        );
    });
    // The file was allocated earlier, so it is not in this count.
    println!(
        "  most memory beyond the file, the mixer's included: {:.2} MB",
        used.bytes_max as f64 / 1e6
    );
}
