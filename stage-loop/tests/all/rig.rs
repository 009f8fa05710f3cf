use std::time::Duration;

use stage_loop::{FrameReport, FrameTime, GameLoop, LoopHooks, LoopOptions, Step, TickTime};

pub(crate) const STEPS: [Step; 3] = [
    Step::Fixed { rate: 60.0 },
    Step::Variable,
    Step::Constant { rate: 60.0 },
];

pub(crate) fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[derive(Default)]
pub(crate) struct Log {
    pub(crate) tick_limit: Option<usize>,
    pub(crate) hidden: bool,
    pub(crate) raw_time: Duration,
    pub(crate) ticks: Vec<TickTime>,
    pub(crate) frames: Vec<FrameTime>,
}

impl LoopHooks for Log {
    fn begin_frame(&mut self, raw_dt: Duration) {
        self.raw_time = self.raw_time.saturating_add(raw_dt);
    }

    fn should_simulate(&mut self) -> bool {
        self.tick_limit.is_none_or(|limit| self.ticks.len() < limit)
    }

    fn begin_tick(&mut self, time: TickTime) {
        self.ticks.push(time);
    }

    fn simulate(&mut self, dt: f32, tick: u64) {
        assert_eq!(
            self.ticks.last().map(|time| (time.dt, time.tick)),
            Some((dt, tick))
        );
    }

    fn should_render(&mut self, _now: Duration) -> bool {
        !self.hidden
    }

    fn render(&mut self, time: FrameTime, _frame: &mut ()) {
        assert!((0.0..1.0).contains(&time.alpha));
        self.frames.push(time);
    }
}

/// A loop that has had its first frame, at time zero.
pub(crate) struct Rig {
    pub(crate) game_loop: GameLoop,
    pub(crate) log: Log,
    pub(crate) now: Duration,
}

impl Rig {
    pub(crate) fn new(step: Step, max_frame_rate: Option<f64>) -> Self {
        let options = LoopOptions {
            step,
            max_frame_rate,
            ..LoopOptions::default()
        };
        let game_loop = GameLoop::new(options).unwrap();
        let mut rig = Self {
            game_loop,
            log: Log::default(),
            now: Duration::ZERO,
        };
        assert_eq!(rig.at(Duration::ZERO).ticks, 0);
        rig
    }

    pub(crate) fn fixed() -> Self {
        Self::new(Step::default(), None)
    }

    pub(crate) fn at(&mut self, now: Duration) -> FrameReport {
        self.now = now;
        self.game_loop.frame(now, &mut self.log)
    }

    pub(crate) fn after(&mut self, gap: Duration) -> FrameReport {
        self.at(self.now + gap)
    }

    pub(crate) fn drawn(&self) -> FrameTime {
        *self.log.frames.last().unwrap()
    }
}

pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn nanos_below(&mut self, limit: Duration) -> Duration {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        limit.mul_f64((self.0 >> 32) as f64 / 2_f64.powi(32))
    }
}
