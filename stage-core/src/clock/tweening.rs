//! The tweens that run on a stage.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use glam::Vec3;

use super::additive::{self, Subject, Sum};
use super::hash::halves;
use super::time::Time;
use super::timeline;
use crate::{ClockEvent, NodeId, NodeMut, Stage, StageError, StateHasher, Tween};

/// A handle to a tween that was started. No other tween of its stage ever has the same.
///
/// The handles of a stage sort, hash and print in a way that depends only on the calls made to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TweenId {
    node: NodeId,
    serial: u64,
}

// A node's generation differs from tree to tree, so it only breaks ties between trees.
impl Ord for TweenId {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |id: &Self| (id.node.slot, id.serial, id.node);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for TweenId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for TweenId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial.hash(state);
    }
}

impl fmt::Debug for TweenId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tween #{} of node #{}", self.serial, self.node.slot)
    }
}

/// A snapshot does not copy a tween again just because time has passed. What follows from the time alone
/// is out of date there, and [`Stage::retime_tweens`] works it out after a restore.
#[derive(Debug)]
pub(super) struct Running {
    pub(super) id: TweenId,
    /// The time of the tree's clocks when it was started.
    started: Time,
    /// The tree has advanced since then, if only by nothing.
    has_run: bool,
    pub(super) tween: Tween,
    /// What it has added to the node's position and angle so far. Zero unless it is additive.
    offset: Vec3,
    /// It was started as its node was made, so it stays when a pool lends the node anew.
    pub(super) built_in: bool,
}

crate::clone_by_field!(Running {
    id,
    started,
    has_run,
    tween,
    offset,
    built_in
});

impl Running {
    pub(super) fn elapsed(&self, now: Time) -> Time {
        now.wrapping_sub(self.started)
    }
}

/// The tweens of one node. Most have one, which then needs no heap.
#[derive(Debug, Default)]
pub(super) struct Tweens {
    first: Option<Running>,
    more: Vec<Running>,
    /// The node has run two at once, so it stays in the table to keep the memory of `more`. The
    /// table's order is that of the events, and so must not follow a capacity, which a clone loses.
    stays: bool,
    /// The node's position and angle without the offsets, when an additive tween last ran.
    base: Vec3,
}

crate::clone_by_field!(Tweens {
    first,
    more,
    stays,
    base
});

impl Tweens {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Running> {
        self.first.iter().chain(&self.more)
    }

    pub(super) fn hash(&self, now: Time, hasher: &mut StateHasher) {
        for running in self.iter() {
            hasher.add(&(halves(running.elapsed(now)), &running.tween));
        }
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &mut Running> {
        self.first.iter_mut().chain(&mut self.more)
    }

    fn retain(&mut self, mut keep: impl FnMut(&mut Running) -> bool) {
        let mut left_behind = Vec3::ZERO;
        let mut keep = |running: &mut Running| {
            let kept = keep(running);
            if !kept {
                left_behind += running.offset;
            }
            kept
        };
        self.first.take_if(|first| !keep(first));
        self.more.retain_mut(keep);

        // What an additive tween added stays, so ordinary ones under way must not take it back.
        if left_behind != Vec3::ZERO {
            self.iter_mut()
                .filter(|running| !running.tween.adds)
                .flat_map(|running| running.tween.changes_mut())
                .filter(|change| change.has_begun())
                .for_each(|change| change.shift(left_behind));
        }
    }

    fn push(&mut self, running: Running) {
        if self.first.is_none() {
            self.first = Some(running);
        } else {
            self.more.reserve_exact(usize::from(self.more.is_empty()));
            self.more.push(running);
            self.stays = true;
        }
    }

    fn offset(&self) -> Vec3 {
        self.iter().map(|running| running.offset).sum()
    }

    /// Returns whether anything changed that does not follow from the time alone.
    fn advance(&mut self, now: Time, node: &mut NodeMut<'_>) -> bool {
        let adds = self.iter().any(|running| running.tween.adds);
        let before = adds.then(|| Sum::split(additive::pose_of(node), self.base, self.offset()));
        let mut base = before.map(|sum| sum.base);
        let mut has_changed = adds;
        for running in self.iter_mut() {
            has_changed |= !std::mem::replace(&mut running.has_run, true);
            let elapsed = running.elapsed(now);
            let term = if running.tween.adds {
                Some(&mut running.offset)
            } else {
                base.as_mut()
            };
            let subject = Subject { node, term };
            has_changed |= timeline::show(running.tween.parts_mut(), elapsed, subject);
            running.tween.show_uniforms(node);
        }
        if let Some((before, base)) = before.zip(base) {
            self.base = base;
            let offset = self.offset();
            Sum { base, offset }.write(before, node);
        }
        has_changed
    }
}

impl Stage {
    /// Starts a tween on a node, beside those that change its other properties.
    ///
    /// A tween that has yet to finish with one of the same properties is cancelled, with the
    /// whole of its chain, and the new one takes over from the current value. To move or turn a
    /// node with several at once, make them [`additive`](Tween::additive).
    pub fn tween(&mut self, node: NodeId, mut tween: Tween) -> Result<TweenId, StageError> {
        self.slot(node)?;
        if tween.adds {
            // It plays on an offset that starts at zero, so its targets become offsets too.
            let start = additive::pose_of(&self.node_mut(node)?);
            tween.changes_mut().for_each(|change| change.shift(-start));
        }
        let mut changes = tween.parts().iter().filter_map(|part| part.change.as_ref());
        if !changes.all(timeline::Change::is_finite) {
            return Err(StageError::BadTween(node));
        }
        for uniform in &tween.uniforms {
            uniform.check(&self.node_mut(node)?)?;
        }
        self.clocks.tweens_started += 1;
        let id = TweenId {
            node,
            serial: self.clocks.tweens_started,
        };
        let running = Running {
            id,
            started: self.clocks.now,
            has_run: false,
            tween,
            offset: Vec3::ZERO,
            built_in: false,
        };
        if let Some(tweens) = self.data_mut::<Tweens>(node) {
            tweens.retain(|old| !old.tween.clashes_with(&running.tween));
            tweens.push(running);
        } else {
            self.data_insert(
                node,
                Tweens {
                    first: Some(running),
                    ..Tweens::default()
                },
            )?;
        }
        Ok(id)
    }

    /// Whether a tween has yet to end, and was neither cancelled nor replaced.
    pub fn tween_is_running(&self, tween: TweenId) -> bool {
        let tweens = self.data::<Tweens>(tween.node);
        tweens.is_some_and(|tweens| tweens.iter().any(|running| running.id == tween))
    }

    /// Whether any tween runs on a node.
    pub fn is_tweening(&self, node: NodeId) -> bool {
        self.data::<Tweens>(node)
            .is_some_and(|tweens| tweens.iter().next().is_some())
    }

    /// Stops a tween where it is, with no event. False if it was not running.
    pub fn tween_cancel(&mut self, tween: TweenId) -> bool {
        let was_running = self.tween_is_running(tween);
        self.retain_tweens(tween.node, |running| running.id != tween);
        was_running
    }

    /// Stops every tween of a node where it is, with no event.
    pub fn tween_cancel_all(&mut self, node: NodeId) {
        self.retain_tweens(node, |_| false);
    }

    /// A node left with no tween leaves the table, unless it holds memory that it may need again.
    pub(super) fn retain_tweens(&mut self, node: NodeId, keep: impl FnMut(&mut Running) -> bool) {
        if let Some(tweens) = self.data_mut::<Tweens>(node) {
            tweens.retain(keep);
            if tweens.first.is_none() && !tweens.stays {
                self.data_remove::<Tweens>(node);
            }
        }
    }

    /// Call it after a restore, before anything reads a tween.
    pub(crate) fn retime_tweens(&mut self) {
        let (now, Some(table)) = (self.clocks.now, self.data.values_mut::<Tweens>()) else {
            return;
        };
        table.update(|_, tweens| {
            for running in tweens.iter_mut().filter(|running| running.has_run) {
                let elapsed = running.elapsed(now);
                timeline::pass_unseen(running.tween.parts_mut(), elapsed);
            }
            false
        });
    }

    pub(super) fn advance_tweens(&mut self, events: &mut Vec<ClockEvent>) {
        let (now, Some(table)) = (self.clocks.now, self.data.values_mut::<Tweens>()) else {
            return;
        };
        let (earlier, mut doomed) = (events.len(), std::mem::take(&mut self.clocks.doomed));
        table.update(|node, tweens| {
            let Ok(mut node) = self.nodes.edit(node) else {
                return false;
            };
            let mut has_changed = tweens.advance(now, &mut node);
            let has_ended = |running: &Running| running.elapsed(now) >= running.tween.end();
            if tweens.iter().any(has_ended) {
                has_changed = true;
                tweens.retain(|running| {
                    let (ended, id) = (has_ended(running), running.id);
                    if ended {
                        events.push(ClockEvent::TweenEnded {
                            node: id.node,
                            tween: id,
                        });
                        doomed.extend(running.tween.removes.then_some(id.node));
                    }
                    !ended
                });
            }
            has_changed
        });
        for event in &events[earlier..] {
            self.retain_tweens(event.node(), |_| true);
        }
        for node in doomed.drain(..) {
            // It may have gone already, with its parent.
            self.node_remove(node).ok();
        }
        self.clocks.doomed = doomed;
    }
}
