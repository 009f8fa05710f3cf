use std::fmt;

use crate::clock::Clocks;
use crate::draw::cache::DrawCache;
use crate::draw::clip::Convex;
use crate::pointer::pointers::Pointers;
use crate::scratch::Scratch;
use crate::tree::data_tables::DataTables;
use crate::tree::nodes::Nodes;
use crate::tree::survey::Survey;
use crate::view::views::Views;

/// A tree of nodes, and the views that show it.
///
/// A clone is a separate tree in which the handles made so far work too.
#[derive(Clone, Default)]
pub struct Stage {
    pub(crate) nodes: Nodes,
    pub(crate) data: DataTables,
    pub(crate) views: Views,
    pub(crate) clocks: Clocks,
    pub(crate) pointers: Pointers,
    pub(crate) draw: Scratch<DrawCache>,
    pub(crate) survey: Scratch<Survey>,
    /// The rows between a node and its topmost changed ancestor.
    pub(crate) path: Scratch<Vec<usize>>,
    pub(crate) convex: Scratch<Convex>,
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

    /// Moves everything that runs on a clock on by `dt` seconds: frame sequences, then tweens,
    /// then following and shaking cameras.
    ///
    /// A delta that is negative or not finite counts as zero.
    pub fn advance(&mut self, dt: f32) {
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        self.advance_clocks(dt);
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
