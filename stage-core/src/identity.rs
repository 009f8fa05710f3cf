//! Numbers that tell one owner's handles from another's.

use std::num::{NonZeroU16, NonZeroU32};
use std::sync::atomic::{AtomicU16, AtomicU32, Ordering};

/// A number that no other call in this process gets. It names things, and never steers a game.
pub(crate) fn unique() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Marks the handles that one tree gives out, so that a foreign handle fails the same check as a
/// stale one.
///
/// It comes from a process-wide counter. So it must never decide how the handles of one tree sort,
/// hash or print.
#[derive(Debug)]
pub(crate) struct TreeTag(pub(crate) NonZeroU16);

impl Default for TreeTag {
    fn default() -> Self {
        static NEXT: AtomicU16 = AtomicU16::new(1);
        loop {
            if let Some(tag) = NonZeroU16::new(NEXT.fetch_add(1, Ordering::Relaxed)) {
                return Self(tag);
            }
        }
    }
}

/// A clone goes its own way, so that later handles of the two trees differ.
impl Clone for TreeTag {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Gives each new texture its generation.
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
