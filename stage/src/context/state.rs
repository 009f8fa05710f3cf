use stage_core::{StateHash, StateHasher};

use crate::{Context, Controller};

/// Replays.
impl Context {
    /// Adds to this tick's state hash, which a replay checks. The trees and [`rng`](Self::rng) are
    /// in it already; add what lives outside them, such as velocities, scores and node data.
    #[track_caller]
    pub fn hash_state(&mut self, value: &(impl StateHash + ?Sized)) {
        if self.drawing.is_none() {
            self.hasher.add(value);
            #[cfg(feature = "snapshots")]
            if let Some(calls) = &mut self.hashed_at {
                calls.push((std::panic::Location::caller(), self.hasher.finish()));
            }
        }
    }

    /// Whether the input comes from a recording. It is for drawing only.
    ///
    /// In a [resumed](crate::App::resume) run, it turns false when the player takes over.
    pub fn is_replaying(&self) -> bool {
        self.settings.replay.is_some() || self.is_fast_forwarding
    }

    /// Recordings of version 1 hold this, so it must never change.
    pub(crate) fn state_hash(&self, game: &impl Controller) -> u64 {
        let mut hasher = self.hasher.clone();
        hasher.add(&(
            &self.rng,
            self.requests.quit,
            self.requests.paused,
            self.requests.time_scale,
        ));
        for tree in game.trees(self) {
            hasher.add(tree);
        }
        hasher.finish()
    }

    pub(crate) fn begin_hooks(&mut self) {
        self.hasher = StateHasher::new();
        self.real_dt_read.set(false);
        #[cfg(feature = "snapshots")]
        self.hashed_at.iter_mut().for_each(Vec::clear);
        #[cfg(all(feature = "snapshots", feature = "sound"))]
        self.audio.set_tick(self.tick.tick);
        self.input.begin_tick_lasting(self.input_seconds());
        if self.is_replaying() {
            self.window.follow_recorded(self.input.events());
        } else {
            self.window.follow(self.input.events());
        }
        self.display.stats ^= self
            .settings
            .stats_key
            .is_some_and(|key| self.input.pressed(key));
    }

    pub(crate) fn end_hooks(&mut self) {
        self.real_dt = std::time::Duration::ZERO;
        self.reload_errors.clear();
        #[cfg(feature = "ui")]
        crate::ui::wiring::answer_requests(self);
    }
}
