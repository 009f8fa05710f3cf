//! The nodes in tree order, so that two can be compared with no walk between them.

use crate::collections::block_list::{Block, BlockList, Blocks};
use crate::tree::links::{Links, TOP};
use crate::tree::nodes::Nodes;

/// Moving one node in the list costs about as much as listing this many afresh.
const EDIT_COST: usize = 16;

/// The slots of the live nodes, as of the last `refresh`.
#[derive(Debug, Default)]
pub(crate) struct TreeOrder {
    blocks: Blocks,
    list: BlockList,
}

impl TreeOrder {
    /// A number that rises along the tree order, until the next `refresh`.
    #[inline]
    pub(crate) fn label(&self, slot: u32) -> u32 {
        self.blocks.label(slot)
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.blocks.blocks(&self.list)
    }

    pub(crate) fn block_of(&self, slot: u32) -> usize {
        self.blocks.block_of(slot)
    }

    /// Catches up with the tree, at a cost that follows how many nodes were added, moved or removed.
    pub(crate) fn refresh(&mut self, nodes: &Nodes) -> &Self {
        let (links, relinked) = (&nodes.links, &mut nodes.journal.lock().relinked);
        self.blocks.admit(links.slot_count());
        match relinked.list() {
            Some([]) => return self,
            Some(slots) if self.take_out(links, slots) => self.put_back(links, slots),
            _ => {
                self.blocks.clear(&mut self.list);
                self.blocks.reserve(links.count());
                (links.descendants(TOP)).for_each(|slot| self.blocks.push(&mut self.list, slot));
            }
        }
        relinked.restart(links.slot_count(), EDIT_COST);
        self
    }

    /// Removes these slots with their subtrees. Returns false, unfinished, if those are too many.
    fn take_out(&mut self, links: &Links, slots: &[u32]) -> bool {
        let mut budget = links.count() / EDIT_COST + slots.len();
        for &root in slots {
            let mut next = Some(root);
            while let Some(slot) = next {
                // Whatever is listed under an unlisted node was put there, and is among `slots`.
                if !self.blocks.contains(slot) {
                    next = links.next_past(root, slot);
                    continue;
                }
                let Some(rest) = budget.checked_sub(1) else {
                    return false;
                };
                budget = rest;
                self.blocks.remove(&mut self.list, slot);
                next = links.id(slot).and_then(|_| links.next_under(root, slot));
            }
        }
        true
    }

    /// Each run of unlisted nodes starts with one of `slots`, as the others follow their parents.
    fn put_back(&mut self, links: &Links, slots: &[u32]) {
        for &first in slots {
            if links.id(first).is_none() || self.blocks.contains(first) {
                continue;
            }
            let (mut previous, mut next) = (links.previous_in_tree(first), Some(first));
            if previous.is_some_and(|previous| !self.blocks.contains(previous)) {
                continue;
            }
            while let Some(slot) = next.filter(|&slot| !self.blocks.contains(slot)) {
                self.blocks.insert(&mut self.list, previous, slot);
                (previous, next) = (next, links.next_under(TOP, slot));
            }
        }
    }
}
