/// How many of the latest gaps the mean mostly reflects.
const MEMORY: f64 = 32.0;

/// A gap this much longer than usual is a stall: just under one missed frame at twice the rate.
const STALL: f64 = 0.45;

/// How far the display may stray from a stride before the stride changes. It is over a half so
/// that a display midway between two, as 90 Hz is for 60, settles on one.
const STICKINESS: f64 = 0.6;

/// What a pacer has learnt of the display. All times are in periods of the pacer's rate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cadence {
    /// The usual gap between offered frames, and at most 1.
    pub(crate) interval: f64,
    /// The whole number of offered frames that comes nearest to one period.
    pub(crate) stride: u64,
    /// Whether the latest gap was far longer than usual.
    pub(crate) stalled: bool,
    samples: f64,
}

impl Cadence {
    pub(crate) fn observe(&mut self, gap: f64) {
        let was_stalled = self.stalled;
        self.stalled = self.samples > 0.0 && gap > self.interval + STALL;
        // One long gap says nothing of the display; two in a row say that it has changed.
        match (was_stalled, self.stalled) {
            (false, true) => return,
            (true, true) => self.samples = 0.0,
            _ => {}
        }
        self.samples = (self.samples + 1.0).min(MEMORY);
        self.interval += (gap.min(1.0) - self.interval) / self.samples;

        let frames = self.interval.recip();
        if self.samples < MEMORY || (frames - self.stride as f64).abs() > STICKINESS {
            self.stride = frames.round() as u64;
        }
    }
}
