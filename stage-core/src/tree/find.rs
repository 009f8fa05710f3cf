//! Finding nodes by family and by name.

use super::links::TOP;
use crate::{NodeId, Stage, StageError};

impl Stage {
    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.nodes.links.count()
    }

    /// Whether `node` is alive and in this tree.
    #[inline]
    pub fn contains(&self, node: NodeId) -> bool {
        self.nodes.links.resolve(node).is_ok()
    }

    /// Every node in tree order: a parent, then its children.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.ids(self.nodes.links.descendants(TOP))
    }

    /// The nodes that have no parent, in order.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.ids(self.nodes.links.children(TOP))
    }

    /// A node's parent; `None` for a root.
    pub fn parent(&self, node: NodeId) -> Result<Option<NodeId>, StageError> {
        let links = &self.nodes.links;
        Ok(links.id(links.parent(self.slot(node)?)))
    }

    /// A node's children, in order.
    pub fn children(&self, node: NodeId) -> Result<impl Iterator<Item = NodeId>, StageError> {
        Ok(self.ids(self.nodes.links.children(self.slot(node)?)))
    }

    /// Everything under a node, in tree order.
    pub fn descendants(&self, node: NodeId) -> Result<impl Iterator<Item = NodeId>, StageError> {
        Ok(self.ids(self.nodes.links.descendants(self.slot(node)?)))
    }

    /// Everything above a node, from its parent up.
    pub fn ancestors(&self, node: NodeId) -> Result<impl Iterator<Item = NodeId>, StageError> {
        Ok(self.ids(self.nodes.links.lineage(self.slot(node)?).skip(1)))
    }

    /// How many siblings come before a node.
    pub fn sibling_index(&self, node: NodeId) -> Result<usize, StageError> {
        let slot = self.slot(node)?;
        Ok(self.nodes.siblings.lock().index_of(&self.nodes.links, slot))
    }

    /// The first node in tree order with this name.
    ///
    /// The first call makes an index of the names, so later ones are quick in a tree of any size.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        let (names, links) = (&self.nodes.names, &self.nodes.links);
        let first = names.with_slots(name, |slots| {
            let (mut first, mut others) = (slots.next()?, slots.peekable());
            if others.peek().is_none() {
                return Some(first);
            }
            let mut order = self.tree_order.lock();
            let order = order.refresh(&self.nodes);
            // Where thousands share a name, a walk from the top meets one sooner than they are compared.
            for (other, walked) in others.zip(links.descendants(TOP)) {
                if names.get(walked) == Some(name) {
                    return Some(walked);
                }
                first = std::cmp::min_by_key(first, other, |&slot| order.label(slot));
            }
            Some(first)
        });
        links.id(first?)
    }

    /// The first node under `root` with this name, for parts that share names across copies.
    pub fn find_under(&self, root: NodeId, name: &str) -> Result<Option<NodeId>, StageError> {
        let mut slots = self.nodes.links.descendants(self.slot(root)?);
        let first = slots.find(|&slot| self.nodes.names.get(slot) == Some(name));
        Ok(self.ids(first.into_iter()).next())
    }

    pub(crate) fn slot(&self, node: NodeId) -> Result<u32, StageError> {
        self.nodes.links.resolve(node).map(|_| node.slot)
    }

    fn ids(&self, slots: impl Iterator<Item = u32>) -> impl Iterator<Item = NodeId> {
        slots.filter_map(|slot| self.nodes.links.id(slot))
    }
}
