use std::ops::Range;

use stage_core::{StateHash, StateHasher};

/// A place between two graphemes.
///
/// One offset can show in two places: at the end of a wrapped line and at the start of the next, or
/// at each side of a change of direction. So a caret also says which neighbour it stands beside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Caret {
    /// In bytes.
    pub(super) at: usize,
    /// Whether it stands beside the grapheme that ends here, and not the one that starts here.
    pub(super) upstream: bool,
}

impl Caret {
    /// Beside the grapheme that starts here.
    pub(super) fn before(at: usize) -> Self {
        Self {
            at,
            upstream: false,
        }
    }

    /// Beside the grapheme that ends here.
    pub(super) fn after(at: usize) -> Self {
        Self { at, upstream: true }
    }
}

/// The text between an anchor, which stays put, and the caret. It is often empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Selection {
    pub(super) anchor: usize,
    pub(super) caret: Caret,
}

impl Selection {
    /// From one offset to another, with the caret beside the selected text.
    pub(super) fn spanning(anchor: usize, at: usize) -> Self {
        let upstream = at >= anchor;
        Self {
            anchor,
            caret: Caret { at, upstream },
        }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.anchor.min(self.caret.at)..self.anchor.max(self.caret.at)
    }

    pub(super) fn is_empty(self) -> bool {
        self.anchor == self.caret.at
    }
}

impl From<Caret> for Selection {
    fn from(caret: Caret) -> Self {
        Self {
            anchor: caret.at,
            caret,
        }
    }
}

impl StateHash for Selection {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.anchor, self.caret.at, self.caret.upstream));
    }
}
