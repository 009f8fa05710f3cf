//! Scripts and runners in a game's state hash. Recordings hold it, so what is added never changes.

use stage_core::manual_clock::{halves, start_values};
use stage_core::{StateHash, StateHasher};

use crate::step::Op;
use crate::{Actor, Script, ScriptRunner, Step};

impl StateHash for Actor {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&match self {
            Self::Owner => (0, ""),
            Self::Child(name) => (1, name.as_str()),
            Self::Named(name) => (2, name.as_str()),
            // No state hash holds a handle.
            Self::Node(_) => (3, ""),
        });
    }
}

impl<E: StateHash> StateHash for Op<E> {
    fn add_to(&self, hasher: &mut StateHasher) {
        match self {
            Self::Sequence(count) => hasher.add(&(0, count)),
            Self::Parallel(count) => hasher.add(&(1, count)),
            Self::Race(count) => hasher.add(&(2, count)),
            Self::Repeat(count) => hasher.add(&(3, count)),
            Self::Forever => hasher.add(&4),
            Self::Tween(actor, tween) => hasher.add(&(5, actor, &**tween)),
            Self::MoveTo(actor, to, speed) => hasher.add(&(6, actor, to, speed)),
            Self::Play(actor, name) => hasher.add(&(7, actor, name)),
            Self::PlayToEnd(actor, name) => hasher.add(&(8, actor, name)),
            Self::Wait(seconds) => hasher.add(&(9, seconds)),
            Self::WaitForever => hasher.add(&10),
            Self::WaitFor(signal) => hasher.add(&(11, signal)),
            Self::Event(event) => hasher.add(&(12, event)),
            Self::SkippableEvent(event) => hasher.add(&(13, event)),
        };
    }
}

impl<E: StateHash> StateHash for Step<E> {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&self.ops);
    }
}

impl<E: StateHash> StateHash for Script<E> {
    fn add_to(&self, hasher: &mut StateHasher) {
        let of_steps = || StateHasher::new().add(&self.0.ops).finish();
        hasher.add(self.0.hash.get_or_init(of_steps));
    }
}

impl<E: StateHash> StateHash for ScriptRunner<E> {
    fn add_to(&self, hasher: &mut StateHasher) {
        let (state, clock) = (&self.state, self.state.clock);
        hasher.add(&(&self.script, &state.signals, &state.found));
        hasher.add(&(halves(clock.pending), clock.rounds));
        hasher.add(&(clock.started, clock.paused, clock.skipping));
        for slot in &state.slots {
            hasher.add(&(slot.step, slot.phase as u8, slot.rounds));
            hasher.add(&(halves(slot.elapsed), halves(slot.length)));
        }
        start_values(&state.parts).for_each(|value| _ = hasher.add(&value));
    }
}
