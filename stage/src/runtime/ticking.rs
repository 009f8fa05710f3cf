//! The ticks of one frame.

use std::mem::take;
use std::time::{Duration, Instant};

use stage_loop::{FrameReport, FrameTime, GameLoop, LoopHooks, TickTime};

use crate::{Context, Controller, Result, services};

pub(super) fn is_over(ctx: &Context, ticks: u64) -> bool {
    ctx.requests.quit || ctx.app.ticks.is_some_and(|limit| ticks >= limit)
}

pub(super) struct Ticker<'a, G> {
    game: &'a mut G,
    ctx: &'a mut Context,
    ticks: &'a mut u64,
    outcome: Result,
    frame_time: Option<FrameTime>,
}

impl<'a, G: Controller> Ticker<'a, G> {
    pub(super) fn new(game: &'a mut G, ctx: &'a mut Context, ticks: &'a mut u64) -> Self {
        Self {
            game,
            ctx,
            ticks,
            outcome: Ok(()),
            frame_time: None,
        }
    }

    pub(super) fn run(
        mut self,
        game_loop: &mut GameLoop,
        now: Duration,
    ) -> Result<(FrameReport, Option<FrameTime>)> {
        let (halted, on_demand, before) = (
            self.ctx.is_halted(),
            self.ctx.app.draw_on_demand,
            *self.ticks,
        );
        game_loop.set_paused(halted || on_demand);
        game_loop.set_time_scale(self.ctx.requests.time_scale)?;
        let mut report = game_loop.frame(now, &mut self);
        if !report.skipped && self.goes_on() {
            if halted {
                self.outcome = self.hook(G::tick_paused);
            }
            let asked = take(&mut self.ctx.requests.single_step);
            if self.goes_on() && if halted { asked } else { on_demand } {
                game_loop.single_step(&mut self);
            }
        }
        report.ticks = *self.ticks - before;
        self.outcome.map(|()| (report, self.frame_time))
    }

    fn goes_on(&self) -> bool {
        self.outcome.is_ok() && !is_over(self.ctx, *self.ticks)
    }

    /// Hands the queued input to one of the game's hooks.
    fn hook(&mut self, hook: fn(&mut G, &mut Context) -> Result) -> Result {
        let ctx = &mut *self.ctx;
        ctx.input.begin_tick();
        ctx.app.stats ^= ctx.app.stats_key.is_some_and(|key| ctx.input.pressed(key));
        let outcome = hook(self.game, ctx);
        ctx.real_dt = Duration::ZERO;
        ctx.reload_errors.clear();
        outcome
    }
}

impl<G: Controller> LoopHooks for Ticker<'_, G> {
    fn begin_frame(&mut self, raw_dt: Duration) {
        self.ctx.real_dt = self.ctx.real_dt.saturating_add(raw_dt);
        services::update(self.ctx, raw_dt);
        self.outcome = self.game.service(self.ctx, raw_dt);
    }

    fn should_simulate(&mut self) -> bool {
        self.goes_on() && !self.ctx.is_halted()
    }

    fn begin_tick(&mut self, time: TickTime) {
        self.ctx.tick = time;
    }

    fn simulate(&mut self, _dt: f32, _tick: u64) {
        let started = Instant::now();
        for event in self
            .ctx
            .app
            .keys
            .iter()
            .flat_map(|script| script.events(*self.ticks))
        {
            self.ctx.input.push(event);
        }
        self.outcome = self.hook(G::tick);
        *self.ticks += 1;
        self.ctx.telemetry.add_tick(started.elapsed());
    }

    fn render(&mut self, time: FrameTime, _: &mut ()) {
        self.frame_time = Some(time);
    }
}
