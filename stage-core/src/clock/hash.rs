//! The clocks in the fuller state hash, which recordings of version 2 hold.

use super::time::Time;
use super::tweening::Tweens;
use crate::{Playback, Stage, StateHash, StateHasher, Tween};

impl Stage {
    /// Adds each tween and sequence: what it does, and how far it has come.
    pub fn hash_clocks(&self, hasher: &mut StateHasher) {
        self.hash_data(hasher, Playback::hash);
        self.hash_data(hasher, |tweens: &Tweens, hasher| {
            tweens.hash(self.clocks.now, hasher)
        });
    }
}

impl StateHash for Tween {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.removes, self.adds));
        self.parts().iter().for_each(|part| part.hash(hasher));
        (self.uniforms.iter()).for_each(|uniform| _ = hasher.add(uniform.name.as_str()));
    }
}

/// A time in the form that a [`StateHasher`] takes.
pub fn halves(time: Time) -> (u64, u64) {
    ((time >> 64) as u64, time as u64)
}
