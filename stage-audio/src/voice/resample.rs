//! A windowed-sinc resampler.
//!
//! kira's own interpolates between four samples and filters nothing, so whatever a source holds
//! above half the output rate comes back as an audible tone at full level.

use std::f64::consts::PI;

use kira::Frame;

/// One frame, in a position or a step.
pub(super) const ONE: u64 = 1 << 32;
/// The most source frames that one output frame may cover.
pub(super) const MAX_STEP: u64 = 64 * ONE;
pub(super) const MAX_TAPS: usize = 128;

/// A source that is read faster needs a lower cut-off, and so a longer filter.
const LENGTHS: [usize; 7] = [16, 24, 32, 48, 64, 96, MAX_TAPS];
const PHASE_BITS: u32 = 6;
const PHASES: usize = 1 << PHASE_BITS;
/// Trades the width of the filter's edge for about 70 dB of rejection.
const KAISER_BETA: f64 = 7.0;

/// Every filter. They are built ahead, as the device's callback cannot allocate.
#[derive(Debug)]
pub(crate) struct Filters([Filter; LENGTHS.len()]);

#[derive(Debug)]
pub(super) struct Filter {
    pub(super) taps: usize,
    /// For each phase, its weights and then their differences to the next phase's.
    table: Vec<f32>,
}

impl Filters {
    pub(crate) fn new() -> Self {
        Self(LENGTHS.map(Filter::new))
    }

    /// The shortest filter that is narrow enough. A step of a fifth more than its own folds back
    /// only the top of the band, where it cannot be heard.
    pub(super) fn for_step(&self, step: u64) -> &Filter {
        let fits = |filter: &&Filter| step * 5 * LENGTHS[0] as u64 <= filter.taps as u64 * 6 * ONE;
        self.0
            .iter()
            .find(fits)
            .unwrap_or(&self.0[LENGTHS.len() - 1])
    }
}

impl Filter {
    fn new(taps: usize) -> Self {
        let rows: Vec<_> = (0..=PHASES).map(|phase| weights(taps, phase)).collect();
        let mut table = Vec::with_capacity(2 * PHASES * taps);
        for pair in rows.windows(2) {
            table.extend(&pair[0]);
            table.extend(pair[0].iter().zip(&pair[1]).map(|(this, next)| next - this));
        }
        Self { taps, table }
    }

    /// How many of the taps come before the frame at a position.
    pub(super) fn behind(&self) -> usize {
        self.taps / 2 - 1
    }

    /// How many source frames `run` reads to make `frames`.
    pub(super) fn span(&self, fraction: u64, step: u64, frames: usize) -> usize {
        ((fraction + step * (frames as u64 - 1)) / ONE) as usize + self.taps
    }

    /// Fills `out` from `fraction` of a frame past `source[_][self.behind()]`. Mono has no right.
    pub(super) fn run(&self, source: [&[f32]; 2], fraction: u64, step: u64, out: &mut [Frame]) {
        if step == ONE && fraction == 0 {
            let right = if source[1].is_empty() {
                source[0]
            } else {
                source[1]
            };
            let frames = source[0].iter().zip(right).skip(self.behind());
            for (out, (&left, &right)) in out.iter_mut().zip(frames) {
                *out = Frame::new(left, right);
            }
            return;
        }
        // A length that is known when compiling lets the loops unroll and vectorise.
        let run = match self.taps {
            16 => convolve::<16>,
            24 => convolve::<24>,
            32 => convolve::<32>,
            48 => convolve::<48>,
            64 => convolve::<64>,
            96 => convolve::<96>,
            _ => convolve::<MAX_TAPS>,
        };
        run(&self.table, source, fraction, step, out);
    }
}

fn convolve<const TAPS: usize>(
    table: &[f32],
    [left, right]: [&[f32]; 2],
    mut position: u64,
    step: u64,
    out: &mut [Frame],
) {
    let rows = &table.as_chunks::<TAPS>().0[..2 * PHASES];
    let mut next = || {
        let (frame, fraction) = ((position / ONE) as usize, position as u32);
        position += step;
        let phase = (fraction >> (32 - PHASE_BITS)) as usize;
        let between = (fraction << PHASE_BITS >> 8) as f32 / (1 << 24) as f32;
        (
            [&rows[2 * phase], &rows[2 * phase + 1]],
            between,
            frame..frame + TAPS,
        )
    };
    // Adding up the lanes in a pass of its own keeps the compiler from mixing channels in them.
    let mut lanes = [[[0.0; 4]; 2]; 32];
    for out in out.chunks_mut(lanes.len()) {
        let lanes = &mut lanes[..out.len()];
        if right.is_empty() {
            for sums in lanes.iter_mut() {
                let (rows, between, window) = next();
                *sums = [dot(rows, between, [&left[window]])[0]; 2];
            }
        } else {
            for sums in lanes.iter_mut() {
                let (rows, between, window) = next();
                *sums = dot(rows, between, [&left[window.clone()], &right[window]]);
            }
        }
        let total = |[a, b, c, d]: [f32; 4]| (a + c) + (b + d);
        for (out, &mut [left, right]) in out.iter_mut().zip(lanes) {
            *out = Frame::new(total(left), total(right));
        }
    }
}

/// Four running sums for each channel, since the compiler may not reorder one into vector lanes.
#[inline(always)]
fn dot<const TAPS: usize, const CHANNELS: usize>(
    [base, slope]: [&[f32; TAPS]; 2],
    between: f32,
    channels: [&[f32]; CHANNELS],
) -> [[f32; 4]; CHANNELS] {
    // Adding to a negative zero changes nothing, so the first addition is left out.
    let mut sums = [[-0.0; 4]; CHANNELS];
    for first in (0..TAPS / 4).map(|group| 4 * group) {
        for (sums, samples) in sums.iter_mut().zip(channels) {
            for (sum, tap) in sums.iter_mut().zip(first..) {
                *sum += (base[tap] + slope[tap] * between) * samples[tap];
            }
        }
    }
    sums
}

fn weights(taps: usize, phase: usize) -> Vec<f32> {
    let half = taps as f64 / 2.0;
    let weight = |tap: usize| {
        let x = (tap as f64 + 1.0 - half - phase as f64 / PHASES as f64) / half;
        let angle = x * PI * LENGTHS[0] as f64 / 2.0;
        let sinc = if angle == 0.0 {
            1.0
        } else {
            libm::sin(angle) / angle
        };
        sinc * bessel_i0(KAISER_BETA * (1.0 - x * x).sqrt())
    };
    let weights: Vec<f64> = (0..taps).map(weight).collect();
    // Each phase sums to one, so a constant stays constant.
    let sum: f64 = weights.iter().sum();
    weights.iter().map(|weight| (weight / sum) as f32).collect()
}

fn bessel_i0(x: f64) -> f64 {
    let (mut sum, mut root) = (1.0, 1.0);
    for k in 1..16 {
        root *= x / (2.0 * f64::from(k));
        sum += root * root;
    }
    sum
}
