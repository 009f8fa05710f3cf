use stage_core::glam::Vec2;
use stage_core::{NodeId, Rect, Stage, StateHash, StateHasher};

/// Gives each line of a node that may touch an area. Both are in the node's own space, and the
/// lines run clockwise round what is solid.
type Lines = fn(&Stage, NodeId, Rect, &mut dyn FnMut([Vec2; 2]));

/// As node data, it has outlines that another crate keeps cast shadows, as an
/// [`Occluder`](crate::Occluder) does. They are asked for each time, so they are never out of date.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct OutlineSource {
    /// Reads the outlines from the node.
    pub lines: Lines,
    /// How many steps up from its node is the one that must be visible for it to cast shadows.
    pub hidden_steps: u8,
    /// A hash of whatever decides the outlines, and is in no other hash.
    pub checksum: u64,
}

impl OutlineSource {
    pub(super) fn is_shown(&self, stage: &Stage, node: NodeId) -> bool {
        let mut upwards = std::iter::successors(Some(node), |&node| stage.parent(node).ok()?);
        let shown = upwards.nth(self.hidden_steps.into());
        shown.is_none_or(|node| stage.world_visible(node) == Ok(true))
    }
}

impl StateHash for OutlineSource {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.hidden_steps, self.checksum));
    }
}
