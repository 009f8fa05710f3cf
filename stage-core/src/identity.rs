//! Numbers that tell one tree's handles from another's.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

/// A number that no other call in this process gets. It names things, and never steers a game.
pub(crate) fn unique() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Gives each new handle its generation.
///
/// Every owner starts far from the others, so a foreign handle fails the same check as a stale
/// one, at no further cost.
#[derive(Debug)]
pub(crate) struct Generations(u32);

impl Default for Generations {
    fn default() -> Self {
        // Multiples of the golden ratio stay as far apart as numbers can.
        Self(unique().wrapping_mul(0x9e37_79b9))
    }
}

/// A clone goes its own way, so that later handles of the two owners differ.
impl Clone for Generations {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Generations {
    #[inline]
    pub(crate) fn next(&mut self) -> NonZeroU32 {
        loop {
            self.0 = self.0.wrapping_add(1);
            if let Some(generation) = NonZeroU32::new(self.0) {
                return generation;
            }
        }
    }
}
