use super::id::NodeId;
use crate::collections::versions::Versions;

/// Values that only some nodes have, packed for iteration.
///
/// The owner removes a node's value with the node, and checks handles before it asks.
#[derive(Clone, Debug)]
pub(crate) struct SideTable<T> {
    /// For each slot, its index in `entries`, or one that is out of range.
    index: Vec<u32>,
    entries: Vec<(NodeId, T)>,
    /// Of `entries`.
    versions: Versions,
}

const ABSENT: u32 = u32::MAX;

impl<T> Default for SideTable<T> {
    fn default() -> Self {
        Self {
            index: Vec::new(),
            entries: Vec::new(),
            versions: Versions::default(),
        }
    }
}

impl<T> SideTable<T> {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn get(&self, slot: u32) -> Option<&T> {
        let index = *self.index.get(slot as usize)?;
        self.entries.get(index as usize).map(|(_, value)| value)
    }

    /// The node whose value stands at `index` in the order of `iter`.
    pub(crate) fn node_at(&self, index: usize) -> Option<NodeId> {
        self.entries.get(index).map(|&(node, _)| node)
    }

    pub(crate) fn value_at(&self, index: usize) -> Option<&T> {
        self.entries.get(index).map(|(_, value)| value)
    }

    pub(crate) fn get_mut(&mut self, slot: u32) -> Option<&mut T> {
        let index = *self.index.get(slot as usize)?;
        self.versions.touch(index as usize);
        self.entries.get_mut(index as usize).map(|(_, value)| value)
    }

    pub(crate) fn insert(&mut self, node: NodeId, value: T) -> Option<T> {
        if let Some(old) = self.get_mut(node.slot) {
            return Some(std::mem::replace(old, value));
        }
        let slot = node.slot as usize;
        if self.index.len() <= slot {
            self.index.resize(slot + 1, ABSENT);
        }
        self.index[slot] = self.entries.len() as u32;
        self.entries.push((node, value));
        None
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: u32) -> Option<T> {
        let index = std::mem::replace(self.index.get_mut(slot as usize)?, ABSENT);
        if index == ABSENT {
            return None;
        }
        let (_, value) = self.entries.swap_remove(index as usize);
        self.versions.touch(index as usize);
        self.versions.touch(self.entries.len());
        if let Some((moved, _)) = self.entries.get(index as usize) {
            self.index[moved.slot as usize] = index;
        }
        Some(value)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (NodeId, &T)> {
        self.entries.iter().map(|(node, value)| (*node, value))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (NodeId, &mut T)> {
        self.versions.touch_all();
        self.entries.iter_mut().map(|(node, value)| (*node, value))
    }

    /// Calls `update` with every value. It returns whether snapshots must copy that value again.
    #[inline]
    pub(crate) fn update(&mut self, mut update: impl FnMut(NodeId, &mut T) -> bool) {
        for (index, (node, value)) in self.entries.iter_mut().enumerate() {
            if update(*node, value) {
                self.versions.touch(index);
            }
        }
    }
}

impl<T: Clone> SideTable<T> {
    /// Becomes the same as `source`, order included, by copying only the entries that may differ.
    ///
    /// `changed` is shown each entry that goes, and each that comes.
    pub(crate) fn copy_from(&mut self, source: &Self, mut changed: impl FnMut(NodeId, &T)) {
        let Self {
            index,
            entries,
            versions,
        } = self;
        index.resize(index.len().max(source.index.len()), ABSENT);
        // The entry's node may have been given another place already.
        let unlink = |index: &mut [u32], node: NodeId, at: usize| {
            if index[node.slot as usize] == at as u32 {
                index[node.slot as usize] = ABSENT;
            }
        };
        for (at, (node, value)) in entries.iter().enumerate().skip(source.len()) {
            changed(*node, value);
            unlink(index, *node, at);
        }
        entries.truncate(source.len());
        versions.follow(&source.versions, source.len(), &mut |run| {
            for (at, (node, value)) in run.clone().zip(&source.entries[run]) {
                if let Some((old_node, old)) = entries.get_mut(at) {
                    changed(*old_node, old);
                    unlink(index, std::mem::replace(old_node, *node), at);
                    old.clone_from(value);
                } else {
                    entries.push((*node, value.clone()));
                }
                index[node.slot as usize] = at as u32;
                changed(*node, value);
            }
        });
    }
}
