//! Tweens and sequences on a clock that is not the tree's. This is for `stage-script`.
//!
//! The caller keeps the time, and the parts of each tween that it has started. A [`Tween`] itself
//! never changes, so any number of runs can share one.

use glam::{Vec2, Vec4};

use super::additive::Subject;
use super::timeline::{self, Change, Plays};
use crate::{NodeData, NodeId, NodeMut, Playback, Stage, StageError, Tween};

pub use super::hash::halves;
#[cfg(feature = "serde")]
pub use super::stored_time::StoredTime;
pub use super::time::{NEVER, Time, duration, step};
pub use super::timeline::Part;

/// A tween, with the calls that play it by hand.
#[derive(Clone, Copy, Debug)]
pub struct ManualTween<'a>(pub &'a Tween);

impl<'a> ManualTween<'a> {
    /// What a run of it starts as a copy of.
    pub fn parts(self) -> &'a [Part] {
        self.0.parts()
    }

    /// [`NEVER`] if it repeats for ever.
    pub fn length(self) -> Time {
        self.0.end()
    }

    /// Whether it was made [`additive`](Tween::additive). Such a tween cannot be played by hand.
    pub fn is_additive(self) -> bool {
        self.0.adds
    }

    /// Whether its node is to be removed when it ends.
    pub fn removes_node(self) -> bool {
        self.0.removes
    }

    /// Whether every target is finite.
    pub fn is_finite(self) -> bool {
        changes(self.parts()).all(Change::is_finite)
    }

    /// Whether the node has the uniforms that it changes.
    pub fn check(self, node: &NodeMut<'_>) -> Result<(), StageError> {
        (self.0.uniforms.iter()).try_for_each(|uniform| uniform.check(node))
    }

    /// Gives `node` the uniforms that `run` has, after a call to [`show`].
    pub fn show_uniforms(self, run: &mut [Part], node: &mut NodeMut<'_>) {
        timeline::show_uniforms(run, &self.0.uniforms, node);
    }
}

/// The only part of a move at one speed.
pub fn move_part(to: Vec2, length: Time) -> Part {
    Part::new(length, Tween::pos(to, 0.0).parts()[0].change)
}

/// Gives `node` the properties that `run` has after `elapsed`. With no node, only the time passes.
pub fn show(run: &mut [Part], elapsed: Time, node: Option<&mut NodeMut<'_>>) {
    match node {
        Some(node) => _ = timeline::show(run, elapsed, Subject { node, term: None }),
        None => timeline::pass_unseen(run, elapsed),
    }
}

/// The first time after `elapsed` at which a link of the chain starts or ends, or [`NEVER`]. What
/// repeats counts as one link.
pub fn next_link(run: &[Part], elapsed: Time) -> Time {
    let mut next = NEVER;
    for (index, part) in run.iter().enumerate() {
        let group = &run[index + part.group];
        let offset = match part.group {
            0 => 0,
            _ if group.group == 0 && group.plays == Plays::Once && !group.yoyo => group.start,
            _ => continue,
        };
        for time in [part.start, part.end()].map(|time| time.saturating_add(offset)) {
            if time > elapsed {
                next = next.min(time);
            }
        }
    }
    next
}

/// For each change, the value that it started from, once it has. With the time, that is all that a
/// run has to remember.
pub fn start_values(run: &[Part]) -> impl Iterator<Item = Option<[f32; 4]>> {
    changes(run).map(|change| change.from.map(Vec4::into))
}

/// Gives a fresh `run` the [`start_values`] and the time of an earlier one.
pub fn resume(run: &mut [Part], start_values: &[Option<[f32; 4]>], elapsed: Time) {
    let changes = run.iter_mut().filter_map(|part| part.change.as_mut());
    for (change, from) in changes.zip(start_values) {
        change.from = from.map(Vec4::from);
    }
    timeline::pass_unseen(run, elapsed);
}

fn changes(parts: &[Part]) -> impl Iterator<Item = &Change> {
    parts.iter().filter_map(|part| part.change.as_ref())
}

/// Whether a sequence is a loop with no end.
pub fn is_endless(playback: &Playback) -> bool {
    playback.is_endless()
}

/// How long a sequence takes at its speed, or one round of it if it has no end.
pub fn sequence_length(playback: &Playback) -> Time {
    playback.length()
}

/// Moves a node's sequence on, with no event for the markers on the way.
pub fn skip_sequence(stage: &mut Stage, node: NodeId, time: Time) {
    stage.data_edit(node, |mut node, playback: &mut Playback| {
        playback.skip(time, &mut node);
    });
}

/// The node at `index` in the order of [`Stage::data_iter`].
pub fn node_with_data<T: NodeData>(stage: &Stage, index: usize) -> Option<NodeId> {
    stage.data.values::<T>()?.node_at(index)
}
