use std::time::Duration;

use crate::rate::Rate;
use crate::{FrameTime, LoopError, LoopHooks, LoopOptions, LoopPosition, Step, TickTime};

pub(crate) const MAX_TIME_SCALE: f32 = 1_000.0;

/// A time scale of 1. Scales are held in millionths, so that 0.1 is a tenth.
const UNSCALED: i128 = 1_000_000;

/// One step, in the unit of simulated time: nanoseconds x millionths of scale x millionths of a
/// hertz. Any frame at any scale is a whole number of these, so nothing is ever rounded.
const STEP: i128 = 10_i128.pow(21);

/// Simulated time, and how much of it a frame is worth.
#[derive(Clone, Debug)]
pub(crate) struct Simulation {
    step: Step,
    pub(crate) rate: Rate,
    scale: i128,
    /// The part of a fixed step that has passed and not yet run.
    remainder: i128,
    pub(crate) position: LoopPosition,
}

impl Simulation {
    pub(crate) fn new(options: &LoopOptions) -> Result<Self, LoopError> {
        let hertz = match options.step {
            Step::Fixed { rate } | Step::Constant { rate } => rate,
            Step::Variable => options.max_frame_rate.unwrap_or(Rate::DEFAULT),
        };
        Ok(Self {
            step: options.step,
            rate: Rate::new(hertz).ok_or(LoopError::TickRate(hertz))?,
            scale: UNSCALED,
            remainder: 0,
            position: LoopPosition {
                tick: options.start_tick,
                ..LoopPosition::default()
            },
        })
    }

    pub(crate) fn is_fixed(&self) -> bool {
        matches!(self.step, Step::Fixed { .. })
    }

    pub(crate) fn scale(&self) -> f32 {
        (self.scale as f64 / UNSCALED as f64) as f32
    }

    pub(crate) fn set_scale(&mut self, scale: f32) -> Result<(), LoopError> {
        if !(-MAX_TIME_SCALE..=MAX_TIME_SCALE).contains(&scale) {
            return Err(LoopError::TimeScale(scale));
        }
        self.scale = (f64::from(scale) * UNSCALED as f64).round() as i128;
        Ok(())
    }

    pub(crate) fn time(&self) -> f64 {
        self.seconds(self.position.time)
    }

    pub(crate) fn set_time(&mut self, seconds: f64) {
        self.position.time = (seconds * self.second() as f64) as i128;
    }

    /// The same, at the very start of a step.
    pub(crate) fn at_step(&self) -> Self {
        Self {
            remainder: 0,
            ..self.clone()
        }
    }

    pub(crate) fn frame_time(&self) -> FrameTime {
        FrameTime {
            time: self.time(),
            between_ticks: self.is_fixed(),
            ..FrameTime::new(
                self.position.tick,
                (self.remainder as f64 / STEP as f64) as f32,
            )
        }
    }

    /// Runs the ticks that a frame of `delta` is worth, and returns how many.
    pub(crate) fn advance<F: ?Sized>(
        &mut self,
        delta: Duration,
        hooks: &mut (impl LoopHooks<F> + ?Sized),
    ) -> u64 {
        // Asked even when no tick is due, or alpha would creep on during a pause.
        if self.scale == 0 || !hooks.should_simulate() {
            return 0;
        }
        let per_nano = self.scale * self.rate.micro_hertz() as i128;
        let passed = (delta.as_nanos() as i128).saturating_mul(per_nano);
        let (due, length) = match self.step {
            Step::Fixed { .. } => {
                let total = self.remainder.saturating_add(passed.saturating_abs());
                self.remainder = total % STEP;
                ((total / STEP) as u64, STEP * self.scale.signum())
            }
            Step::Variable => (u64::from(passed != 0), passed),
            Step::Constant { .. } => (1, STEP / UNSCALED * self.scale),
        };
        let mut ran = 0;
        while ran < due && (ran == 0 || hooks.should_simulate()) {
            self.run_tick(length, hooks);
            ran += 1;
        }
        ran
    }

    pub(crate) fn single_step<F: ?Sized>(&mut self, hooks: &mut (impl LoopHooks<F> + ?Sized)) {
        self.run_tick(if self.scale < 0 { -STEP } else { STEP }, hooks);
    }

    fn run_tick<F: ?Sized>(&mut self, length: i128, hooks: &mut (impl LoopHooks<F> + ?Sized)) {
        let (dt, LoopPosition { tick, time, .. }) = (self.seconds(length) as f32, self.position);
        hooks.begin_tick(TickTime::new(tick, dt, self.time()));
        hooks.simulate(dt, tick);
        self.position = LoopPosition {
            tick: tick.wrapping_add(1),
            time: time.saturating_add(length),
            last_dt: dt,
        };
        hooks.after_tick(&mut self.position);
    }

    /// Whole seconds are split off first, so that they come out exact.
    fn seconds(&self, time: i128) -> f64 {
        let second = self.second();
        (time / second) as f64 + (time % second) as f64 / second as f64
    }

    fn second(&self) -> i128 {
        STEP / 1_000_000 * self.rate.micro_hertz() as i128
    }
}
