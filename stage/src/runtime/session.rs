//! A game with its context, and all that follows its ticks.

use std::mem::take;
use std::time::Duration;

use stage_loop::{FrameReport, FrameTime, GameLoop, LoopHooks, Step, TickTime};

use super::pictures::Pictures;
use crate::output::Outputs;
use crate::{Context, Controller, Result, services};

pub(crate) struct Session<G> {
    pub(crate) game: G,
    pub(crate) ctx: Context,
    pub(crate) outputs: Outputs,
    pub(crate) pictures: Pictures,
    #[cfg(feature = "replay")]
    pub(crate) recordings: Option<crate::recording::Recordings>,
    #[cfg(feature = "snapshots")]
    pub(crate) timeline: crate::snapshots::Timeline<G>,
    /// Ticks run so far.
    pub(crate) ticks: u64,
    /// Their length together, in seconds. Unlike simulated time, it never runs backwards.
    pub(crate) elapsed: f64,
    /// It is driven by `step`, so each tick waits for every load.
    pub(super) is_stepped: bool,
    /// Takes the place of the system's while it is stepped.
    pub(crate) clipboard: String,
}

impl<G: Controller> Session<G> {
    pub(crate) fn is_over(&self) -> bool {
        #[cfg(feature = "replay")]
        if self
            .recordings
            .as_ref()
            .is_some_and(crate::recording::Recordings::has_ended)
        {
            return true;
        }
        self.ctx.requests.quit
            || self
                .ctx
                .settings
                .ticks
                .is_some_and(|limit| self.ticks >= limit)
    }

    /// Everything of a frame but the drawing. The time is there if the frame is to be drawn.
    pub(crate) fn run_frame(
        &mut self,
        game_loop: &mut GameLoop,
        now: Duration,
    ) -> Result<(FrameReport, Option<FrameTime>)> {
        let (halted, on_demand, before) = (
            self.ctx.is_halted() || self.ctx.requests.step_owed,
            self.ctx.settings.window.draw_on_demand,
            self.ticks,
        );
        let time_scale = self.ctx.requests.time_scale;
        game_loop.set_paused(halted || on_demand);
        game_loop.set_time_scale(time_scale)?;
        let mut hooks = Hooks::new(self);
        let mut report = game_loop.frame(now, &mut hooks);
        if !report.skipped && (halted || on_demand) {
            hooks.run_once(game_loop, halted);
        }
        if !halted {
            // Pausing ends a frame's ticks, so this was asked for while time ran.
            hooks.session.ctx.requests.single_step = false;
        }
        report.ticks = hooks.session.ticks - before;
        hooks.outcome.map(|()| (report, hooks.frame_time))
    }

    #[cfg(feature = "snapshots")]
    pub(super) fn tick_now(&mut self, game_loop: &mut GameLoop) -> Result {
        game_loop.set_time_scale(self.ctx.requests.time_scale)?;
        let halted = self.ctx.is_halted() || self.ctx.requests.step_owed;
        let mut hooks = Hooks::new(self);
        hooks.run_once(game_loop, halted);
        hooks.session.ctx.requests.single_step &= halted;
        hooks.outcome
    }

    fn tick(&mut self) -> Result {
        if self.is_stepped {
            self.ctx.assets.wait_all(&mut self.ctx.resources);
        }
        self.build_up_trails()?;
        let elapsed = crate::platform::stopwatch();
        for event in self
            .ctx
            .settings
            .keys
            .iter()
            .flat_map(|script| script.events(self.ticks))
        {
            self.ctx.input.push(event);
        }
        let outcome = self.run_hooks(false);
        self.ticks += 1;
        self.ctx.telemetry.add_tick(elapsed());
        outcome?;

        #[cfg(feature = "snapshots")]
        if self.end_rerun_tick()? {
            return Ok(());
        }
        let (before, heard) = (self.elapsed, self.ticks as f64);
        #[cfg(feature = "snapshots")]
        let heard = heard + self.timeline.dropped_ticks as f64;
        self.elapsed = match self.ctx.settings.time.step {
            Step::Fixed { rate } | Step::Constant { rate } => heard / rate,
            _ => before + f64::from(self.ctx.dt().abs()),
        };
        self.write_outputs(before)
    }

    /// Hands the queued input to the game: for a tick, or for a frame while time is stopped.
    fn run_hooks(&mut self, paused: bool) -> Result {
        #[cfg(feature = "replay")]
        self.replay_input()?;
        #[cfg(feature = "snapshots")]
        let given = self.begin_check()?;
        self.ctx.begin_hooks();
        self.pictures.targets_are_current = false;
        #[cfg(feature = "replay")]
        self.record_input()?;
        self.call_game(paused)?;
        #[cfg(feature = "snapshots")]
        self.rewind_if_asked(paused)?;
        #[cfg(feature = "replay")]
        self.record_or_check_state(paused)?;
        self.ctx.end_hooks();
        #[cfg(feature = "snapshots")]
        if let Some(given) = given {
            self.end_check(&given, paused)?;
        }
        #[cfg(feature = "snapshots")]
        if self.ctx.is_rerun {
            self.ctx.window.forget_rumbles();
        }
        if self.is_stepped {
            self.answer_requests();
        }
        Ok(())
    }

    pub(crate) fn call_game(&mut self, paused: bool) -> Result {
        if paused {
            self.game.tick_paused(&mut self.ctx)
        } else {
            self.game.tick(&mut self.ctx)
        }
    }

    /// How long a load takes must not show in a recording, so its ticks wait for every load.
    fn waits_for_assets(&self) -> bool {
        #[cfg(feature = "replay")]
        return self.recordings.is_some() && self.ctx.assets.pending_count() > 0;
        #[cfg(not(feature = "replay"))]
        false
    }
}

/// The loop's view of a session, for one frame.
struct Hooks<'a, G> {
    session: &'a mut Session<G>,
    rewinding: bool,
    outcome: Result,
    frame_time: Option<FrameTime>,
}

impl<'a, G: Controller> Hooks<'a, G> {
    fn new(session: &'a mut Session<G>) -> Self {
        Self {
            rewinding: session.ctx.requests.time_scale < 0.0,
            session,
            outcome: Ok(()),
            frame_time: None,
        }
    }

    /// One tick that the clock did not bring, or one frame while time is stopped.
    fn run_once(&mut self, game_loop: &mut GameLoop, halted: bool) {
        let ticks = self.goes_on() && (!halted || self.pause());
        #[cfg(feature = "snapshots")]
        self.session.timeline.move_loop(game_loop);
        if ticks {
            game_loop.single_step(self);
        }
    }

    fn goes_on(&self) -> bool {
        self.outcome.is_ok() && !self.session.is_over() && !self.session.waits_for_assets()
    }

    /// Takes the place of a frame's ticks, and returns whether a single step is to follow.
    fn pause(&mut self) -> bool {
        if take(&mut self.session.ctx.requests.step_owed) {
            return true;
        }
        self.outcome = self.session.run_hooks(true);
        let goes_on = self.goes_on();
        let ctx = &mut self.session.ctx;
        let asked = take(&mut ctx.requests.single_step);
        ctx.requests.step_owed = asked && !goes_on && !ctx.checks_version_1;
        asked && goes_on
    }
}

impl<G: Controller> LoopHooks for Hooks<'_, G> {
    fn begin_frame(&mut self, raw_dt: Duration) {
        let Session { game, ctx, .. } = self.session;
        ctx.real_dt = ctx.real_dt.saturating_add(raw_dt);
        services::update(ctx, raw_dt);
        self.outcome = game.service(ctx, raw_dt);
    }

    /// A change of direction ends the frame, or the next delta would depend on where frames fall.
    fn should_simulate(&mut self) -> bool {
        let ctx = &self.session.ctx;
        self.goes_on() && !ctx.is_halted() && (ctx.requests.time_scale < 0.0) == self.rewinding
    }

    fn begin_tick(&mut self, time: TickTime) {
        #[cfg(feature = "snapshots")]
        {
            self.outcome = self.session.remember();
        }
        self.session.ctx.tick = time;
    }

    fn simulate(&mut self, _dt: f32, _tick: u64) {
        if self.outcome.is_ok() {
            self.outcome = self.session.tick();
        }
    }

    #[cfg(feature = "snapshots")]
    fn after_tick(&mut self, position: &mut stage_loop::LoopPosition) {
        self.session.timeline.after_tick(position);
    }

    fn render(&mut self, time: FrameTime, _: &mut ()) {
        self.frame_time = Some(time);
    }
}
