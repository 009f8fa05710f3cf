//! Takes a runner through its time.
//!
//! Time passes only up to the next moment at which some step ends, and then all that follows at
//! that moment is done. Steps side by side therefore see each other, and give their events, in the
//! same order at any tick rate and in a skip.

mod actions;
mod order;
mod skip;

use stage_core::manual_clock::{self, NEVER, Time};
use stage_core::{NodeId, Stage};

use crate::ScriptError;
use crate::plan::{Plan, ROOT};
use crate::state::{Slot, State};
use order::Status;

/// The most times that the loops of a runner go round in one update, so that none can hang a game.
///
/// Beyond it, an endless loop waits for the next update. A counted one loses nothing: the whole
/// script waits with it, and catches up in later updates.
pub const MAX_ROUNDS: u32 = 10_000;

pub(crate) struct Run<'a, E> {
    pub(crate) plan: &'a Plan<E>,
    pub(crate) state: &'a mut State,
    pub(crate) stage: &'a mut Stage,
    pub(crate) owner: Option<NodeId>,
}

impl<E> Run<'_, E> {
    /// Goes on until its time is used up, or until an event is due. It returns the step of that
    /// event, and goes no further until the step is ended.
    pub(crate) fn until_event(&mut self) -> Result<Option<usize>, ScriptError> {
        if self.state.clock.paused || !self.state.clock.started {
            return Ok(None);
        }
        loop {
            match self.settle(ROOT)? {
                Status::Running => {}
                Status::AtEvent(step) => return Ok(Some(step)),
                Status::Ended | Status::Stopped => return Ok(None),
            }
            if self.state.clock.skipping {
                self.skip_on();
            } else if self.state.clock.pending > 0 {
                let time = self.time_to_next_moment().min(self.state.clock.pending);
                self.state.clock.pending -= time;
                self.pass(time);
            } else {
                return Ok(None);
            }
        }
    }

    fn time_to_next_moment(&self) -> Time {
        let slots = self.state.slots.iter().filter(|slot| slot.is_under_way());
        slots
            .filter_map(|slot| self.time_left(slot))
            .min()
            .unwrap_or(NEVER)
    }

    /// The time until a step ends, or a link of its tween does. `None` for a group, and where time
    /// alone will bring neither.
    fn time_left(&self, slot: &Slot) -> Option<Time> {
        if slot.length == 0 {
            return None;
        }
        let parts = &self.state.parts[self.plan.layouts[slot.step].parts.clone()];
        let moment = manual_clock::next_link(parts, slot.elapsed).min(slot.length);
        (moment != NEVER).then(|| moment - slot.elapsed)
    }

    fn pass(&mut self, time: Time) {
        for index in 0..self.state.slots.len() {
            let slot = &mut self.state.slots[index];
            if slot.is_under_way() {
                slot.elapsed = slot.elapsed.saturating_add(time).min(NEVER - 1);
                let step = slot.step;
                self.show(step);
            }
        }
    }

    fn slot(&mut self, step: usize) -> &mut Slot {
        &mut self.state.slots[self.plan.slot(step)]
    }
}
