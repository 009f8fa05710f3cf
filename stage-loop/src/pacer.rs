use std::time::Duration;

use crate::LoopError;
use crate::cadence::Cadence;
use crate::rate::Rate;

/// No two frames pass closer together than this many periods.
const MIN_GAP: f64 = 0.25;

/// How far a frame may be from its due time, in display frames, before the stride gives way. At a
/// half, jitter would flip the stride to and fro whenever a due time fell midway between frames.
const SLACK: f64 = 0.75;

/// Picks which of a display's frames to draw, to hold a lower rate.
///
/// It learns the display's own rate from the times that it is offered. After a stall it starts
/// afresh and does not hurry to catch up.
///
/// ```
/// use std::time::Duration;
/// use stage_loop::FramePacer;
///
/// let one_second_at_144_hz = || (0..144).map(|frame| Duration::from_secs(frame) / 144);
///
/// let mut pacer = FramePacer::new(60.0)?;
/// assert_eq!(one_second_at_144_hz().filter(|&now| pacer.offer(now)).count(), 60);
///
/// let mut pacer = FramePacer::even(60.0)?;
/// assert_eq!(one_second_at_144_hz().filter(|&now| pacer.offer(now)).count(), 72);
/// # Ok::<(), stage_loop::LoopError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FramePacer {
    rate: Rate,
    even: bool,
    cadence: Cadence,
    last_now: Option<Duration>,
    /// Frames are due at whole periods from an anchor, so that rounding never adds up.
    since_anchor: Duration,
    periods_to_due: u64,
    since_pass: Duration,
    offers_since_pass: u64,
    measured: Duration,
    report: PacerReport,
}

/// How well a [`FramePacer`] has done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PacerReport {
    /// How many frames passed, not counting the very first.
    pub frames: u64,
    /// Their rate per second, or 0 if there were none.
    pub rate: f64,
    /// The longest wait for one.
    pub worst_gap: Duration,
    /// How many came so late that the pacer gave up the lost time.
    pub slips: u64,
}

impl FramePacer {
    /// Holds `rate` frames a second on any faster display: 60 of 144 Hz. Where the display is a
    /// multiple of the rate, the stride is even too.
    ///
    /// # Errors
    ///
    /// If `rate` is not from 0.001 to 10,000.
    pub fn new(rate: f64) -> Result<Self, LoopError> {
        Ok(Self {
            rate: Rate::new(rate).ok_or(LoopError::FrameRate(rate))?,
            even: false,
            cadence: Cadence::default(),
            last_now: None,
            since_anchor: Duration::ZERO,
            periods_to_due: 1,
            since_pass: Duration::ZERO,
            offers_since_pass: 0,
            measured: Duration::ZERO,
            report: PacerReport::default(),
        })
    }

    /// Keeps the stride even instead, at the stride nearest to `rate`: 72 of 144 Hz for 60.
    ///
    /// # Errors
    ///
    /// If `rate` is not from 0.001 to 10,000.
    pub fn even(rate: f64) -> Result<Self, LoopError> {
        Ok(Self {
            even: true,
            ..Self::new(rate)?
        })
    }

    /// Whether to draw the frame at `now`. Offer every frame, once. The first always passes.
    pub fn offer(&mut self, now: Duration) -> bool {
        let Some(before) = self.last_now.replace(now) else {
            return true;
        };
        let gap = now.saturating_sub(before);
        if gap.is_zero() {
            return false;
        }
        self.cadence.observe(self.periods(gap));
        self.since_anchor = self.since_anchor.saturating_add(gap);
        self.since_pass = self.since_pass.saturating_add(gap);
        self.offers_since_pass += 1;

        let late = self.periods(self.since_anchor) - self.periods(self.due());
        let on_stride = self.offers_since_pass >= self.cadence.stride;
        let near_enough = match (self.even, on_stride) {
            (true, _) => on_stride,
            (false, true) => -late <= SLACK * self.cadence.interval,
            (false, false) => -late <= (1.0 - SLACK) * self.cadence.interval,
        };
        let passes = late >= 0.0 || (near_enough && self.periods(self.since_pass) >= MIN_GAP);
        if passes {
            self.pass(late);
        }
        passes
    }

    /// How long a host may sleep from `now` until the next frame is due. One offered then passes.
    pub fn time_until_due(&self, now: Duration) -> Duration {
        self.last_now.map_or(Duration::ZERO, |last| {
            self.due()
                .saturating_sub(self.since_anchor)
                .saturating_sub(now.saturating_sub(last))
        })
    }

    /// The figures since the start, or since [`FramePacer::reset_report`].
    pub fn report(&self) -> PacerReport {
        self.report
    }

    /// Starts the figures again. The pace is not disturbed.
    pub fn reset_report(&mut self) {
        (self.report, self.measured) = Default::default();
    }

    pub(crate) fn period(&self) -> Duration {
        self.rate.time_of(1)
    }

    fn due(&self) -> Duration {
        self.rate.time_of(self.periods_to_due)
    }

    fn periods(&self, time: Duration) -> f64 {
        time.as_secs_f64() / self.rate.period_secs()
    }

    fn pass(&mut self, late: f64) {
        let slipped = late
            >= if self.cadence.stalled {
                MIN_GAP
            } else {
                1.0 - MIN_GAP
            };
        if slipped || self.even {
            (self.since_anchor, self.periods_to_due) = (Duration::ZERO, 0);
        }
        self.periods_to_due += 1;

        self.measured = self.measured.saturating_add(self.since_pass);
        self.report.frames += 1;
        self.report.rate = self.report.frames as f64 / self.measured.as_secs_f64();
        self.report.worst_gap = self.report.worst_gap.max(self.since_pass);
        self.report.slips += u64::from(slipped);
        (self.since_pass, self.offers_since_pass) = (Duration::ZERO, 0);
    }
}
