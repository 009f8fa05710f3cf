//! A very small synthesiser.

use std::f32::consts::TAU;

use stage::audio::encode_wav;
use stage::math::{exp, pow, sin};
use stage::prelude::*;
use stage::tree::Rng;

/// Mono samples. What is added past the end wraps to the start, so a loop has no seam.
pub(crate) struct Track {
    rate: u32,
    samples: Vec<f32>,
}

impl Track {
    pub(crate) fn silence(seconds: f32, rate: u32) -> Self {
        Self {
            rate,
            samples: vec![0.0; (seconds * rate as f32).round() as usize],
        }
    }

    /// Mixes in `wave`, a function of the seconds since `start`, with both ends rounded off.
    pub(crate) fn add(
        &mut self,
        start: f32,
        seconds: f32,
        mut wave: impl FnMut(f32) -> f32,
    ) -> &mut Self {
        const EDGE: f32 = 0.004;
        let (rate, length) = (self.rate as f32, self.samples.len());
        for index in 0..(seconds * rate) as usize {
            let time = index as f32 / rate;
            self.samples[((start * rate) as usize + index) % length] +=
                wave(time) * (time.min(seconds - time) / EDGE).min(1.0);
        }
        self
    }

    /// Mixes `wave` in over the whole track, as it is.
    pub(crate) fn fill(&mut self, mut wave: impl FnMut(f32) -> f32) -> &mut Self {
        for (index, sample) in self.samples.iter_mut().enumerate() {
            *sample += wave(index as f32 / self.rate as f32);
        }
        self
    }

    /// Takes the highs off. It goes round twice, so that its state is right at the start of a loop.
    pub(crate) fn muffle(&mut self, hertz: f32) -> &mut Self {
        let pull = 1.0 - exp(-TAU * hertz / self.rate as f32);
        let mut level = self
            .samples
            .iter()
            .fold(0.0, |level, sample| level + (sample - level) * pull);
        for sample in &mut self.samples {
            level += (*sample - level) * pull;
            *sample = level;
        }
        self
    }

    /// A WAV file whose loudest sample is `peak`.
    pub(crate) fn to_wav(&self, peak: f32) -> Result<Vec<u8>> {
        self.to_wav_of(peak, 16)
    }

    /// The same with only the top `bits` of each sample in use, so that it compresses.
    pub(crate) fn to_wav_of(&self, peak: f32, bits: u32) -> Result<Vec<u8>> {
        let steps = (1 << (bits - 1)) as f32;
        let loudest = self
            .samples
            .iter()
            .fold(f32::EPSILON, |loudest, sample| sample.abs().max(loudest));
        let samples: Vec<_> = self
            .samples
            .iter()
            .map(|sample| (sample * peak / loudest * steps).round() / steps)
            .collect();
        Ok(encode_wav(&samples, self.rate, 1)?)
    }
}

/// The pitch of a MIDI note: 69 is A at 440 Hz.
pub(crate) fn hertz(note: i32) -> f32 {
    440.0 * pow(2.0, (note - 69) as f32 / 12.0)
}

/// A sine of so many cycles.
pub(crate) fn sine(cycles: f32) -> f32 {
    sin(cycles.fract() * TAU)
}

/// A struck note, which dulls as it dies away. A larger `decay` is shorter.
pub(crate) fn pluck(note: i32, volume: f32, decay: f32) -> impl Fn(f32) -> f32 {
    let pitch = hertz(note);
    move |time| {
        volume
            * exp(-time * decay)
            * sine(pitch * time + 0.25 * exp(-time * 7.0) * sine(pitch * 2.0 * time))
    }
}

pub(crate) fn noise(seed: u64) -> impl FnMut(f32) -> f32 {
    let mut rng = Rng::new(seed);
    move |_| rng.range(-1.0..1.0)
}
