use std::time::Duration;

use stage_loop::{FrameTime, GameLoop, LoopOptions};

use crate::{Context, Result, Telemetry};

/// Time.
impl Context {
    /// The length of this tick in seconds. It is negative under a negative time scale.
    pub fn dt(&self) -> f32 {
        self.tick.dt
    }

    /// The number of this tick; outside `update`, of the latest one.
    pub fn tick(&self) -> u64 {
        self.tick.tick
    }

    /// The simulated seconds before this tick.
    pub fn time(&self) -> f64 {
        self.tick.time
    }

    /// The real time since the last `update` or `paused`, for timers that ignore pause and scale.
    pub fn real_dt(&self) -> Duration {
        self.real_dt_read.set(true);
        self.real_dt
    }

    /// In `draw`, how far the frame lies from the state before the latest tick (0) to the state
    /// after it (1). The tree is interpolated for you; this is for what you draw yourself.
    pub fn alpha(&self) -> f32 {
        self.alpha
    }

    /// Whether [`set_paused`](Self::set_paused) has stopped time.
    pub fn is_paused(&self) -> bool {
        self.requests.paused
    }

    /// Stops or resumes time. While it is stopped, [`Game::paused`](crate::Game::paused) takes the
    /// place of `update`.
    pub fn set_paused(&mut self, paused: bool) {
        self.requests.paused = paused;
    }

    /// While time is stopped, runs one tick before this frame is drawn. While it runs, this does
    /// nothing, even if the same tick stops it.
    pub fn single_step(&mut self) {
        self.requests.single_step = true;
    }

    /// How fast simulated time passes.
    pub fn time_scale(&self) -> f32 {
        self.requests.time_scale
    }

    /// Sets how fast simulated time passes from the next frame on: see
    /// [`GameLoop::set_time_scale`].
    pub fn set_time_scale(&mut self, scale: f32) -> Result {
        // The running loop is out of reach during a tick, so a spare one judges the value.
        let mut judge = GameLoop::new(LoopOptions::default())?;
        judge.set_time_scale(scale)?;
        self.requests.time_scale = judge.time_scale();
        Ok(())
    }

    /// After how many ticks the run will stop, if that was set.
    pub fn tick_limit(&self) -> Option<u64> {
        self.settings.ticks
    }

    /// Ends the run when this hook returns.
    pub fn quit(&mut self) {
        self.requests.quit = true;
    }

    /// What the latest frames cost. It differs from run to run, so use it only for drawing.
    pub fn telemetry(&self) -> &Telemetry {
        &self.telemetry
    }

    pub(crate) fn interpolation(&self, time: FrameTime) -> f32 {
        #[cfg(feature = "snapshots")]
        return self.history.alpha(time.interpolation());
        #[cfg(not(feature = "snapshots"))]
        time.interpolation()
    }

    /// How long the coming tick, or paused frame, counts for the repeats of a held pad control.
    pub(super) fn input_seconds(&self) -> f32 {
        if self.checks_version_1 || !self.input.may_repeat() {
            0.0
        } else if self.is_halted() {
            // A recording holds this once it has been read.
            self.real_dt().as_secs_f32()
        } else {
            self.dt()
        }
    }
}
