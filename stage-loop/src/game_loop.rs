use std::mem::take;
use std::time::Duration;

use crate::simulation::Simulation;
use crate::{FramePacer, FrameTime, LoopError, LoopHooks, LoopOptions, LoopPosition};

/// Decides, for each of a host's frames, which ticks run and whether to draw.
#[derive(Clone, Debug)]
pub struct GameLoop {
    simulation: Simulation,
    cap: Option<FramePacer>,
    max_frame_dt: Duration,
    paused: bool,
    last_now: Option<Duration>,
    /// Clamped time from the frames that the cap skipped.
    unsimulated: Duration,
    /// Time since the last drawn frame, clamped and not.
    undrawn: Duration,
    undrawn_wall: Duration,
}

/// What one frame did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameReport {
    /// How many ticks ran.
    pub ticks: u64,
    /// Whether it was drawn. A host should present no other frame.
    pub rendered: bool,
    /// Whether the rate cap skipped it.
    pub skipped: bool,
}

impl GameLoop {
    /// A loop that has had no frame yet.
    ///
    /// # Errors
    ///
    /// If a rate is out of range or not a number, or `max_frame_dt` is zero.
    pub fn new(options: LoopOptions) -> Result<Self, LoopError> {
        let cap = options.max_frame_rate.map(FramePacer::new).transpose()?;
        let simulation = Simulation::new(&options)?;
        if options.max_frame_dt.is_zero() {
            return Err(LoopError::ZeroMaxFrameDt);
        }
        // A frame that is long by design is no stall.
        let one_step = simulation.rate.time_of(simulation.is_fixed().into());
        let two_frames = cap.as_ref().map_or(Duration::ZERO, |cap| cap.period() * 2);
        Ok(Self {
            simulation,
            cap,
            max_frame_dt: options.max_frame_dt.max(one_step).max(two_frames),
            paused: false,
            last_now: None,
            unsimulated: Duration::ZERO,
            undrawn: Duration::ZERO,
            undrawn_wall: Duration::ZERO,
        })
    }

    /// Runs one frame at `now`, on any clock that the host likes.
    ///
    /// The first frame sets the origin of time and runs no tick. A clock that goes backwards counts
    /// as no time.
    pub fn frame(&mut self, now: Duration, hooks: &mut (impl LoopHooks + ?Sized)) -> FrameReport {
        self.frame_with(now, hooks, &mut ())
    }

    /// Like [`GameLoop::frame`], and hands `frame` to [`LoopHooks::render`].
    pub fn frame_with<F: ?Sized>(
        &mut self,
        now: Duration,
        hooks: &mut (impl LoopHooks<F> + ?Sized),
        frame: &mut F,
    ) -> FrameReport {
        let before = self.last_now.replace(now);
        let raw_dt = now.saturating_sub(before.unwrap_or(now));
        let clamped = raw_dt.min(self.max_frame_dt);
        self.unsimulated = self.unsimulated.saturating_add(clamped);
        self.undrawn = self.undrawn.saturating_add(clamped);
        self.undrawn_wall = self.undrawn_wall.saturating_add(raw_dt);
        hooks.begin_frame(raw_dt);

        let skipped = self.cap.as_mut().is_some_and(|cap| !cap.offer(now));
        let mut report = FrameReport {
            skipped,
            ..FrameReport::default()
        };
        if skipped {
            return report;
        }

        let delta = take(&mut self.unsimulated);
        if before.is_some() && !self.paused {
            report.ticks = self.simulation.advance(delta, hooks);
        }
        report.rendered = hooks.should_render(now);
        if report.rendered {
            let time = FrameTime {
                frame_dt: take(&mut self.undrawn).as_secs_f32(),
                wall_dt: take(&mut self.undrawn_wall).as_secs_f32(),
                ..self.simulation.frame_time()
            };
            hooks.render(time, frame);
        }
        report
    }

    /// Runs exactly one tick now, whatever pause and [`LoopHooks::should_simulate`] say.
    ///
    /// Its length is one period of the tick rate, of which the time scale sets only the sign.
    /// A variable step takes the cap's rate, or 60 Hz.
    pub fn single_step<F: ?Sized>(&mut self, hooks: &mut (impl LoopHooks<F> + ?Sized)) {
        self.simulation.single_step(hooks);
    }

    /// Pauses or resumes. A paused loop draws, holds its tick and `alpha`, and banks no time.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether [`GameLoop::set_paused`] has paused it.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Sets how fast simulated time passes, to the nearest millionth.
    ///
    /// This changes how often a fixed step runs, and the delta of the other kinds. At 0 no tick
    /// runs. Below 0 the deltas are negative, and the tick still counts up.
    ///
    /// # Errors
    ///
    /// If `scale` is not from -1,000 to 1,000. The scale then stays as it was.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), LoopError> {
        self.simulation.set_scale(scale)
    }

    /// How fast simulated time passes: 1 at first.
    pub fn time_scale(&self) -> f32 {
        self.simulation.scale()
    }

    /// The number of the next tick.
    pub fn tick(&self) -> u64 {
        self.simulation.position.tick
    }

    /// The simulated time in seconds: the exact sum of every tick's delta, negative ones too.
    pub fn time(&self) -> f64 {
        self.simulation.time()
    }

    /// Sets the simulated time, for ticks whose lengths came from elsewhere, such as a recording.
    pub fn set_time(&mut self, seconds: f64) {
        self.simulation.set_time(seconds);
    }

    /// Goes on from the last tick of another loop, with its step, its simulated time and its scale.
    ///
    /// This loop keeps its own clock and cap, so the other may have run on made-up times.
    pub fn continue_from(&mut self, other: &Self) {
        self.simulation = other.simulation.at_step();
    }

    /// The delta of the last tick, or 0 before the first.
    pub fn last_dt(&self) -> f32 {
        self.simulation.position.last_dt
    }

    /// Its tick and its time, to come back to.
    pub fn position(&self) -> LoopPosition {
        self.simulation.position
    }

    /// Puts its tick and its time back, or forward. Real time is not touched, so the next frame runs
    /// as many ticks as it would have.
    pub fn set_position(&mut self, position: LoopPosition) {
        self.simulation.position = position;
    }

    /// How long a host may sleep from `now` until the cap's next frame is due. Zero with no cap.
    pub fn time_until_due(&self, now: Duration) -> Duration {
        self.cap
            .as_ref()
            .map_or(Duration::ZERO, |cap| cap.time_until_due(now))
    }

    /// The time to pass as frame number `frame` when there is no display to keep up with.
    ///
    /// Frame 0 sets the origin, and each one after it runs exactly one tick, given a time scale of
    /// 1 and no cap below the tick rate. A variable step takes the cap's rate, or 60 Hz.
    pub fn time_of_frame(&self, frame: u64) -> Duration {
        self.simulation.rate.time_of(frame)
    }
}
