//! How far a runner has come.

use stage_core::manual_clock::{self, Part, Time};

use crate::plan::{Plan, ROOT};
use crate::step::Op;

/// Slots and parts that no step uses hold their defaults, so equal progress gives equal states.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct State {
    pub(crate) slots: Vec<Slot>,
    pub(crate) parts: Vec<Part>,
    /// For each signal of the plan, whether it was given and no wait has taken it yet.
    pub(crate) signals: Vec<bool>,
    /// For each actor of the plan, whether a node has stood for it.
    pub(crate) found: Vec<bool>,
    pub(crate) clock: Clock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clock {
    /// Time that updates brought, and the steps have yet to go through.
    pub(crate) pending: Time,
    /// How many times loops have gone round since the last update.
    pub(crate) rounds: u32,
    /// It was updated or skipped. Until then it gives no event, so a game that answers an event by
    /// starting the script again cannot go round for ever.
    pub(crate) started: bool,
    pub(crate) paused: bool,
    pub(crate) skipping: bool,
}

/// The progress of one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Slot {
    pub(crate) step: usize,
    pub(crate) phase: Phase,
    /// How many rounds of a `Repeat` came before this one.
    pub(crate) rounds: u32,
    /// Since it began, or since its round did.
    pub(crate) elapsed: Time,
    /// When it ends. Zero for a group, which ends by its members.
    pub(crate) length: Time,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Phase {
    #[default]
    Unused,
    Running,
    /// An endless loop whose next round waits for the next update.
    Held,
    /// An endless loop that a skip will end with this round.
    LastRound,
    /// It stays so until its group moves on.
    Ended,
}

impl Slot {
    pub(crate) fn is_under_way(&self) -> bool {
        !matches!(self.phase, Phase::Unused | Phase::Ended)
    }
}

impl State {
    pub(crate) fn new<E>(plan: &Plan<E>) -> Self {
        let root = &plan.layouts[ROOT];
        Self {
            slots: vec![Slot::default(); root.slots.end],
            parts: vec![Part::default(); root.parts.end],
            signals: vec![false; plan.signals.len()],
            found: vec![false; plan.actors.len()],
            clock: Clock::default(),
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.slots[0].phase == Phase::Ended
    }

    /// Forgets a step and all that it holds, so that it or another can begin in its slot.
    pub(crate) fn clear<E>(&mut self, plan: &Plan<E>, step: usize) {
        let layout = &plan.layouts[step];
        self.slots[layout.slots.clone()].fill(Slot::default());
        self.parts[layout.parts.clone()].fill(Part::default());
    }

    pub(crate) fn end<E>(&mut self, plan: &Plan<E>, step: usize) {
        self.clear(plan, step);
        let slot = &mut self.slots[plan.slot(step)];
        (slot.step, slot.phase) = (step, Phase::Ended);
        if step == ROOT {
            self.clock = Clock::default();
        }
    }

    /// Makes a loop ready for its next round.
    pub(crate) fn go_round<E>(&mut self, plan: &Plan<E>, step: usize) {
        self.clear(plan, step + 1);
        let slot = &mut self.slots[plan.slot(step)];
        (slot.phase, slot.elapsed) = (Phase::Running, 0);
    }

    /// Takes in the time of an update.
    pub(crate) fn add_time<E>(&mut self, plan: &Plan<E>, time: Time) {
        if self.clock.paused || self.is_finished() {
            return;
        }
        self.clock.pending = self.clock.pending.saturating_add(time);
        (self.clock.rounds, self.clock.started) = (0, true);
        for index in 0..self.slots.len() {
            if self.slots[index].phase == Phase::Held {
                self.go_round(plan, self.slots[index].step);
            }
        }
    }

    /// The step in a slot, if it is waiting for this signal.
    pub(crate) fn waiter<E>(&self, plan: &Plan<E>, index: usize, signal: &str) -> Option<usize> {
        let slot = &self.slots[index];
        let waits = matches!(&plan.ops[slot.step], Op::WaitFor(own) if own == signal);
        (waits && slot.is_under_way()).then_some(slot.step)
    }
}

/// A delta as the tree counts it.
pub(crate) fn time_of(dt: f32) -> Time {
    manual_clock::step(if dt.is_finite() { dt } else { 0.0 })
}

// By hand, so that `clone_from` keeps the memory, as a rollback needs.
impl Clone for State {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        copy(&mut self.slots, &source.slots);
        copy(&mut self.parts, &source.parts);
        copy(&mut self.signals, &source.signals);
        copy(&mut self.found, &source.found);
        self.clock = source.clock;
    }
}

/// Unlike `Vec::clone_from`, it takes no more room than is needed, which adds up over many enemies.
fn copy<T: Copy>(to: &mut Vec<T>, from: &[T]) {
    to.clear();
    to.reserve_exact(from.len());
    to.extend_from_slice(from);
}
