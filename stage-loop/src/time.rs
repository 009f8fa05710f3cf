/// When a tick happens.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TickTime {
    /// The tick's number.
    pub tick: u64,
    /// Its length in seconds; negative under a negative time scale.
    pub dt: f32,
    /// The simulated time at its start, in seconds: the sum of all earlier deltas.
    pub time: f64,
}

impl TickTime {
    /// For a test or a host that has no loop.
    pub fn new(tick: u64, dt: f32, time: f64) -> Self {
        Self { tick, dt, time }
    }
}

/// When a frame is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameTime {
    /// How much of the next fixed step has passed, in `[0, 1)`; 0 with the other kinds of step.
    /// To draw, use [`FrameTime::interpolation`].
    pub alpha: f32,
    /// Seconds since the last drawn frame, with each of the host's frames clamped to
    /// [`max_frame_dt`](crate::LoopOptions::max_frame_dt). Pause and time scale do not touch it.
    pub frame_dt: f32,
    /// Seconds since the last drawn frame, not clamped.
    pub wall_dt: f32,
    /// The number of the next tick.
    pub tick: u64,
    /// The simulated time after the last tick, in seconds.
    pub time: f64,
    pub(crate) between_ticks: bool,
}

impl FrameTime {
    /// A frame `alpha` of the way through a fixed step, for a test or a host that has no loop.
    /// Its deltas and time are 0 until they are set.
    pub fn new(tick: u64, alpha: f32) -> Self {
        let alpha = if alpha > 0.0 {
            alpha.min(1.0_f32.next_down())
        } else {
            0.0
        };
        Self {
            alpha,
            frame_dt: 0.0,
            wall_dt: 0.0,
            tick,
            time: 0.0,
            between_ticks: true,
        }
    }

    /// A frame that shows the latest state as it is, as a screenshot does.
    pub fn at_rest(tick: u64) -> Self {
        Self {
            between_ticks: false,
            ..Self::new(tick, 0.0)
        }
    }

    /// Where to draw between the state before the last tick (0) and the state after it (1).
    ///
    /// This is `alpha` with a fixed step. The other kinds have just ticked up to this frame, so
    /// there it is 1.
    pub fn interpolation(self) -> f32 {
        if self.between_ticks { self.alpha } else { 1.0 }
    }
}

/// How far a loop has come: the number of its next tick, and the exact simulated time.
///
/// A loop can be [put back](crate::GameLoop::set_position) to one. It means the same only to loops
/// with the same rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LoopPosition {
    pub(crate) tick: u64,
    /// In the simulation's own unit.
    pub(crate) time: i128,
    pub(crate) last_dt: f32,
}
