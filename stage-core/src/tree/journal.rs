//! Lists of the nodes that were edited, for the caches that catch up through `&self`.
//!
//! The dirty flags cannot serve those: only `&mut self` can clear them, and finding one flag reads
//! a bit of every row. Entries are slots, which a compaction leaves alone, and may have been vacated.

use crate::collections::change_set::ChangeSet;

#[derive(Debug, Default)]
pub(crate) struct Journal {
    /// Nodes that may have been edited since the last pick, until the next compose.
    pub(crate) since_pick: ChangeSet,
    /// Nodes whose own part of the state hash may have changed.
    pub(crate) since_hash: ChangeSet,
    /// Nodes that were added or removed, or that moved in the tree order with their subtrees.
    pub(crate) relinked: ChangeSet,
}

impl Journal {
    /// Whether `note_edit` would do anything.
    #[inline]
    pub(crate) fn wants_edits(&self) -> bool {
        self.since_pick.is_listing() | self.since_hash.is_listing()
    }

    #[inline]
    pub(crate) fn note_edit(&mut self, slot: u32) {
        if self.wants_edits() {
            self.list_edit(slot);
        }
    }

    /// Out of line, so that a loop of setters stays small.
    #[cold]
    #[inline(never)]
    fn list_edit(&mut self, slot: u32) {
        self.since_pick.insert(slot);
        self.since_hash.insert(slot);
    }
}
