//! Signals, and ways to measure them.
#![expect(
    clippy::disallowed_methods,
    reason = "test signals need not match to the last bit"
)]
// Each test binary and benchmark uses a part.
#![allow(dead_code)]

use std::f64::consts::TAU;

use stage_audio::{Mixer, Sound};

pub(crate) fn sine(hertz: f64, rate: u32, frames: usize) -> Vec<f32> {
    let sample = |n| (0.5 * (n as f64 * hertz * TAU / f64::from(rate)).sin()) as f32;
    (0..frames).map(sample).collect()
}

/// One second at half scale.
pub(crate) fn tone(hertz: f64, rate: u32) -> Sound {
    Sound::from_samples(&sine(hertz, rate, rate as usize), rate, 1).unwrap()
}

/// One second.
pub(crate) fn constant(level: f32) -> Sound {
    Sound::from_samples(&vec![level; 48_000], 48_000, 1).unwrap()
}

pub(crate) fn split(stereo: &[f32]) -> [Vec<f32>; 2] {
    [0, 1].map(|side| stereo.iter().skip(side).step_by(2).copied().collect())
}

pub(crate) fn stereo(mixer: &mut Mixer, frames: usize) -> [Vec<f32>; 2] {
    let mut out = vec![f32::NAN; 2 * frames];
    mixer.fill(&mut out);
    assert!(out.iter().all(|sample| sample.abs() <= 1.0));
    split(&out)
}

pub(crate) fn left(mixer: &mut Mixer, frames: usize) -> Vec<f32> {
    let [left, _] = stereo(mixer, frames);
    left
}

/// The level at one frequency, in decibels above half scale.
pub(crate) fn level(samples: &[f32], hertz: f64, rate: u32) -> f64 {
    let (mut sin, mut cos) = (0.0, 0.0);
    for (n, &sample) in samples.iter().enumerate() {
        let window = 1.0 - (n as f64 * TAU / samples.len() as f64).cos();
        let angle = n as f64 * hertz * TAU / f64::from(rate);
        sin += f64::from(sample) * window * angle.sin();
        cos += f64::from(sample) * window * angle.cos();
    }
    20.0 * (sin.hypot(cos) * 4.0 / samples.len() as f64).log10()
}

pub(crate) fn largest_step(samples: &[f32]) -> f32 {
    largest_difference(&samples[1..], &samples[..samples.len() - 1])
}

pub(crate) fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter()
        .zip(b)
        .map(|(a, b)| (a - b).abs())
        .fold(0.0, f32::max)
}

pub(crate) fn is_silent(samples: &[f32]) -> bool {
    samples.iter().all(|&sample| sample == 0.0)
}

#[track_caller]
pub(crate) fn assert_near(value: impl Into<f64>, expected: f64, within: f64) {
    let value = value.into();
    assert!(
        (value - expected).abs() <= within,
        "{value} is not {expected} ± {within}"
    );
}

/// Seeded numbers.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }
}
