use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

use crate::identity::TreeTag;

/// A handle to a node. Once the node is removed, or in another tree, it is an error to use.
///
/// How the handles of one tree sort, hash and print depends only on the calls that the tree was
/// given, so they can be the keys of a `BTreeMap` in a game that replays.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId {
    pub(crate) slot: u32,
    /// How many nodes had the slot before in the high half, and the tree's tag in the low half.
    /// No two nodes of one tree share a slot and a count, so the tag never decides their order.
    pub(super) generation: NonZeroU32,
}

impl NodeId {
    #[inline]
    pub(super) fn new(slot: u32, reuses: u16, tree: &TreeTag) -> Self {
        Self {
            slot,
            generation: NonZeroU32::from(tree.0) | u32::from(reuses) << 16,
        }
    }

    #[inline]
    pub(crate) fn reuses(self) -> u16 {
        (self.generation.get() >> 16) as u16
    }

    /// Its slot and how often that was reused, for a state hash. Recordings depend on this number.
    #[doc(hidden)]
    pub fn code(self) -> u64 {
        u64::from(self.slot) << 16 | u64::from(self.reuses())
    }
}

impl Hash for NodeId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.slot, self.reuses()).hash(state);
    }
}

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reuses() {
            0 => write!(f, "node #{}", self.slot),
            reuses => write!(f, "node #{}v{reuses}", self.slot),
        }
    }
}
