//! Keeps parents before their children, and the rows dense. Edits only leave notes for this.

use super::links::{NO_ROW, TOP};
use super::look::Look;
use super::nodes::Nodes;
use super::pose::Pose;

/// Small trees are not worth compacting.
const SLACK: usize = 64;

impl Nodes {
    pub(super) fn settle(&mut self) {
        while let Some(node) = self.misplaced.pop() {
            if self.is_untidy() {
                break;
            }
            if let Ok(row) = self.links.resolve(node)
                && (row + 1..self.len()).contains(&(self.parents[row] as usize))
            {
                self.move_to_end(node.slot);
            }
        }
        if self.is_untidy() {
            self.compact();
        }
        // That is also so after a subtree has moved to the end.
        if self.spans.len() != self.len() {
            self.layout_version.touch_all();
        }
        self.spans.extend(&self.parents);
        self.derived.resize(self.len());
    }

    /// Compacting costs a pass over the tree, so it waits for edits in proportion to the tree.
    fn is_untidy(&self) -> bool {
        let live = self.links.count();
        (self.len() - live).max(self.spans.strays()) > live / 2 + SLACK
    }

    fn move_to_end(&mut self, root: u32) {
        let first = self.len();
        let mut next = Some(root);
        while let Some(slot) = next {
            let vacated = self.links.row(slot) as usize;
            self.parents[vacated] = NO_ROW;
            self.mark_order(vacated);
            self.look_versions.touch(vacated);
            self.push_row(TOP, NO_ROW, Pose::default(), Look::default());
            self.swap_into(slot, self.len() - 1);
            self.dirty
                .basis_changed_since_compose
                .set(self.slots.len() - 1);
            next = self.links.next_under(root, slot);
        }
        self.dirty.pose_changed_since_compose.set(first);
        self.dirty.inherited_changed_since_compose.set(first);
        self.dirty
            .look_changed_since_draw
            .set_all(first..self.slots.len());
        self.mark_order(first);
    }

    /// Puts the rows in tree order, in place.
    fn compact(&mut self) {
        let mut live = 0;
        let mut next = self.links.first_child(TOP);
        while let Some(slot) = next {
            self.swap_into(slot, live);
            live += 1;
            next = self.links.next_under(TOP, slot);
        }
        self.slots.truncate(live);
        self.parents.truncate(live);
        self.poses.truncate(live);
        self.previous.truncate(live);
        self.origins_in_use.truncate(live);
        self.looks.truncate(live);
        self.dirty
            .all()
            .into_iter()
            .for_each(|bits| bits.truncate(live));
        self.dirty.pose_changed_since_compose.fill(live);
        self.dirty.basis_changed_since_compose.fill(live);
        self.dirty.inherited_changed_since_compose.fill(live);
        self.misplaced.clear();
        self.spans.clear();
        self.look_versions.touch_all();
        self.layout_version.touch_all();
        self.compactions += 1;
    }

    /// Moves a node to `row`, and what was there to the node's old row. Its parent is in place.
    #[inline]
    fn swap_into(&mut self, slot: u32, row: usize) {
        let old = self.links.row(slot) as usize;
        if old != row {
            self.slots.swap(old, row);
            self.poses.swap(old, row);
            self.previous.swap(old, row);
            self.origins_in_use.swap(old, row);
            self.looks.swap(old, row);
            self.dirty.pose_changed_this_tick.swap(old, row);
            self.dirty.basis_changed_this_tick.swap(old, row);
            self.dirty.snapped_this_tick.swap(old, row);
            self.links.set_row(slot, row);
            if self.slots[old] != TOP {
                self.links.set_row(self.slots[old], old);
            }
        }
        self.parents[row] = self.links.row(self.links.parent(slot));
    }
}
