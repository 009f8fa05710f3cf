//! What a bus does to the sum of its voices.

use std::sync::Arc;

use kira::Frame;
use kira::command::CommandReader;
use kira::effect::Effect;
use kira::info::Info;

use crate::graph::Pace;
use crate::ramp::{Volume, VolumeOrder};

/// A bus's volume. kira's own moves in decibels, so most of a fade is over in its first fifth.
pub(crate) struct Fader {
    pub(crate) volume: Volume,
    pub(crate) orders: CommandReader<VolumeOrder>,
    pub(crate) pace: Arc<Pace>,
}

impl Effect for Fader {
    fn on_start_processing(&mut self) {
        if let Some(order) = self.orders.read() {
            self.volume.obey(order, false);
        }
    }

    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        if let Some(skipped) = self.pace.skipping() {
            return self.volume.advance(skipped as f64 * dt);
        }
        let moving = self.volume.is_moving();
        for frame in frames {
            if moving {
                self.volume.advance(dt);
            }
            *frame *= self.volume.value();
        }
    }
}

/// Longer than a cycle of the lowest note, so that the gain does not follow the wave.
const HOLD_SECONDS: f64 = 0.05;
const RELEASE_SECONDS: f64 = 0.1;

/// Turns the mix down while it would pass full scale, and otherwise leaves every bit alone.
/// It does not look ahead, as that would delay all sound.
pub(crate) struct Limiter {
    /// What the mix is divided by: 1 or more.
    peak: f64,
    hold_left: f64,
    pace: Arc<Pace>,
}

impl Limiter {
    pub(crate) fn new(pace: Arc<Pace>) -> Self {
        Self {
            peak: 1.0,
            hold_left: 0.0,
            pace,
        }
    }

    fn relax(&mut self, seconds: f64) {
        self.hold_left -= seconds;
        if self.hold_left < 0.0 {
            self.peak = (self.peak * (1.0 - seconds / RELEASE_SECONDS)).max(1.0);
        }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        if let Some(skipped) = self.pace.skipping() {
            return self.relax(skipped as f64 * dt);
        }
        for frame in frames {
            self.relax(dt);
            let level = f64::from(frame.left.abs().max(frame.right.abs()));
            // A steady tone's samples fall just short of its peak, and must keep the hold too.
            if level > self.peak * 0.95 {
                (self.peak, self.hold_left) = (self.peak.max(level), HOLD_SECONDS);
            }
            if self.peak > 1.0 {
                *frame /= self.peak as f32;
            }
        }
    }
}
