//! The nodes as columns. A parent's row comes before its children's, so one forward pass
//! composes them all.

use glam::Vec2;

use super::derived::{Columns, Derived};
use super::dirty::DirtyFlags;
use super::id::NodeId;
use super::journal::Journal;
use super::links::Links;
use super::look::Look;
use super::names::Names;
use super::pose::{Pose, Poses};
use super::siblings::SiblingIndex;
use super::spans::Spans;
use crate::collections::bits::Bits;
use crate::collections::scratch::Scratch;
use crate::collections::versions::Versions;
use crate::effect::table::EffectTable;

#[derive(Clone, Debug, Default)]
pub(crate) struct Nodes {
    pub(crate) links: Links,
    pub(crate) names: Names,

    /// Whose row it is. A removed node leaves `TOP` here until the rows are compacted.
    pub(crate) slots: Vec<u32>,
    /// The row of the parent, or `NO_ROW`.
    pub(crate) parents: Vec<u32>,
    pub(crate) poses: Poses,
    /// The poses as they were when the tick began.
    pub(crate) previous: Poses,
    /// The rows whose origin is not zero, or once was not. The others are quicker to compose.
    pub(crate) origins_in_use: Bits,
    pub(crate) looks: Vec<Look>,
    pub(crate) effects: EffectTable,
    /// As of the last compose; rows added since have none.
    pub(crate) derived: Derived,
    pub(crate) spans: Spans,
    pub(crate) dirty: DirtyFlags,
    /// Nodes that were put under a parent in a later row.
    pub(crate) misplaced: Vec<NodeId>,

    /// Of `looks`.
    pub(crate) look_versions: Versions,
    /// Has one item, which stands for `links`, `slots`, `parents` and `spans` together.
    pub(crate) layout_version: Versions,

    /// `derived` is behind, in some way.
    pub(crate) uncomposed: bool,
    /// How often the rows were compacted, which gives every node a new one.
    pub(crate) compactions: u64,
    pub(crate) journal: Scratch<Journal>,
    pub(crate) siblings: Scratch<SiblingIndex>,
}

impl Nodes {
    /// The number of rows, those of removed nodes included.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn reserve(&mut self, nodes: usize) {
        self.links.reserve(nodes);
        self.slots.reserve(nodes);
        self.parents.reserve(nodes);
        self.poses.reserve(nodes);
        self.previous.reserve(nodes);
        self.looks.reserve(nodes);
        let underived = self.len() - self.derived.world.len() + nodes;
        self.derived.axes.reserve(underived);
        self.derived.world.reserve(underived);
        self.derived.inherited.reserve(underived);
        self.spans.reserve(underived);
    }

    #[inline]
    pub(crate) fn push_row(&mut self, slot: u32, parent: u32, pose: Pose, look: Look) {
        let row = self.len();
        if row.is_multiple_of(Bits::WORD) {
            self.dirty
                .all()
                .into_iter()
                .for_each(|bits| bits.resize(row + 1));
            self.origins_in_use.resize(row + 1);
        }
        if pose.pivot.origin != Vec2::ZERO {
            self.origins_in_use.set(row);
        }
        self.slots.push(slot);
        self.parents.push(parent);
        self.poses.push(pose);
        self.previous.push(pose);
        self.looks.push(look);
    }

    /// The live node in a row.
    #[inline]
    pub(crate) fn id(&self, row: usize) -> Option<NodeId> {
        self.links.id(self.slots[row])
    }

    #[inline]
    pub(crate) fn columns(&self) -> Columns<'_> {
        Columns {
            slots: &self.slots,
            parents: &self.parents,
            looks: &self.looks,
            effects: &self.effects,
        }
    }

    #[inline]
    pub(crate) fn mark_pose(&mut self, row: usize) {
        self.dirty.pose_changed_since_compose.set(row);
        self.uncomposed = true;
    }

    #[inline]
    pub(crate) fn mark_basis(&mut self, row: usize) {
        self.dirty.basis_changed_since_compose.set(row);
        self.uncomposed = true;
    }

    #[inline]
    pub(crate) fn mark_bounds(&mut self, row: usize) {
        self.dirty.bounds_changed_since_compose.set(row);
        self.uncomposed = true;
    }

    #[inline]
    pub(crate) fn mark_inherited(&mut self, row: usize) {
        self.dirty.inherited_changed_since_compose.set(row);
        self.uncomposed = true;
    }

    #[inline]
    pub(crate) fn mark_order(&mut self, row: usize) {
        self.dirty.order_changed_since_draw.set(row);
    }

    /// Turns interpolation off for a subtree until the next tick.
    pub(crate) fn snap(&mut self, root: u32) {
        let mut next = Some(root);
        while let Some(slot) = next {
            let row = self.links.row(slot) as usize;
            if self.dirty.snapped_this_tick.get(row) {
                next = self.links.next_past(root, slot);
                continue;
            }
            self.dirty.snapped_this_tick.set(row);
            if self.dirty.pose_changed_this_tick.get(row) {
                self.dirty.pose_changed_since_draw.set(row);
            }
            next = self.links.next_under(root, slot);
        }
    }

    /// The pose to draw a share `back` of a tick before its end.
    #[inline(always)]
    pub(crate) fn pose_rewound(&self, row: usize, back: f32) -> Pose {
        if self.dirty.snapped_this_tick.get(row) {
            self.poses.get(row)
        } else {
            self.poses.get(row).rewound(self.previous.get(row), back)
        }
    }
}
