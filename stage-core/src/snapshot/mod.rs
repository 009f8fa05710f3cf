//! Saves a tree, and puts it back.

pub(crate) mod difference;

use std::fmt;

use crate::Stage;
use crate::clock::Clocks;
use crate::effect::post::Posts;
use crate::pointer::pointers::Pointers;
use crate::tree::data_tables::DataTables;
use crate::tree::nodes::Nodes;
use crate::view::views::Views;

/// All that a [`Stage`] held at one moment, for rollback, rewinding or undo.
///
/// It holds the nodes with their data, clocks and effects, the views, the pointers, and the poses that
/// frames are interpolated from. It holds no textures. The default is that of an empty tree.
///
/// ```
/// use stage_core::{Place, Stage, Tween, glam::vec2};
///
/// let mut stage = Stage::new();
/// let ship = stage.root_add(Place::default());
/// stage.tween(ship, Tween::pos(vec2(100.0, 0.0), 1.0))?;
/// stage.advance(0.25);
/// let saved = stage.snapshot();
///
/// stage.advance(0.5);
/// let shot = stage.root_add(Place::default());
///
/// stage.restore(&saved);
/// assert_eq!(stage.node(ship)?.pos(), vec2(25.0, 0.0));
/// assert!(!stage.contains(shot));
/// assert_eq!(stage.root_add(Place::default()), shot);
/// # Ok::<(), stage_core::StageError>(())
/// ```
#[derive(Default)]
pub struct StageSnapshot {
    nodes: Nodes,
    data: DataTables,
    views: Views,
    posts: Posts,
    clocks: Clocks,
    pointers: Pointers,
}

/// Makes the state in `$target` that of `$source`, all but for the nodes. Each is a tree or a snapshot.
macro_rules! copy_all_but_nodes {
    ($target:expr, $source:expr) => {
        $target.data.copy_from(&$source.data, &$source.nodes.links);
        $target.views.copy_from(&$source.views);
        $target.posts.copy_from(&$source.posts);
        $target.clocks.copy_from(&$source.clocks);
        $target.pointers.copy_from(&$source.pointers);
    };
}

impl Stage {
    /// Saves the tree as it is now, for [`restore`](Self::restore).
    ///
    /// To save on every tick, use [`snapshot_into`](Self::snapshot_into), which is much quicker.
    pub fn snapshot(&self) -> StageSnapshot {
        let mut snapshot = StageSnapshot::default();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// As [`snapshot`](Self::snapshot), in the memory of an older snapshot of any tree.
    ///
    /// Poses are always copied, and the rest only where it may differ from what `snapshot` holds. Node
    /// data is copied with `clone_from` if it was borrowed mutably since. So a change that is made through
    /// a shared reference, to a `Mutex` or an atomic within the data, is neither saved nor undone.
    pub fn snapshot_into(&self, snapshot: &mut StageSnapshot) {
        // A new field does not compile until it is saved, or listed here as a cache.
        let Self {
            nodes,
            data: _,
            views: _,
            posts: _,
            clocks: _,
            pointers: _,
            // The rest are caches.
            draw: _,
            picker: _,
            node_hashes: _,
            tree_order: _,
            path: _,
            path_transforms: _,
        } = self;
        snapshot.nodes.save_from(nodes);
        copy_all_but_nodes!(snapshot, self);
    }

    /// Makes this the tree that was saved. From then on, the same calls give the same handles.
    ///
    /// The snapshot may be of an earlier moment or a later one, or of another tree. The tree keeps its draw
    /// cache, so a renderer uploads only what looks different from its last frame.
    ///
    /// A handle that was made after the snapshot must not be kept, as another node may be given the same.
    pub fn restore(&mut self, snapshot: &StageSnapshot) {
        self.draw
            .get_mut()
            .chunks
            .note_restore(snapshot.nodes.len());
        copy_all_but_nodes!(self, snapshot);
        self.retime_tweens();
        self.nodes.restore(&snapshot.nodes);
        self.tell_caches_of_compose();
    }
}

impl Clone for StageSnapshot {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.nodes.save_from(&source.nodes);
        copy_all_but_nodes!(self, source);
    }
}

impl fmt::Debug for StageSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StageSnapshot")
            .field("nodes", &self.nodes.links.count())
            .finish_non_exhaustive()
    }
}
