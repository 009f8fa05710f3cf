//! Tells which items of two lists are the same without reading them, so that saving or restoring a
//! list copies only the others.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::scratch::Scratch;

/// The item has changed since it was last copied, so it equals no other.
const EDITED: u64 = 0;

/// A number for each item of a list. Items at one index of two lists are equal if their numbers are.
///
/// A number is never given out twice, so this holds across trees, and after time has run backwards.
/// An item with no number counts as edited. A list that was never copied has none, and a clone has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Versions(Scratch<Vec<u64>>);

impl Versions {
    /// Call it whenever an item may change, or is removed.
    #[inline]
    pub(crate) fn touch(&mut self, index: usize) {
        if let Some(version) = self.0.get_mut().get_mut(index) {
            *version = EDITED;
        }
    }

    #[inline]
    pub(crate) fn touch_all(&mut self) {
        self.0.get_mut().clear();
    }

    /// Calls `copy` with each run of the first `len` items that may differ from those of `source`, in
    /// ascending order. It must make them the same.
    pub(crate) fn follow(&mut self, source: &Self, len: usize, copy: &mut dyn FnMut(Range<usize>)) {
        static NEXT: AtomicU64 = AtomicU64::new(EDITED + 1);
        let fresh = NEXT.fetch_add(1, Ordering::Relaxed);
        let (own, theirs) = (self.0.get_mut(), &mut *source.0.lock());
        own.resize(len, EDITED);
        theirs.resize(len, EDITED);
        let differs = |(&own, &theirs): (&u64, &u64)| (own != theirs) | (theirs == EDITED);
        let mut end = 0;
        while let Some(same) = own[end..].iter().zip(&theirs[end..]).position(differs) {
            let start = end + same;
            let rest = own[start..].iter().zip(&theirs[start..]);
            end = start + rest.take_while(|&pair| differs(pair)).count();
            // `copy` can run a game's own `clone`, which may panic half way.
            own[start..end].fill(EDITED);
            copy(start..end);
            for (own, theirs) in own[start..end].iter_mut().zip(&mut theirs[start..end]) {
                *own = if *theirs == EDITED { fresh } else { *theirs };
                *theirs = *own;
            }
        }
    }
}
