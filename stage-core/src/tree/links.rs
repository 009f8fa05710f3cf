//! The handle table and the family links. A node keeps its slot here for life.

use std::num::NonZeroU32;

use super::id::NodeId;
use crate::StageError;
use crate::identity::TreeTag;

/// The slot that is the parent of every root. In a link to a child or a sibling it means none.
pub(crate) const TOP: u32 = 0;

/// The row of no node.
pub(crate) const NO_ROW: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Slot {
    generation: Option<NonZeroU32>,
    row: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Family {
    parent: u32,
    first_child: u32,
    next: u32,
    /// For a first child, the last one.
    previous: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Links {
    slots: Vec<Slot>,
    families: Vec<Family>,
    /// Vacant slots, each with how many nodes have had it.
    free: Vec<(u32, u16)>,
    /// Slots that have had as many nodes as a handle can count, and stay vacant for good.
    retired: usize,
    tag: TreeTag,
}

const VACANT: Slot = Slot {
    generation: None,
    row: NO_ROW,
};

impl Default for Links {
    fn default() -> Self {
        Self {
            slots: vec![VACANT],
            families: vec![Family::default()],
            free: Vec::new(),
            retired: 0,
            tag: TreeTag::default(),
        }
    }
}

impl Links {
    pub(crate) fn count(&self) -> usize {
        self.slots.len() - 1 - self.free.len() - self.retired
    }

    /// Unlike a clone, this takes the tag too, and so goes on to give out the same handles.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        let Self {
            slots,
            families,
            free,
            retired,
            tag,
        } = source;
        self.slots.clone_from(slots);
        self.families.clone_from(families);
        self.free.clone_from(free);
        (self.retired, self.tag.0) = (*retired, tag.0);
    }

    pub(crate) fn reserve(&mut self, nodes: usize) {
        self.slots.reserve(nodes);
        self.families.reserve(nodes);
    }

    /// One more than the highest slot.
    pub(crate) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub(crate) fn handles(&self) -> Handles<'_> {
        Handles(&self.slots)
    }

    /// The row of a live node.
    #[inline]
    pub(crate) fn resolve(&self, node: NodeId) -> Result<usize, StageError> {
        let Some(row) = self.handles().row(node) else {
            return Err(StageError::StaleNode(node));
        };
        Ok(row)
    }

    /// The slot of a live node, or `TOP` for none.
    #[inline]
    pub(crate) fn resolve_parent(&self, parent: Option<NodeId>) -> Result<u32, StageError> {
        parent.map_or(Ok(TOP), |parent| self.resolve(parent).map(|_| parent.slot))
    }

    /// `None` for `TOP`.
    #[inline]
    pub(crate) fn id(&self, slot: u32) -> Option<NodeId> {
        self.slots[slot as usize]
            .generation
            .map(|generation| NodeId { slot, generation })
    }

    /// `NO_ROW` for `TOP`.
    #[inline]
    pub(crate) fn row(&self, slot: u32) -> u32 {
        self.slots[slot as usize].row
    }

    #[inline]
    pub(crate) fn set_row(&mut self, slot: u32, row: usize) {
        self.slots[slot as usize].row = row as u32;
    }

    #[inline]
    pub(crate) fn parent(&self, slot: u32) -> u32 {
        self.families[slot as usize].parent
    }

    #[inline]
    pub(crate) fn first_child(&self, slot: u32) -> Option<u32> {
        linked(self.families[slot as usize].first_child)
    }

    #[inline]
    pub(crate) fn next_sibling(&self, slot: u32) -> Option<u32> {
        linked(self.families[slot as usize].next)
    }

    #[inline]
    pub(crate) fn previous_sibling(&self, slot: u32) -> Option<u32> {
        (self.first_child(self.parent(slot)) != Some(slot))
            .then(|| self.families[slot as usize].previous)
    }

    /// The node before `slot` in tree order.
    pub(crate) fn previous_in_tree(&self, slot: u32) -> Option<u32> {
        let last_child =
            |&slot: &u32| Some(self.families[self.first_child(slot)? as usize].previous);
        let last_under_sibling =
            std::iter::successors(self.previous_sibling(slot), last_child).last();
        last_under_sibling.or(linked(self.parent(slot)))
    }

    pub(crate) fn children(&self, slot: u32) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(self.first_child(slot), |&child| self.next_sibling(child))
    }

    /// The node itself, and then each ancestor.
    pub(crate) fn lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(linked(slot), |&slot| linked(self.parent(slot)))
    }

    /// Everything under `root`, in tree order.
    pub(crate) fn descendants(&self, root: u32) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(self.first_child(root), move |&slot| {
            self.next_under(root, slot)
        })
    }

    /// The node after `slot` in tree order, without leaving the subtree of `root`.
    #[inline]
    pub(crate) fn next_under(&self, root: u32, slot: u32) -> Option<u32> {
        self.first_child(slot)
            .or_else(|| self.next_past(root, slot))
    }

    /// As `next_under`, passing over the descendants of `slot`.
    #[inline]
    pub(crate) fn next_past(&self, root: u32, mut slot: u32) -> Option<u32> {
        while slot != root {
            if let Some(next) = self.next_sibling(slot) {
                return Some(next);
            }
            slot = self.parent(slot);
        }
        None
    }

    /// A new node with no family yet.
    #[inline]
    pub(crate) fn allocate(&mut self, row: usize) -> NodeId {
        let (slot, reuses) = self.free.pop().unwrap_or_else(|| {
            self.slots.push(VACANT);
            self.families.push(Family::default());
            (self.slots.len() as u32 - 1, 0)
        });
        let node = NodeId::new(slot, reuses, &self.tag);
        self.slots[slot as usize] = Slot {
            generation: Some(node.generation),
            row: row as u32,
        };
        self.families[slot as usize].first_child = TOP;
        node
    }

    /// Ends a handle. Its links stay readable until the next `allocate`, so a walk can go on.
    #[inline]
    pub(crate) fn release(&mut self, slot: u32) {
        match self.id(slot).and_then(|node| node.reuses().checked_add(1)) {
            Some(reuses) => self.free.push((slot, reuses)),
            None => self.retired += 1,
        }
        self.slots[slot as usize] = VACANT;
    }

    /// Makes a detached node a child of `parent`: before `before`, or else the last.
    #[inline]
    pub(crate) fn attach(&mut self, slot: u32, parent: u32, before: Option<u32>) {
        let first = self.first_child(parent);
        let previous = match before.or(first) {
            Some(follower) => std::mem::replace(&mut self.family(follower).previous, slot),
            None => slot,
        };
        if before == first {
            self.family(parent).first_child = slot;
        } else {
            self.family(previous).next = slot;
        }
        let family = self.family(slot);
        (family.parent, family.previous, family.next) = (parent, previous, before.unwrap_or(TOP));
    }

    pub(crate) fn detach(&mut self, slot: u32) {
        let Family {
            parent,
            next,
            previous,
            ..
        } = *self.family(slot);
        let first = self.family(parent).first_child;
        self.family(linked(next).unwrap_or(first)).previous = previous;
        if first == slot {
            self.family(parent).first_child = next;
        } else {
            self.family(previous).next = next;
        }
    }

    #[inline]
    fn family(&mut self, slot: u32) -> &mut Family {
        &mut self.families[slot as usize]
    }
}

/// The handle table alone, which a loop can keep in registers.
#[derive(Clone, Copy)]
pub(crate) struct Handles<'a>(&'a [Slot]);

impl Handles<'_> {
    /// The row of a live node.
    #[inline]
    pub(crate) fn row(self, node: NodeId) -> Option<usize> {
        match self.0.get(node.slot as usize) {
            Some(slot) if slot.generation == Some(node.generation) => Some(slot.row as usize),
            _ => {
                rarely();
                None
            }
        }
    }
}

/// Tells the compiler to lay a branch out of the way.
#[cold]
#[inline]
fn rarely() {}

#[inline]
fn linked(slot: u32) -> Option<u32> {
    (slot != TOP).then_some(slot)
}
