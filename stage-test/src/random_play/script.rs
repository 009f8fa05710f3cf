//! The input of one round, and the edits that make it smaller.

use std::collections::BTreeMap;
use std::ops::Range;

use stage::Controller;
use stage::prelude::*;

use super::gesture::Gesture;
use super::hands::Hands;
use crate::Harness;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Script {
    /// In the order of their starts.
    pub(super) gestures: Vec<Gesture>,
    /// How long the round is. It is never 0.
    pub(super) ticks: u64,
}

impl Script {
    /// Leaves out what would come after so many ticks.
    pub(super) fn new(mut gestures: Vec<Gesture>, ticks: u64) -> Self {
        gestures.retain(|gesture| gesture.start < ticks);
        Self { gestures, ticks }
    }

    pub(super) fn beginning_at(&self, tick: u64) -> &[Gesture] {
        let rest = &self.gestures[self.gestures.partition_point(|it| it.start < tick)..];
        &rest[..rest.partition_point(|it| it.start == tick)]
    }

    /// What gives one run this input, tick by tick.
    pub(super) fn input<G: Controller>(&self) -> impl FnMut(&mut Harness<G>, u64) -> Result {
        let mut hands = Hands::default();
        move |test, now| hands.play(test, now, self.beginning_at(now))
    }

    /// Whether a player could do it: no key goes down twice, and the mouse is in one place.
    pub(super) fn is_playable(&self) -> bool {
        let mut free_from = BTreeMap::new();
        self.gestures.iter().all(|gesture| {
            let parts = gesture.kind.parts();
            let is_free = |part| free_from.get(part).is_none_or(|&it| it <= gesture.start);
            let are_free = parts.iter().all(is_free);
            free_from.extend(parts.into_iter().map(|part| (part, gesture.end())));
            are_free
        })
    }

    pub(super) fn without_gestures(&self, indices: Range<usize>) -> Self {
        let mut script = self.clone();
        script.gestures.drain(indices);
        script
    }

    /// What came after these ticks comes sooner, and what was held through them is held less long.
    pub(super) fn without_ticks(&self, cut: Range<u64>) -> Self {
        let moved = |tick: u64| tick - (tick.clamp(cut.start, cut.end) - cut.start);
        let gestures = self.gestures.iter().map(|gesture| {
            let start = moved(gesture.start);
            Gesture::new(start, moved(gesture.end()) - start, gesture.kind.clone())
        });
        Self::new(gestures.collect(), moved(self.ticks).max(1))
    }

    pub(super) fn with_gesture(&self, index: usize, gesture: Gesture) -> Self {
        let mut script = self.clone();
        script.gestures[index] = gesture;
        script
    }

    /// The first tick after this one at which something begins or ends.
    pub(super) fn next_change(&self, after: u64) -> u64 {
        let changes = self.gestures.iter().flat_map(|it| [it.start, it.end()]);
        changes.filter(|&it| it > after).fold(self.ticks, u64::min)
    }
}
