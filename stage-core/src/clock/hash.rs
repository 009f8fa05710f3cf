//! The clocks in the fuller state hash, which recordings of version 2 hold.

use super::time::Time;
use super::tweening::Tweens;
use crate::{Playback, Stage, StateHasher};

impl Stage {
    /// Adds each tween and sequence: what it does, and how far it has come.
    pub fn hash_clocks(&self, hasher: &mut StateHasher) {
        self.hash_data(hasher, Playback::hash);
        self.hash_data(hasher, Tweens::hash);
    }
}

pub(super) fn halves(time: Time) -> (u64, u64) {
    ((time >> 64) as u64, time as u64)
}
