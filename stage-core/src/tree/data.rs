//! Values of any type that live and die with a node.

use super::side_table::SideTable;
use crate::{NodeData, NodeId, NodeMut, Stage, StageError};

impl Stage {
    /// Gives a node a value, and returns the one of that type that it had.
    ///
    /// A node holds one value of each type, until it is removed. Labels and particle emitters are
    /// kept this way.
    ///
    /// ```
    /// # use stage_core::{Place, Stage};
    /// #[derive(Clone)]
    /// struct Spin(f32);
    ///
    /// let mut stage = Stage::new();
    /// let wheel = stage.root_add(Place::default());
    /// stage.data_insert(wheel, Spin(0.5))?;
    /// stage.data_update(|mut node, spin: &mut Spin| {
    ///     node.turn_by(spin.0);
    /// });
    /// assert_eq!(stage.node(wheel)?.rotation(), 0.5);
    /// # Ok::<(), stage_core::StageError>(())
    /// ```
    pub fn data_insert<T: NodeData>(
        &mut self,
        node: NodeId,
        value: T,
    ) -> Result<Option<T>, StageError> {
        let row = self.nodes.links.resolve(node)?;
        self.data.add_table::<T>();
        Ok(self.data.table_mut().and_then(|table| {
            table.watches.note_row(row);
            table.values.insert(node, value)
        }))
    }

    /// Takes a node's value away. `None` if it has none, or is gone.
    pub fn data_remove<T: NodeData>(&mut self, node: NodeId) -> Option<T> {
        let slot = self.slot(node).ok()?;
        self.data.table_mut()?.values.remove(slot)
    }

    /// A node's value. `None` if it has none, or is gone.
    pub fn data<T: NodeData>(&self, node: NodeId) -> Option<&T> {
        self.data.values()?.get(self.slot(node).ok()?)
    }

    /// A node's value, to change. `None` if it has none, or is gone.
    pub fn data_mut<T: NodeData>(&mut self, node: NodeId) -> Option<&mut T> {
        let row = self.nodes.links.resolve(node).ok()?;
        self.data.table_mut()?.edit(node.slot, row)
    }

    /// Calls `edit` with a node and its value together. `None` if it has none, or is gone.
    #[doc(hidden)]
    pub fn data_edit<T: NodeData, R>(
        &mut self,
        node: NodeId,
        edit: impl FnOnce(NodeMut<'_>, &mut T) -> R,
    ) -> Option<R> {
        let row = self.nodes.links.resolve(node).ok()?;
        let value = self.data.table_mut()?.edit(node.slot, row)?;
        Some(edit(self.nodes.edit(node).ok()?, value))
    }

    /// How many nodes have a value of a type.
    #[doc(hidden)]
    pub fn data_count<T: NodeData>(&self) -> usize {
        self.data.values::<T>().map_or(0, SideTable::len)
    }

    /// Every value of a type, with its node. The order depends only on the calls made so far.
    pub fn data_iter<T: NodeData>(&self) -> impl Iterator<Item = (NodeId, &T)> {
        self.data.values().into_iter().flat_map(SideTable::iter)
    }

    /// Calls `update` with every value of a type and its node, in the order of
    /// [`data_iter`](Self::data_iter).
    pub fn data_update<T: NodeData>(&mut self, mut update: impl FnMut(NodeMut<'_>, &mut T)) {
        let Some(values) = self.data.values_mut() else {
            return;
        };
        for (node, value) in values.iter_mut() {
            if let Ok(node) = self.nodes.edit(node) {
                update(node, value);
            }
        }
    }

    /// Calls `visit` with the whole stage for each node that has a `T`, and allocates nothing.
    ///
    /// `visit` must neither add nor remove a `T`.
    #[doc(hidden)]
    pub fn data_each<T: NodeData>(&mut self, mut visit: impl FnMut(&mut Self, NodeId)) {
        let mut index = 0;
        while let Some(node) = (self.data.values::<T>()).and_then(|values| values.node_at(index)) {
            visit(self, node);
            index += 1;
        }
    }
}
