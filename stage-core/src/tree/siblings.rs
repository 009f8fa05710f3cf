//! Counts along a node's children: the child at an index, and the index of a child.
//!
//! A short walk along the links answers most calls. A longer one lists that parent's children in
//! blocks, and edits keep the list up from then on.

use std::collections::BTreeMap;

use super::links::Links;
use crate::collections::block_list::{BlockList, Blocks};

const LONGEST_WALK: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct SiblingIndex {
    blocks: Blocks,
    /// By the slot of the parent.
    lists: BTreeMap<u32, BlockList>,
}

impl SiblingIndex {
    pub(crate) fn nth_child(&mut self, links: &Links, parent: u32, index: usize) -> Option<u32> {
        if index >= links.count() {
            return None;
        }
        if !self.lists.contains_key(&parent) {
            let walked = links.children(parent).nth(index.min(LONGEST_WALK));
            if index <= LONGEST_WALK || walked.is_none() {
                return walked;
            }
        }
        let (blocks, list) = self.list(links, parent);
        blocks.nth(list, index)
    }

    pub(crate) fn index_of(&mut self, links: &Links, slot: u32) -> usize {
        let parent = links.parent(slot);
        let mut first_few = links.children(parent).take(LONGEST_WALK);
        if !self.lists.contains_key(&parent)
            && let Some(index) = first_few.position(|child| child == slot)
        {
            return index;
        }
        let (blocks, list) = self.list(links, parent);
        blocks.position(list, slot)
    }

    /// Whether no edit needs to be noted.
    #[inline]
    pub(crate) fn is_unused(&self) -> bool {
        self.lists.is_empty()
    }

    /// Call it after the links have changed.
    pub(crate) fn note_attached(&mut self, links: &Links, slot: u32) {
        if let Some(list) = self.lists.get_mut(&links.parent(slot)) {
            self.blocks.admit(links.slot_count());
            self.blocks.insert(list, links.previous_sibling(slot), slot);
        }
    }

    pub(crate) fn note_detached(&mut self, parent: u32, slot: u32) {
        if let Some(list) = self.lists.get_mut(&parent) {
            self.blocks.remove(list, slot);
        }
    }

    pub(crate) fn note_removed(&mut self, parent: u32) {
        if let Some(mut list) = self.lists.remove(&parent) {
            self.blocks.clear(&mut list);
        }
    }

    fn list(&mut self, links: &Links, parent: u32) -> (&Blocks, &BlockList) {
        let list = self.lists.entry(parent).or_insert_with(|| {
            let mut list = BlockList::default();
            self.blocks.admit(links.slot_count());
            (links.children(parent)).for_each(|child| self.blocks.push(&mut list, child));
            list
        });
        (&self.blocks, list)
    }
}
