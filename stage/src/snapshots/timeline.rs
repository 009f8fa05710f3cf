//! Where a session is in time, and how it gets to another moment.

use std::collections::VecDeque;
use std::rc::Rc;

use stage_loop::{GameLoop, LoopPosition};

use super::check::Check;
use super::marks::Marks;
use super::state::SavedContext;
use super::{Moment, Snapshot};
use crate::runtime::session::Session;
use crate::{Controller, Error, Result};

pub(crate) struct Timeline<G> {
    /// Tells this run's snapshots from another's.
    run: Rc<()>,
    /// The loop is out of reach during a frame, so this follows it.
    position: LoopPosition,
    /// `position` was restored, and the loop has yet to take it.
    has_jumped: bool,
    /// Ticks that were heard and then taken back by a restore. Sound never runs backwards.
    pub(crate) dropped_ticks: i64,
    /// How many ticks had run before a rollback and where they had got, until as many have run again.
    pub(super) rerun: Option<(u64, Marks)>,
    /// The state at the start of each of the latest ticks, oldest first.
    pub(super) past: VecDeque<Snapshot<G>>,
    pub(super) check: Option<Box<Check<G>>>,
}

impl<G> Timeline<G> {
    pub(crate) fn new(game_loop: &GameLoop) -> Self {
        Self {
            run: Rc::default(),
            position: game_loop.position(),
            has_jumped: false,
            dropped_ticks: 0,
            rerun: None,
            past: VecDeque::new(),
            check: None,
        }
    }

    pub(crate) fn after_tick(&mut self, position: &mut LoopPosition) {
        if std::mem::take(&mut self.has_jumped) {
            *position = self.position;
        }
        self.position = *position;
    }

    /// Between ticks, takes the loop to where a restore has gone.
    pub(crate) fn move_loop(&mut self, game_loop: &mut GameLoop) {
        if std::mem::take(&mut self.has_jumped) {
            game_loop.set_position(self.position);
        }
    }

    /// The game was changed from outside, so the copy that checks it has to be made anew.
    pub(crate) fn forget_copy(&mut self) {
        self.check = None;
    }
}

impl<G: Controller> Session<G> {
    pub(super) fn save(&mut self, snapshot: &mut Snapshot<G>) -> Result {
        snapshot.moment = None;
        let ctx = &mut self.ctx;
        self.game.save_controller(ctx, &mut snapshot.controller)?;
        let context = snapshot
            .context
            .get_or_insert_with(|| Box::new(SavedContext::empty(ctx)));
        context.save(ctx)?;
        snapshot.moment = Some(Moment {
            run: Rc::clone(&self.timeline.run),
            ticks: self.ticks,
            position: self.timeline.position,
            marks: Marks::of(ctx),
        });
        Ok(())
    }

    /// Puts the game, its context and the loop's position back. The sound, the saves and the count of
    /// ticks are the caller's.
    pub(super) fn load<'a>(&mut self, snapshot: &'a Snapshot<G>) -> Result<&'a Moment> {
        let moment = self.load_state(snapshot)?;
        (self.timeline.position, self.timeline.has_jumped) = (moment.position, true);
        self.pictures.targets_are_current = false;
        self.ctx.requests.frame = true;
        Ok(moment)
    }

    pub(super) fn load_state<'a>(&mut self, snapshot: &'a Snapshot<G>) -> Result<&'a Moment> {
        let (Some(moment), Some(context)) = (&snapshot.moment, &snapshot.context) else {
            return Err(Error::new("the snapshot is empty"));
        };
        if !Rc::ptr_eq(&moment.run, &self.timeline.run) {
            return Err(Error::new(
                "the snapshot is of another run, whose textures and assets this one lacks",
            ));
        }
        self.game
            .restore_controller(&mut self.ctx, &snapshot.controller)?;
        context.restore(&mut self.ctx)?;
        moment.marks.restore_textures_and_fonts(&mut self.ctx);
        Ok(moment)
    }

    /// How many ticks had run before any rollback that is under way.
    pub(super) fn present(&self) -> u64 {
        (self.timeline.rerun.as_ref()).map_or(self.ticks, |rerun| rerun.0)
    }

    /// Ends any rollback.
    pub(super) fn settle(&mut self) -> Result {
        self.timeline.rerun = None;
        Marks::settle(&mut self.ctx)
    }

    pub(super) fn settle_if_caught_up(&mut self) -> Result {
        if self.ticks >= self.present() {
            self.settle()?;
        }
        Ok(())
    }

    /// Comes after a tick, and returns whether that was a rerun, which is neither seen nor heard.
    pub(crate) fn end_rerun_tick(&mut self) -> Result<bool> {
        let is_rerun = self.timeline.rerun.is_some();
        if is_rerun {
            #[cfg(feature = "sound")]
            self.move_listener();
            self.settle_if_caught_up()?;
        }
        Ok(is_rerun)
    }
}
