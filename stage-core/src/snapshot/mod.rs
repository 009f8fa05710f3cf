//! Saves a tree, and puts it back.

use crate::Stage;

/// All that a [`Stage`] held at one moment, for [`Stage::restore`]. The default is an empty tree.
#[derive(Clone, Debug, Default)]
pub struct StageSnapshot(std::sync::Arc<Stage>);

impl Stage {
    /// Saves the tree as it is now.
    pub fn snapshot(&self) -> StageSnapshot {
        StageSnapshot(self.twin().into())
    }

    /// As [`snapshot`](Self::snapshot), in the memory of an older one.
    pub fn snapshot_into(&self, snapshot: &mut StageSnapshot) {
        *snapshot = self.snapshot();
    }

    /// Makes this the tree that was saved. The same calls then give the same handles.
    pub fn restore(&mut self, snapshot: &StageSnapshot) {
        *self = snapshot.0.twin();
    }

    /// Names the first thing that differs between two trees, with both values.
    #[doc(hidden)]
    pub fn first_difference(&self, other: &Self) -> Option<String> {
        self.nodes().find_map(|node| {
            let [own, theirs] =
                [self, other].map(|stage| stage.node(node).ok().map(|node| node.place()));
            (own != theirs).then(|| format!("{node:?} is {own:?} and {theirs:?}"))
        })
    }

    fn twin(&self) -> Self {
        let mut twin = self.clone();
        twin.nodes.links.tag.0 = self.nodes.links.tag.0;
        twin.views.tag.0 = self.views.tag.0;
        twin.posts.tag.0 = self.posts.tag.0;
        twin
    }
}
