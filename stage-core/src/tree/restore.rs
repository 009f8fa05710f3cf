//! Copies the nodes into a snapshot, and back.
//!
//! A snapshot has the same rows as its tree, but no derived data. To the caches, a restore is one more
//! edit: it flags the rows that differ, as the setters would have.

use super::dirty::DirtyFlags;
use super::links::{Links, TOP};
use super::look::{Flag, Look};
use super::node_mut::Field;
use super::nodes::Nodes;
use super::pose::{Basis, Pivot};
use super::siblings::SiblingIndex;
use crate::collections::bits::Bits;

impl Nodes {
    /// Makes this, the nodes of a snapshot, the same as `source`.
    pub(crate) fn save_from(&mut self, source: &Self) {
        self.copy_from::<false>(source);
    }

    /// Becomes the same as `saved`, and composed. As after `compose`, the caller tells the caches.
    pub(crate) fn restore(&mut self, saved: &Self) {
        let rows = saved.len();
        for flags in self.dirty.all() {
            flags.truncate(rows);
        }
        self.copy_from::<true>(saved);
        let dirty = &mut self.dirty;
        (dirty.pose_changed_since_compose).union_with(&dirty.basis_changed_since_compose);
        self.derive();
    }

    /// With `FLAG`, it also tells the caches what differs.
    fn copy_from<const FLAG: bool>(&mut self, source: &Self) {
        let Self {
            links,
            names,
            slots,
            parents,
            poses,
            previous,
            origins_in_use,
            looks: _,
            effects,
            spans,
            dirty,
            misplaced,
            look_versions: _,
            layout_version,
            // These are caches, or say how far behind the caches are.
            derived: _,
            uncomposed: _,
            compactions: _,
            journal: _,
            siblings: _,
        } = source;

        let mut version = std::mem::take(&mut self.layout_version);
        version.follow(layout_version, 1, &mut |_| {
            if FLAG {
                self.flag_layout(source);
            }
            self.links.copy_from(links);
            self.slots.clone_from(slots);
            self.parents.clone_from(parents);
            self.spans.clone_from(spans);
        });
        self.layout_version = version;
        self.misplaced.clone_from(misplaced);

        if FLAG {
            self.flag_poses(source);
        }
        self.poses.clone_from(poses);
        self.previous.clone_from(previous);
        self.origins_in_use.clone_from(origins_in_use);
        self.dirty.copy_tick_from(dirty);

        self.copy_looks::<FLAG>(source);
        let (journal, dirty) = (self.journal.get_mut(), &mut self.dirty);
        self.names.copy_from(names, |slot| journal.note_edit(slot));
        self.effects.copy_from(effects, |slot, is_group| {
            // The slot may hold another node now, in the same row.
            if FLAG && (slot as usize) < links.slot_count() && links.id(slot).is_some() {
                let row = links.row(slot) as usize;
                dirty.look_changed_since_draw.set(row);
                dirty.inherited_changed_since_compose.set(row);
                if is_group {
                    dirty.order_changed_since_draw.set(row);
                }
            }
        });
    }

    fn copy_looks<const FLAG: bool>(&mut self, source: &Self) {
        let (looks, dirty, journal) = (&mut self.looks, &mut self.dirty, self.journal.get_mut());
        looks.truncate(source.len());
        (self.look_versions).follow(&source.look_versions, source.len(), &mut |rows| {
            for (row, new) in rows.clone().zip(&source.looks[rows]) {
                let Some(old) = looks.get_mut(row) else {
                    looks.push(new.clone());
                    continue;
                };
                if FLAG {
                    flag_look(dirty, row, old, new);
                    journal.note_edit(source.slots[row]);
                }
                old.clone_from(new);
            }
        });
    }

    /// Flags the rows that get another node or another parent, or that change places with a sibling.
    fn flag_layout(&mut self, saved: &Self) {
        // The lists may name slots that are about to vanish.
        let journal = self.journal.get_mut();
        journal.since_pick.insert_everything();
        journal.since_hash.insert_everything();
        journal.relinked.insert_everything();
        *self.siblings.get_mut() = SiblingIndex::default();

        let dirty = &mut self.dirty;
        for (row, (slot, parent)) in saved.slots.iter().zip(&saved.parents).enumerate() {
            if (self.slots.get(row), self.parents.get(row)) != (Some(slot), Some(parent)) {
                dirty.basis_changed_since_compose.set(row);
                dirty.bounds_changed_since_compose.set(row);
                dirty.inherited_changed_since_compose.set(row);
                dirty.look_changed_since_draw.set(row);
                dirty.order_changed_since_draw.set(row);
            }
        }
        let (old, new) = (&self.links, &saved.links);
        let kept = self.slots.iter().zip(&saved.slots);
        let kept = kept.filter_map(|(&old, &new)| (old == new && new != TOP).then_some(new));
        for parent in kept
            .chain([TOP])
            .filter(|&slot| new.first_child(slot).is_some())
        {
            flag_reordered(dirty, old, new, parent);
        }
    }

    /// The slots must be those of `saved` already.
    fn flag_poses(&mut self, saved: &Self) {
        let pivots_differ =
            |a: &Pivot, b: &Pivot| a.pos.differs(&b.pos) | a.origin.differs(&b.origin);
        let bases_differ =
            |a: &Basis, b: &Basis| a.scale.differs(&b.scale) | a.rotation.differs(&b.rotation);
        let (dirty, journal) = (&mut self.dirty, self.journal.get_mut());
        for row in 0..self.poses.pivots.len().min(saved.len()) {
            if bases_differ(&self.poses.bases[row], &saved.poses.bases[row]) {
                dirty.basis_changed_since_compose.set(row);
                journal.note_edit(saved.slots[row]);
            } else if pivots_differ(&self.poses.pivots[row], &saved.poses.pivots[row]) {
                dirty.pose_changed_since_compose.set(row);
                journal.note_edit(saved.slots[row]);
            } else if pivots_differ(&self.previous.pivots[row], &saved.previous.pivots[row])
                || bases_differ(&self.previous.bases[row], &saved.previous.bases[row])
            {
                dirty.pose_changed_since_draw.set(row);
            }
        }
        (dirty.pose_changed_since_draw)
            .union_differences(&dirty.snapped_this_tick, &saved.dirty.snapped_this_tick);
    }
}

impl DirtyFlags {
    /// Takes the flags that describe this tick, as the next compose of `source` would leave them.
    fn copy_tick_from(&mut self, source: &Self) {
        let Self {
            pose_changed_since_compose,
            basis_changed_since_compose,
            pose_changed_this_tick,
            basis_changed_this_tick,
            snapped_this_tick,
            bounds_changed_since_compose: _,
            inherited_changed_since_compose: _,
            pose_changed_since_draw: _,
            look_changed_since_draw: _,
            order_changed_since_draw: _,
        } = source;
        self.basis_changed_this_tick
            .clone_from(basis_changed_this_tick);
        self.basis_changed_this_tick
            .union_with(basis_changed_since_compose);
        self.pose_changed_this_tick
            .clone_from(pose_changed_this_tick);
        self.pose_changed_this_tick
            .union_with(pose_changed_since_compose);
        self.pose_changed_this_tick
            .union_with(basis_changed_since_compose);
        self.snapped_this_tick.clone_from(snapped_this_tick);
    }
}

/// The flags that reach a whole subtree are set only where they must be.
fn flag_look(dirty: &mut DirtyFlags, row: usize, old: &Look, new: &Look) {
    let Look {
        content: _,
        color: _,
        blend: _,
        size,
        alpha,
        layer,
        depth,
        flags,
    } = old;
    let reorders = *layer != new.layer
        || depth.differs(&new.depth)
        || old.has(Flag::YSort) != new.has(Flag::YSort);
    if reorders || old.mesh_class() != new.mesh_class() {
        dirty.order_changed_since_draw.set(row);
    }
    if reorders
        || alpha.differs(&new.alpha)
        || *flags != new.flags
        || (new.has(Flag::Clips) && size.differs(&new.size))
    {
        dirty.inherited_changed_since_compose.set(row);
    }
    dirty.bounds_changed_since_compose.set(row);
    dirty.look_changed_since_draw.set(row);
}

/// Flags enough children of `parent` that the others are in the same order in both trees.
fn flag_reordered(dirty: &mut DirtyFlags, old: &Links, new: &Links, parent: u32) {
    let flagged = &mut dirty.order_changed_since_draw;
    // A child that has changed its row or its parent is flagged already, or is gone.
    let row_if_kept = |slot: u32| {
        let is_known = (slot as usize) < old.slot_count().min(new.slot_count());
        let is_kept =
            is_known && old.row(slot) == new.row(slot) && old.parent(slot) == new.parent(slot);
        is_kept.then(|| new.row(slot) as usize)
    };
    let mut before = old.children(parent).filter_map(row_if_kept);
    let mut next = |flagged: &Bits| before.find(|&row| !flagged.get(row));
    let mut expected = [next(flagged), next(flagged)];
    for row in new.children(parent).filter_map(row_if_kept) {
        match expected {
            [Some(first), second] if first == row => expected = [second, next(flagged)],
            // The first has moved further on.
            [Some(first), Some(second)] if second == row => {
                flagged.set(first);
                expected = [next(flagged), next(flagged)];
            }
            _ => flagged.set(row),
        }
    }
}
