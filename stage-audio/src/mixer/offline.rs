//! Taking the mix without a device.

use std::time::Duration;

use super::{Mixer, Output};
use crate::graph::BLOCK_FRAMES;
use crate::samples::RATES;
use crate::voice::Feeder;

const NANOS: u128 = 1_000_000_000;
/// About an hour, and 1.4 GB.
const MOST_FRAMES_AT_ONCE: u64 = 3600 * 48_000;

/// Counts frames, and rounds only totals, so that it never drifts.
#[derive(Debug)]
pub(super) struct Clock {
    rate: u32,
    /// When the rate last changed, and the frames since.
    origin: Duration,
    frames: u64,
    /// The sum of what was given to `pass`.
    passed: Duration,
}

impl Clock {
    pub(super) fn new(rate: u32) -> Self {
        Self {
            rate,
            origin: Duration::ZERO,
            frames: 0,
            passed: Duration::ZERO,
        }
    }

    pub(super) fn now(&self) -> Duration {
        self.origin
            .saturating_add(Duration::from_secs(self.frames) / self.rate)
    }

    fn frames_until(&self, time: Duration) -> u64 {
        let nanos = time.saturating_sub(self.origin).as_nanos();
        let frame = (nanos * u128::from(self.rate) + NANOS / 2) / NANOS;
        u64::try_from(frame)
            .unwrap_or(u64::MAX)
            .saturating_sub(self.frames)
    }

    /// The frames that `dt` more comes to. A year is as good as for ever, and leaves room to count.
    pub(super) fn pass(&mut self, dt: Duration) -> u64 {
        self.passed = self
            .passed
            .saturating_add(dt.min(Duration::from_secs(365 * 86_400)));
        self.frames_until(self.passed)
    }
}

/// Offline output. On a mixer for a device, these give no sound and let no time pass.
impl Mixer {
    /// Appends the stereo frames from where the mixer is up to `time` since it was made.
    ///
    /// `time` is a total, rounded to the nearest frame, so the count is exact after any number of
    /// ticks. What was played before the call starts on its first frame. A time that has passed
    /// appends nothing, and one call appends at most an hour of 48 kHz.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let (mut mixer, mut samples) = (stage_audio::Mixer::offline(), Vec::new());
    /// for tick in 1..=144 {
    ///     mixer.render_to(Duration::from_secs(tick) / 144, &mut samples);
    /// }
    /// assert_eq!(samples.len(), 2 * 48_000);
    /// ```
    pub fn render_to(&mut self, time: Duration, out: &mut Vec<f32>) {
        if self.output == Output::Offline {
            let frames = self.clock.frames_until(time).min(MOST_FRAMES_AT_ONCE);
            let start = out.len();
            out.resize(start + 2 * frames as usize, 0.0);
            self.fill(&mut out[start..]);
        }
    }

    /// Lets time pass as [`render_to`](Self::render_to) does, but mixes and decodes nothing.
    /// The cost does not depend on how much time it is.
    pub fn skip_to(&mut self, time: Duration) {
        if self.output == Output::Offline {
            self.skip_frames(self.clock.frames_until(time));
            self.tidy();
        }
    }

    /// Overwrites `out` with the next stereo frames, for a host that pulls blocks of its own size.
    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        if self.output != Output::Offline {
            return;
        }
        let frames = out.len() / 2;
        self.clock.frames = self.clock.frames.saturating_add(frames as u64);
        self.make_room();
        if let Some(graph) = &self.graph {
            for block in out[..2 * frames].chunks_mut(2 * BLOCK_FRAMES) {
                graph.pump.mix(block, 2, self.clock.rate, || {
                    self.feeders.retain(|feeder| !feeder.is_done());
                    self.feeders
                        .iter_mut()
                        .for_each(|feeder| feeder.feed(Feeder::ONE_MIX));
                });
            }
        }
        self.tidy();
    }

    /// Changes the offline rate from [`SAMPLE_RATE`](crate::SAMPLE_RATE), within 1,000 to
    /// 384,000 Hz. Voices keep their pitch.
    pub fn set_sample_rate(&mut self, rate: u32) {
        let rate = rate.clamp(*RATES.start(), *RATES.end());
        if self.output == Output::Offline && rate != self.clock.rate {
            self.clock = Clock {
                origin: self.clock.now(),
                ..Clock::new(rate)
            };
        }
    }

    pub(super) fn skip_frames(&mut self, frames: u64) {
        self.clock.frames = self.clock.frames.saturating_add(frames);
        self.make_room();
        if let Some(graph) = &self.graph {
            graph.pump.skip(frames, self.clock.rate);
        }
    }

    /// After a burst of plays, clears out those that were dropped, so that the rest start on time.
    fn make_room(&mut self) {
        // One round ends them, and the next hands them back.
        for _ in 0..2 {
            if let Some(graph) = self.graph.as_ref().filter(|_| self.has_waiting_voices()) {
                graph.pump.skip(0, self.clock.rate);
                self.tidy();
            }
        }
    }
}
