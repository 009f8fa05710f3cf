//! The names of nodes, and an index of them that the first search makes.

use std::collections::BTreeSet;

use super::id::NodeId;
use super::side_table::SideTable;
use crate::StateHasher;
use crate::collections::scratch::Scratch;

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    of_slot: SideTable<String>,
    /// The hash of each name, with its slot.
    index: Scratch<Option<BTreeSet<(u64, u32)>>>,
}

impl Names {
    pub(crate) fn get(&self, slot: u32) -> Option<&str> {
        self.of_slot.get(slot).map(String::as_str)
    }

    /// An empty name is none.
    pub(crate) fn set(&mut self, node: NodeId, name: String) {
        self.remove(node.slot);
        if name.is_empty() {
            return;
        }
        if let Some(index) = self.index.get_mut() {
            index.insert((hash(&name), node.slot));
        }
        self.of_slot.insert(node, name);
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: u32) {
        if self.of_slot.get(slot).is_some() {
            self.remove_named(slot);
        }
    }

    fn remove_named(&mut self, slot: u32) {
        if let Some((name, index)) = self.of_slot.remove(slot).zip(self.index.get_mut().as_mut()) {
            index.remove(&(hash(&name), slot));
        }
    }

    /// `changed` is told the slot of each node whose name may differ.
    pub(crate) fn copy_from(&mut self, source: &Self, mut changed: impl FnMut(u32)) {
        let Self { of_slot, index } = self;
        of_slot.copy_from(&source.of_slot, |node, name| {
            changed(node.slot);
            match index.get_mut() {
                Some(index) if source.get(node.slot) == Some(name) => {
                    index.insert((hash(name), node.slot));
                }
                Some(index) => _ = index.remove(&(hash(name), node.slot)),
                None => {}
            }
        });
    }

    /// Gives `read` the slots that have this name, in no useful order.
    pub(crate) fn with_slots<R>(
        &self,
        name: &str,
        read: impl FnOnce(&mut dyn Iterator<Item = u32>) -> R,
    ) -> R {
        let mut index = self.index.lock();
        let index = index.get_or_insert_with(|| {
            let mut index = BTreeSet::new();
            index.extend((self.of_slot.iter()).map(|(node, name)| (hash(name), node.slot)));
            index
        });
        let key = hash(name);
        let slots = index
            .range((key, 0)..=(key, u32::MAX))
            .map(|&(_, slot)| slot);
        read(&mut slots.filter(|&slot| self.get(slot) == Some(name)))
    }
}

fn hash(name: &str) -> u64 {
    StateHasher::new().add(name).finish()
}
