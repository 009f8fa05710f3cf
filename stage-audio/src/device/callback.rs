//! What a device calls. It never allocates, frees, waits or decodes.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use cpal::{FromSample, Sample};

use super::Vitals;
use crate::graph::{BLOCK_FRAMES, Pump};

/// The largest sample that 24 bits can hold. Converting 1.0 would wrap to the lowest.
const FULL_SCALE: f32 = 1.0 - 1.0 / (1 << 23) as f32;

pub(super) struct Callback {
    pump: Pump,
    vitals: Arc<Vitals>,
    rate: u32,
    channels: u16,
    block: Vec<f32>,
}

impl Callback {
    pub(super) fn new(pump: Pump, vitals: Arc<Vitals>, rate: u32, channels: u16) -> Self {
        let (rate, channels) = (rate.max(1), channels.max(1));
        let block = vec![0.0; BLOCK_FRAMES * usize::from(channels)];
        Self {
            pump,
            vitals,
            rate,
            channels,
            block,
        }
    }

    /// Takes any length: devices ignore the one that was asked for.
    pub(super) fn fill<T: Sample + FromSample<f32>>(&mut self, out: &mut [T]) {
        self.vitals.calls.fetch_add(1, Relaxed);
        self.vitals.complained.store(false, Relaxed);
        let whole = out.len() - out.len() % usize::from(self.channels);
        let (frames, rest) = out.split_at_mut(whole);
        rest.fill(T::EQUILIBRIUM);
        for out in frames.chunks_mut(self.block.len()) {
            let block = &mut self.block[..out.len()];
            self.pump.mix(block, self.channels, self.rate, || {});
            for (out, sample) in out.iter_mut().zip(block) {
                *out = T::from_sample(sample.min(FULL_SCALE));
            }
        }
    }
}
