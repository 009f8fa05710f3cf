//! The tweens that run on a stage.

use super::time::{NEVER, Time};
use super::timeline;
use crate::{ClockEvent, NodeId, Stage, StageError, Tween};

/// A handle to a tween that was started. No other tween of its stage ever has the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TweenId {
    node: NodeId,
    serial: u64,
}

#[derive(Clone, Debug)]
struct Running {
    id: TweenId,
    elapsed: Time,
    tween: Tween,
}

/// The tweens of one node. Most have one, which then needs no heap.
#[derive(Clone, Debug, Default)]
struct Tweens {
    first: Option<Running>,
    more: Vec<Running>,
}

impl Tweens {
    fn iter(&self) -> impl Iterator<Item = &Running> {
        self.first.iter().chain(&self.more)
    }

    fn retain(&mut self, mut keep: impl FnMut(&mut Running) -> bool) {
        if self.first.as_mut().is_some_and(|first| !keep(first)) {
            self.first = None;
        }
        self.more.retain_mut(keep);
    }

    fn push(&mut self, running: Running) {
        if self.first.is_none() {
            self.first = Some(running);
        } else {
            self.more.reserve_exact(usize::from(self.more.is_empty()));
            self.more.push(running);
        }
    }
}

impl Stage {
    /// Starts a tween on a node, beside those that change its other properties.
    ///
    /// A tween that has yet to finish with one of the same properties is cancelled, with the
    /// whole of its chain, and the new one takes over from the current value.
    pub fn tween(&mut self, node: NodeId, tween: Tween) -> Result<TweenId, StageError> {
        self.slot(node)?;
        let mut changes = tween.parts().iter().filter_map(|part| part.change.as_ref());
        if !changes.all(timeline::Change::is_finite) {
            return Err(StageError::BadTween(node));
        }
        self.clocks.tweens_started += 1;
        let id = TweenId {
            node,
            serial: self.clocks.tweens_started,
        };
        let claimed = timeline::claimed(tween.parts());
        let running = Running {
            id,
            elapsed: 0,
            tween,
        };
        if let Some(tweens) = self.data_mut::<Tweens>(node) {
            tweens.retain(|old| timeline::claimed(old.tween.parts()) & claimed == 0);
            tweens.push(running);
        } else {
            self.data_insert(
                node,
                Tweens {
                    first: Some(running),
                    more: Vec::new(),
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
    fn retain_tweens(&mut self, node: NodeId, keep: impl FnMut(&mut Running) -> bool) {
        if let Some(tweens) = self.data_mut::<Tweens>(node) {
            tweens.retain(keep);
            if tweens.first.is_none() && tweens.more.capacity() == 0 {
                self.data_remove::<Tweens>(node);
            }
        }
    }

    pub(super) fn advance_tweens(&mut self, step: Time, events: &mut Vec<ClockEvent>) {
        let (earlier, mut doomed) = (events.len(), std::mem::take(&mut self.clocks.doomed));
        self.data_update(|mut node, tweens: &mut Tweens| {
            tweens.retain(|Running { id, elapsed, tween }| {
                *elapsed = elapsed.saturating_add(step).min(NEVER - 1);
                timeline::show(tween.parts_mut(), *elapsed, &mut node);
                let ended = *elapsed >= tween.end();
                if ended {
                    events.push(ClockEvent::TweenEnded {
                        node: id.node,
                        tween: *id,
                    });
                    doomed.extend(tween.removes.then_some(id.node));
                }
                !ended
            });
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
