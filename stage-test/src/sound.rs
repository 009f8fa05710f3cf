use std::fmt;

use stage::audio::SAMPLE_RATE;
use stage::{Controller, Result};

use crate::Harness;

impl<G: Controller> Harness<G> {
    /// Runs this many ticks, and returns what they sounded like.
    pub fn listen(&mut self, ticks: u64) -> Result<Heard> {
        Ok(Heard {
            samples: self.runtime.step_with_sound(ticks)?,
        })
    }
}

/// A stretch of a game's sound, the same in every run.
#[derive(Clone, PartialEq)]
pub struct Heard {
    samples: Vec<f32>,
}

impl Heard {
    /// Left and right, 48,000 times a second.
    pub fn frames(&self) -> &[[f32; 2]] {
        self.samples.as_chunks().0
    }

    /// The largest sample on either side, from 0 to 1.
    pub fn peak(&self) -> f32 {
        self.samples
            .iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// Whether it stays under -80 dB.
    pub fn is_silent(&self) -> bool {
        self.peak() < 1e-4
    }

    /// The root mean square of the left side and of the right.
    pub fn levels(&self) -> [f32; 2] {
        let power = |side: usize| {
            self.frames()
                .iter()
                .map(|frame| f64::from(frame[side]).powi(2))
                .sum::<f64>()
        };
        [0, 1].map(|side| (power(side) / self.frames().len().max(1) as f64).sqrt() as f32)
    }

    /// The pitch of a single steady tone in hertz, from its upward crossings of zero.
    pub fn pitch(&self) -> Option<f32> {
        let mono = |frame: [f32; 2]| frame[0] + frame[1];
        let pairs = self.frames().windows(2).enumerate();
        let rises: Vec<_> = pairs
            .filter(|(_, pair)| mono(pair[0]) < 0.0 && mono(pair[1]) >= 0.0)
            .map(|(index, _)| index)
            .collect();
        let span = rises.last()? - rises.first()?;
        (span > 0).then(|| (rises.len() - 1) as f32 * SAMPLE_RATE as f32 / span as f32)
    }
}

impl fmt::Debug for Heard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Heard({} frames, peak {})",
            self.frames().len(),
            self.peak()
        )
    }
}
