//! What moves by itself as the stage advances: frame sequences and tweens.

mod additive;
mod difference;
pub(crate) mod ease;
pub(crate) mod error;
pub(crate) mod event;
pub(crate) mod facing;
mod hash;
pub mod manual;
pub(crate) mod playback;
mod property;
pub(crate) mod readers;
mod reuse;
pub(crate) mod sequence;
#[cfg(feature = "serde")]
mod stored_time;
#[cfg(feature = "serde")]
mod stored_tween;
pub(crate) mod time;
mod timeline;
pub(crate) mod tween;
pub(crate) mod tweening;
mod uniform;

use std::sync::Arc;

use crate::{ClockEvent, Stage};

/// So that the first few events of a game do not allocate in an otherwise steady frame.
const USUAL_EVENTS: usize = 32;

/// What a stage's clocks share. The clocks themselves are data of their nodes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clocks {
    /// Shared with readers, so that a game can change the stage while it reads.
    events: Arc<Vec<ClockEvent>>,
    readers: readers::Readers,
    tweens_started: u64,
    /// The sum of all steps. Tweens count from it, so that one which only runs on does not change.
    now: time::Time,
    /// The sum of all deltas, and of those in this tick.
    time: (f64, f32),
    /// See [`Stage::set_checks_version_1`].
    checks_version_1: bool,
    /// The nodes that ended tweens are about to remove. It is kept for its memory.
    doomed: Vec<crate::NodeId>,
}

impl Clocks {
    pub(crate) fn copy_from(&mut self, source: &Self) {
        let Self {
            events,
            readers,
            tweens_started,
            now,
            time,
            checks_version_1,
            doomed: _,
        } = source;
        // If the two shared the list, the next tick would have to allocate another.
        let own = Arc::make_mut(&mut self.events);
        own.clone_from(events);
        own.reserve(USUAL_EVENTS.saturating_sub(events.len()));
        (self.readers, self.checks_version_1) = (readers.clone(), *checks_version_1);
        (self.tweens_started, self.now, self.time) = (*tweens_started, *now, *time);
    }
}

impl Stage {
    /// The seconds that the tree has been [advanced](Self::advance) by. Sway and the `TIME` of
    /// shaders follow it, so they stop while the game is paused, and replay.
    pub fn time(&self) -> f64 {
        self.clocks.time.0
    }

    /// The time a share `back` of the last tick before its end.
    pub(crate) fn time_rewound(&self, back: f32) -> f64 {
        self.time() - f64::from(self.clocks.time.1 * back)
    }

    /// Call it as a tick begins. If that tick does not advance the tree, its time stands still.
    pub(crate) fn keep_time(&mut self) {
        self.clocks.time.1 = 0.0;
    }

    /// What the clocks did in the last [`advance`](Self::advance): sequences first, then tweens,
    /// in an order that depends only on the calls made so far.
    ///
    /// The iterator does not borrow the stage, and reading uses nothing up. While clocks are held,
    /// though, a game's or a scene's hook does not get the events that it read in an earlier tick.
    ///
    /// ```
    /// # use stage_core::{ClockEvent, Place, Stage, Tween};
    /// let mut stage = Stage::new();
    /// let ghost = stage.root_add(Place::default());
    /// let fade = stage.tween(ghost, Tween::alpha(0.0, 0.5))?;
    /// stage.advance(0.5);
    /// for event in stage.clock_events() {
    ///     if event.ends(fade) {
    ///         stage.node_remove(event.node())?;
    ///     }
    /// }
    /// assert_eq!(stage.node_count(), 0);
    /// # Ok::<(), stage_core::StageError>(())
    /// ```
    pub fn clock_events(&self) -> impl ExactSizeIterator<Item = ClockEvent> + use<> {
        let events = Arc::clone(&self.clocks.events);
        let admitted = self.clocks.readers.admit();
        let count = if admitted { events.len() } else { 0 };
        (0..count).map(move |index| events[index].clone())
    }

    /// Makes the tree act as the hashes of a version 1 recording expect: held clocks repeat their
    /// events, and a pooled node keeps its clocks.
    #[doc(hidden)]
    pub fn set_checks_version_1(&mut self, checks: bool) {
        self.clocks.checks_version_1 = checks;
    }

    pub(crate) fn advance_clocks(&mut self, dt: f32) {
        let mut events = std::mem::take(Arc::make_mut(&mut self.clocks.events));
        events.clear();
        self.clocks.readers.reset();
        events.reserve(USUAL_EVENTS);
        self.clocks.time = (self.time() + f64::from(dt), self.clocks.time.1 + dt);
        let step = time::step(dt);
        self.clocks.now = self.clocks.now.wrapping_add(step);
        self.advance_sequences(step, &mut events);
        self.advance_tweens(&mut events);
        self.advance_post_tweens(step);
        *Arc::make_mut(&mut self.clocks.events) = events;
    }
}
