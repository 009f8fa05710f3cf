use std::sync::Arc;

use glam::Vec2;

use super::hash::halves;
use super::sequence::Reel;
use super::time::{self, Ratio, Time};
use crate::snapshot::difference::{Compared, compare, compare_fields};
use crate::{
    ClockEvent, Content, NodeId, NodeMut, Region, Sequences, Stage, StageError, StateHasher,
};

/// Where a node is in the sequence that it plays, and how fast it goes.
#[derive(Debug)]
pub struct Playback {
    reel: Arc<Reel>,
    elapsed: Time,
    step: u128,
    /// The first step whose markers were not reported yet.
    unreported: u128,
    /// Nothing happens before this time.
    due: Time,
    speed: Ratio,
    paused: bool,
    ended: bool,
    /// The game gave the node a size, which frames then leave alone.
    size_chosen: bool,
    /// It was started as its node was made, so it stays when a pool lends the node anew.
    pub(super) built_in: bool,
}

impl Clone for Playback {
    fn clone(&self) -> Self {
        Self {
            reel: Arc::clone(&self.reel),
            ..*self
        }
    }

    /// A snapshot copies every playback on every tick, and counting references would be most of that.
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.reel, &source.reel) {
            self.reel = Arc::clone(&source.reel);
        }
        let Self {
            reel: _,
            elapsed,
            step,
            unreported,
            due,
            speed,
            paused,
            ended,
            size_chosen,
            built_in,
        } = *source;
        (self.elapsed, self.step, self.unreported) = (elapsed, step, unreported);
        (self.due, self.speed, self.paused) = (due, speed, paused);
        (self.ended, self.size_chosen, self.built_in) = (ended, size_chosen, built_in);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    UnlessPlaying,
    Again,
    InPhase,
    /// As far on as the last sequence was, even if that is paused or has ended.
    InPlace,
}

impl Stage {
    /// Shows the sequence `name` on a node, from its first frame.
    ///
    /// If the node has that name on already, it carries on, or stays paused or ended, so a game
    /// can call this every tick. The speed carries over from one sequence to the next.
    ///
    /// The node takes the size of each frame, unless it was given another.
    pub fn play(
        &mut self,
        node: NodeId,
        sequences: &Sequences,
        name: &str,
    ) -> Result<&mut Playback, StageError> {
        self.start_sequence(node, sequences.reel(name)?, Start::UnlessPlaying)
    }

    /// As [`play`](Self::play), but always from the first frame.
    pub fn play_from_start(
        &mut self,
        node: NodeId,
        sequences: &Sequences,
        name: &str,
    ) -> Result<&mut Playback, StageError> {
        self.start_sequence(node, sequences.reel(name)?, Start::Again)
    }

    /// As [`play`](Self::play), but as far into its round as the last sequence was, so that a
    /// walk turns into a run in mid-stride. After a sequence that ended it starts afresh.
    pub fn play_in_phase(
        &mut self,
        node: NodeId,
        sequences: &Sequences,
        name: &str,
    ) -> Result<&mut Playback, StageError> {
        self.start_sequence(node, sequences.reel(name)?, Start::InPhase)
    }

    /// Takes a node's sequence off, and leaves the frame that it shows. False if it had none.
    pub fn stop_playing(&mut self, node: NodeId) -> bool {
        self.data_remove::<Playback>(node).is_some()
    }

    /// The sequence that a node has on. `None` if it has none, or is gone.
    pub fn playback(&self, node: NodeId) -> Option<&Playback> {
        self.data(node)
    }

    /// The sequence that a node has on, to pause or speed up. `None` if it has none, or is gone.
    pub fn playback_mut(&mut self, node: NodeId) -> Option<&mut Playback> {
        self.data_mut(node)
    }

    pub(super) fn start_sequence(
        &mut self,
        node: NodeId,
        reel: &Arc<Reel>,
        start: Start,
    ) -> Result<&mut Playback, StageError> {
        let old = self.playback(node);
        if start == Start::Again || !old.is_some_and(|old| Arc::ptr_eq(&old.reel, reel)) {
            let mut playback = Playback::following(old, reel, start);
            playback.show(&mut self.node_mut(node)?);
            self.data_insert(node, playback)?;
        }
        self.playback_mut(node).ok_or(StageError::StaleNode(node))
    }

    pub(super) fn advance_sequences(&mut self, step: Time, events: &mut Vec<ClockEvent>) {
        self.data_update(|mut node, playback: &mut Playback| {
            playback.advance(step, &mut node, events);
        });
    }
}

impl Playback {
    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(&(
            self.name(),
            self.frame(),
            self.speed(),
            self.paused,
            self.ended,
        ));
        hasher.add(&[self.elapsed, self.reel.round, self.reel.end].map(halves));
    }

    pub(super) fn compare(&self, other: &Self) -> Compared {
        compare("the frame", self.frame(), other.frame())?;
        compare("speed", self.speed(), other.speed())?;
        let times = |it: &Self| [it.elapsed, it.reel.round, it.reel.end];
        let [a, b] = [self, other].map(|it| times(it).map(time::seconds));
        compare("its progress in seconds", a[0], b[0])?;
        compare("its timing", times(self), times(other))?;
        compare_fields!(self, other, Self {
            paused, ended, step, unreported, size_chosen, built_in
        } but { reel, elapsed, speed, due });
        Ok(())
    }

    /// The name of the sequence.
    pub fn name(&self) -> &str {
        &self.reel.name
    }

    /// Whether the sequence is one of this set or its clones, and not just of the same name.
    #[doc(hidden)]
    pub fn is_from(&self, sequences: &Sequences) -> bool {
        sequences.holds(&self.reel)
    }

    /// The frame shown, counted from 0 in the order that the sequence's frames were given.
    pub fn frame(&self) -> usize {
        self.reel.frame(self.step)
    }

    /// The region of the frame that it is on. The game may have shown another since.
    #[doc(hidden)]
    pub fn region(&self) -> &Region {
        self.reel.region(self.step)
    }

    /// The number in its sheet of the frame shown, if the sequence was told.
    #[doc(hidden)]
    pub fn sheet_frame(&self) -> Option<usize> {
        Some((*self.reel.numbers.get(self.frame())?)? as usize)
    }

    /// How far it is through its round, from 0 to 1; 1 once it has ended.
    pub fn phase(&self) -> f32 {
        if self.ended {
            1.0
        } else {
            time::share(self.elapsed % self.reel.round, self.reel.round)
        }
    }

    /// Whether the time of its last frame has run out. A loop's never does.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// How many times faster than its own timing it runs.
    pub fn speed(&self) -> f32 {
        self.speed.to_f32()
    }

    /// Sets its [`speed`](Self::speed). One that is negative or NaN counts as zero.
    pub fn set_speed(&mut self, speed: f32) -> &mut Self {
        self.speed = Ratio::of(speed);
        self
    }

    /// Whether it is held on its frame.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Holds it on its frame, or lets it go on. Starting a sequence also lets it go on.
    pub fn set_paused(&mut self, paused: bool) -> &mut Self {
        self.paused = paused;
        self
    }

    /// Whether it is a loop with no end.
    pub(super) fn is_endless(&self) -> bool {
        self.reel.end == time::NEVER
    }

    /// How long it takes from its start to its end at its speed, or one round if it has no end.
    pub(super) fn length(&self) -> Time {
        let Reel { round, end, .. } = *self.reel;
        (self.speed).stretch(if self.is_endless() { round } else { end })
    }

    /// Goes on by `step`, past any markers. The next `advance` reports the end, if that was reached.
    pub(super) fn skip(&mut self, step: Time, node: &mut NodeMut<'_>) {
        if self.paused || self.ended {
            return;
        }
        self.elapsed = self.elapsed.saturating_add(self.speed.scale(step));
        self.step = self.reel.step_at(self.elapsed);
        (self.due, self.unreported) = (0, self.step.saturating_add(1));
        self.show(node);
    }

    fn following(old: Option<&Self>, reel: &Arc<Reel>, start: Start) -> Self {
        let mut new = Self {
            reel: Arc::clone(reel),
            elapsed: 0,
            step: reel.step_at(0),
            unreported: 0,
            due: 0,
            speed: old.map_or(Ratio::ONE, |old| old.speed),
            paused: false,
            ended: false,
            size_chosen: old.is_some_and(|old| old.size_chosen),
            built_in: false,
        };
        match old {
            // The same name may come from another set, such as a new skin or a reloaded file.
            Some(old)
                if start == Start::InPlace
                    || (start != Start::Again && old.reel.name == reel.name) =>
            {
                new.take_place(old, old.elapsed);
                new.ended = old.ended && new.elapsed >= reel.end;
                new.paused = old.paused;
            }
            Some(old) if start == Start::InPhase && !old.ended => {
                new.take_place(old, old.elapsed % old.reel.round);
            }
            _ => {}
        }
        new
    }

    /// Goes to what `elapsed` is in the rounds of `old`. Markers up to there count as reported.
    fn take_place(&mut self, old: &Self, elapsed: Time) {
        let scaled = elapsed
            .saturating_mul(self.reel.round)
            .div_ceil(old.reel.round);
        self.elapsed = scaled.min(self.reel.end);
        self.step = self.reel.step_at(self.elapsed);
        if old.unreported > 0 {
            self.unreported = self.step.saturating_add(1);
        }
    }

    fn advance(&mut self, step: Time, node: &mut NodeMut<'_>, events: &mut Vec<ClockEvent>) {
        if self.paused || self.ended {
            return;
        }
        self.elapsed = self.elapsed.saturating_add(self.speed.scale(step));
        if self.elapsed < self.due {
            return;
        }
        self.step = self.reel.step_at(self.elapsed);
        self.due = self.reel.until(self.step);
        self.ended = self.elapsed >= self.reel.end;
        self.show(node);
        self.report(node.id(), events);
    }

    /// Reports the steps since the last report, though no more than a round of them.
    fn report(&mut self, node: NodeId, events: &mut Vec<ClockEvent>) {
        let (reel, next) = (&*self.reel, self.step.saturating_add(1));
        let sequence = || reel.name.clone();
        let per_round = reel.steps_per_round();
        for step in self.unreported.max(next.saturating_sub(per_round))..next {
            if step.is_multiple_of(per_round) && (1..reel.steps_in_rounds).contains(&step) {
                events.push(ClockEvent::SequenceLooped {
                    node,
                    sequence: sequence(),
                });
            }
            let frame = reel.frame(step);
            let markers = reel.markers.iter().filter(|(marked, _)| *marked == frame);
            events.extend(markers.map(|(_, name)| ClockEvent::Marker {
                node,
                sequence: sequence(),
                frame,
                name: name.clone(),
            }));
        }
        if self.ended {
            events.push(ClockEvent::SequenceEnded {
                node,
                sequence: sequence(),
            });
        }
        self.unreported = next;
    }

    fn show(&mut self, node: &mut NodeMut<'_>) {
        let natural_size = match node.content() {
            Content::Sprite(shown) => shown.size(),
            _ => Vec2::ZERO,
        };
        self.size_chosen |= node.size() != natural_size;
        let region = self.reel.region(self.step);
        if self.size_chosen {
            node.set_content(region);
        } else {
            node.set_sprite(region);
        }
    }
}
