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
        let (links, slot) = (&self.nodes.links, self.slot(node)?);
        Ok(links
            .children(links.parent(slot))
            .take_while(|&sibling| sibling != slot)
            .count())
    }

    /// The first node in tree order with this name.
    ///
    /// It searches all the names, so keep the handle rather than ask on every tick.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        let mut named = self.nodes.names.iter().filter(|(_, known)| *known == name);
        match (named.next(), named.next()) {
            (Some(_), Some(_)) => self.first_named(TOP, name),
            (only, _) => only.map(|(node, _)| node),
        }
    }

    /// The first node under `root` with this name, for parts that share names across copies.
    pub fn find_under(&self, root: NodeId, name: &str) -> Result<Option<NodeId>, StageError> {
        Ok(self.first_named(self.slot(root)?, name))
    }

    fn first_named(&self, root: u32, name: &str) -> Option<NodeId> {
        let has_name = |&slot: &u32| {
            self.nodes
                .names
                .get(slot)
                .is_some_and(|known| known == name)
        };
        self.ids(self.nodes.links.descendants(root).filter(has_name))
            .next()
    }

    pub(crate) fn slot(&self, node: NodeId) -> Result<u32, StageError> {
        self.nodes.links.resolve(node).map(|_| node.slot)
    }

    fn ids(&self, slots: impl Iterator<Item = u32>) -> impl Iterator<Item = NodeId> {
        slots.filter_map(|slot| self.nodes.links.id(slot))
    }
}
