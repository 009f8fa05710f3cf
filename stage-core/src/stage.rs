use std::fmt;

use crate::clock::Clocks;
use crate::collections::scratch::Scratch;
use crate::draw::cache::DrawCache;
use crate::effect::post::Posts;
use crate::hash::nodes::NodeHashes;
use crate::order::tree_order::TreeOrder;
use crate::pointer::pick::Picker;
use crate::pointer::pointers::Pointers;
use crate::tree::data_tables::DataTables;
use crate::tree::nodes::Nodes;
use crate::tree::transform::Transform;
use crate::view::views::Views;

/// A tree of nodes, and the views that show it.
///
/// A clone is a separate tree in which the handles made so far work too. To go back to an earlier moment
/// of the same tree, use a [`snapshot`](Self::snapshot).
#[derive(Clone, Default)]
pub struct Stage {
    pub(crate) nodes: Nodes,
    pub(crate) data: DataTables,
    pub(crate) views: Views,
    pub(crate) posts: Posts,
    pub(crate) clocks: Clocks,
    pub(crate) pointers: Pointers,

    // Each cache is made by its first use, and no result depends on its state. Whoever holds two
    // locks takes them in this order, after that of the names and before that of the journal.
    pub(crate) draw: Scratch<DrawCache>,
    pub(crate) picker: Scratch<Picker>,
    pub(crate) node_hashes: Scratch<NodeHashes>,
    pub(crate) tree_order: Scratch<TreeOrder>,
    /// The rows between a node and one of its ancestors.
    pub(crate) path: Scratch<Vec<usize>>,
    /// The slots and world transforms along such a path.
    pub(crate) path_transforms: Scratch<Vec<(u32, Transform)>>,
}

impl Stage {
    /// An empty tree with one view, which shows the world from (0, 0) at its own scale.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes room for this many more nodes.
    pub fn reserve(&mut self, nodes: usize) {
        // It is only a hint, and an absurd one must not abort the game.
        self.nodes.reserve(nodes.min(1 << 24));
    }

    /// Computes the world transform of every node that changed, and of its descendants.
    ///
    /// Queries are right without it, only slower. Drawing and [`begin_tick`](Self::begin_tick)
    /// call it themselves.
    #[inline]
    pub fn compose(&mut self) {
        if self.nodes.uncomposed {
            self.compose_changes();
        }
    }

    fn compose_changes(&mut self) {
        self.nodes.compose();
        self.tell_caches_of_compose();
    }

    pub(crate) fn tell_caches_of_compose(&mut self) {
        let nodes = &mut self.nodes;
        self.draw.get_mut().note_compose(nodes);
        self.picker.get_mut().note_compose(nodes);
        self.data.note_compose(&nodes.dirty, nodes.len());
        nodes.dirty.clear_since_compose();
    }

    /// Remembers every pose and camera, so that frames can be drawn between this tick and the last.
    ///
    /// Call it before each tick changes anything. The runtime in `stage` does.
    pub fn begin_tick(&mut self) {
        self.compose();
        self.nodes.keep_poses();
        self.keep_time();
        self.views.keep_cameras(&self.nodes);
    }

    /// Moves everything that runs on a clock on by `dt` seconds: frame sequences, then tweens,
    /// then following and shaking cameras.
    ///
    /// A delta that is negative or not finite counts as zero.
    pub fn advance(&mut self, dt: f32) {
        self.advance_with(dt, |_| {});
    }

    /// As [`advance`](Self::advance), with a call between the tweens and the cameras. What it does
    /// sees this tick's tweens, and is seen by this tick's cameras.
    #[doc(hidden)]
    pub fn advance_with(&mut self, dt: f32, between: impl FnOnce(&mut Self)) {
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        self.advance_clocks(dt);
        between(self);
        self.advance_cameras(dt);
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage")
            .field("nodes", &self.node_count())
            .finish_non_exhaustive()
    }
}
