//! `--check-rewind`: a copy of the game runs beside it, and is restored before each tick that it runs.
//!
//! The two share one context's devices, and take turns in it. The game itself only ever steps aside.

use std::mem::swap;
use std::time::Duration;

use stage_loop::TickTime;

use super::Snapshot;
use super::difference::{Outcome, describe};
use super::marks::Marks;
use super::saved::cannot_copy;
use super::state::SecondContext;
use crate::recording::state_hashes;
use crate::runtime::session::Session;
use crate::{Controller, Error, History, Result};

pub(super) struct Check<G> {
    /// Whichever of the two is not in the session.
    game: G,
    context: SecondContext,
    /// The copy as it was after its latest tick.
    snapshot: Snapshot<G>,
}

/// What a tick was given, besides the state and the input.
pub(crate) struct Given {
    tick: TickTime,
    real_dt: Duration,
    history: History,
    marks: Marks,
}

impl<G: Controller> Session<G> {
    /// Comes before the game's hooks, with their input queued.
    pub(crate) fn begin_check(&mut self) -> Result<Option<Given>> {
        // A rollback is in charge of the sound and the saves until it ends, and resuming checks nothing.
        let is_resuming = self.ctx.is_fast_forwarding && self.ctx.settings.resume.is_some();
        if !self.ctx.settings.check_rewind || self.ctx.is_rerun || is_resuming {
            return Ok(None);
        }
        // A changed file would reach only one of the two.
        self.ctx.assets.set_reloading(false);
        self.ctx.hashed_at.get_or_insert_default();
        let mut check = match self.timeline.check.take() {
            Some(check) => check,
            None => self.copy_for_check()?,
        };
        if let Some(saved) = &mut check.snapshot.context {
            saved.fields.input.copy_queue(&self.ctx.input);
        }
        self.timeline.check = Some(check);
        Ok(Some(Given {
            tick: self.ctx.tick,
            real_dt: self.ctx.real_dt,
            history: self.ctx.history.clone(),
            marks: Marks::of(&mut self.ctx),
        }))
    }

    fn copy_for_check(&mut self) -> Result<Box<Check<G>>> {
        let mut snapshot = Snapshot::default();
        self.save(&mut snapshot)?;
        Ok(Box::new(Check {
            game: self.game.second_controller().ok_or_else(cannot_copy::<G>)?,
            context: SecondContext::empty(&self.ctx),
            snapshot,
        }))
    }

    /// Comes after the game's hooks, and has the copy run them too.
    pub(crate) fn end_check(&mut self, given: &Given, paused: bool) -> Result {
        // There is none if the game has rewound itself.
        let Some(mut check) = self.timeline.check.take() else {
            return Ok(());
        };
        let ctx = &mut self.ctx;
        let expected = state_hashes(ctx, &self.game);
        let (marks, hashed_at) = (Marks::of(ctx), ctx.hashed_at.replace(Vec::new()));
        let (history, stats) = (ctx.history.clone(), ctx.display.stats);

        self.take_turns(&mut check);
        // The first run goes on from where the copy is, and the second has a tick to undo.
        let mut ran = Ok(None);
        for _ in 0..2 {
            if let Ok(None) = ran {
                ran = self.run_again(&check.snapshot, given, paused).map(|()| {
                    let differs = state_hashes(&self.ctx, &self.game) != expected;
                    differs.then(|| Outcome::of(&self.ctx, &self.game))
                });
            }
        }
        let saved = self.save(&mut check.snapshot);
        self.take_turns(&mut check);

        let ctx = &mut self.ctx;
        // What is heard and saved is the game's own doing, whatever its copy did.
        marks.restore_textures_and_fonts(ctx);
        marks.begin_rerun(ctx);
        let settled = Marks::settle(ctx);
        (ctx.history, ctx.display.stats, ctx.hashed_at) = (history, stats, hashed_at);
        ctx.real_dt = Duration::ZERO;
        let when = if paused { "in the pause after" } else { "at" };
        let fault = match ran {
            Ok(None) => None,
            Ok(Some(copy)) => Some(describe(&copy, &Outcome::of(ctx, &self.game))),
            Err(error) => Some(format!("only it fails, with: {error}")),
        };
        if let Some(fault) = fault {
            return Err(Error::new(format_args!(
                "a restored game first differs from one that was never copied {when} tick {}: {fault}",
                given.tick.tick
            )));
        }
        self.timeline.check = Some(check);
        saved.and(settled)
    }

    fn take_turns(&mut self, check: &mut Check<G>) {
        swap(&mut self.game, &mut check.game);
        check.context.swap(&mut self.ctx);
    }

    fn run_again(&mut self, snapshot: &Snapshot<G>, given: &Given, paused: bool) -> Result {
        self.load_state(snapshot)?;
        let ctx = &mut self.ctx;
        given.marks.begin_rerun(ctx);
        (ctx.tick, ctx.real_dt) = (given.tick, given.real_dt);
        ctx.history.clone_from(&given.history);
        ctx.begin_hooks();
        self.call_game(paused)?;
        self.ctx.end_hooks();
        Ok(())
    }
}
