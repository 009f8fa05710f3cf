//! Marks, and the pool that their memory returns to.

use std::fmt;
use std::sync::Arc;

use super::Timeline;

/// How many timelines are kept when no mark is left, for a game that takes a few on every tick.
const IDLE_SPARES: usize = 16;

/// A mixer's voices and buses at one moment, for [`Mixer::roll_back`](crate::Mixer::roll_back).
/// Clones share their data.
#[derive(Clone)]
pub struct MixerMark {
    pub(super) timeline: Arc<Timeline>,
    pool: Arc<()>,
}

impl fmt::Debug for MixerMark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MixerMark")
            .field("tick", &self.timeline.tick)
            .finish_non_exhaustive()
    }
}

#[derive(Default)]
pub(super) struct Pool {
    /// Each mark has a clone, which counts the marks and tells them from another mixer's.
    token: Arc<()>,
    lent: Vec<Arc<Timeline>>,
    spare: Vec<Arc<Timeline>>,
    /// The length of `lent` at which it is next searched for dropped marks.
    sweep_at: usize,
}

impl Pool {
    pub(super) fn has_marks(&self) -> bool {
        Arc::strong_count(&self.token) > 1
    }

    pub(super) fn owns(&self, mark: &MixerMark) -> bool {
        Arc::ptr_eq(&self.token, &mark.pool)
    }

    pub(super) fn mark(&mut self, source: &Timeline) -> MixerMark {
        let mut timeline = self.spare.pop().unwrap_or_default();
        Arc::make_mut(&mut timeline).copy(source);
        self.lent.push(timeline.clone());
        let pool = self.token.clone();
        MixerMark { timeline, pool }
    }

    /// Now and then, takes back the dropped marks and gives the tick of the oldest that is left.
    /// The more marks there are the rarer that is, so a long history costs no more for each tick.
    pub(super) fn sweep(&mut self) -> Option<u64> {
        if self.lent.len() < self.sweep_at {
            return None;
        }
        self.take_back();
        let ticks = self.lent.iter().map(|timeline| timeline.tick);
        Some(ticks.min().unwrap_or(u64::MAX))
    }

    /// Frees what a history that has ended was using.
    pub(super) fn shrink(&mut self) {
        self.take_back();
        self.spare.truncate(IDLE_SPARES);
        self.spare.shrink_to(IDLE_SPARES);
        self.lent.shrink_to(IDLE_SPARES);
    }

    fn take_back(&mut self) {
        // Clearing lets go of the sounds.
        let is_dropped = |timeline: &mut Arc<Timeline>| {
            (Arc::get_mut(timeline).map(|timeline| timeline.records.clear())).is_some()
        };
        self.spare.extend(self.lent.extract_if(.., is_dropped));
        self.sweep_at = self.lent.len() + self.lent.len() / 16 + 1;
    }
}
