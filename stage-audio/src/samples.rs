//! Decoded sound.

use std::ops::RangeInclusive;

use crate::SoundError;

pub(crate) const RATES: RangeInclusive<u32> = 1_000..=384_000;

/// A position is a frame and a 32-bit fraction, with room left to run past the end.
pub(crate) const MAX_FRAMES: u64 = 1 << 31;

/// How samples are to be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spec {
    pub(crate) rate: u32,
    pub(crate) channels: usize,
}

impl Spec {
    pub(crate) fn new(rate: u32, channels: usize) -> Result<Self, SoundError> {
        if !RATES.contains(&rate) {
            Err(SoundError::SampleRate(rate))
        } else if !(1..=2).contains(&channels) {
            Err(SoundError::Channels(channels))
        } else {
            Ok(Self { rate, channels })
        }
    }

    pub(crate) fn decoded_bytes(self, frames: u64) -> u64 {
        frames.saturating_mul((self.channels * size_of::<f32>()) as u64)
    }
}

/// One list of samples for each channel. In mono the second is empty.
pub(crate) type Planes = [Vec<f32>; 2];

/// Keeps out of the mix what would poison or slow it: NaN, infinity and denormals.
pub(crate) fn tame(sample: f32) -> f32 {
    if sample.abs() > 1e-20 {
        sample.clamp(-16.0, 16.0)
    } else {
        0.0
    }
}
