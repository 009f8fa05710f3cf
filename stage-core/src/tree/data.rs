//! Values of any type that live and die with a node.

use std::any::Any;
use std::fmt;

use super::side_table::SideTable;
use crate::{NodeId, NodeMut, Stage, StageError};

/// What a node can carry: anything that can be cloned with its tree and sent with it.
pub trait NodeData: Any + Clone + Send + Sync {}

impl<T: Any + Clone + Send + Sync> NodeData for T {}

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
        self.slot(node)?;
        if self.data.table::<T>().is_none() {
            self.data.0.push(Box::new(SideTable::<T>::default()));
        }
        Ok(self
            .data
            .table_mut()
            .and_then(|table| table.insert(node, value)))
    }

    /// Takes a node's value away. `None` if it has none, or is gone.
    pub fn data_remove<T: NodeData>(&mut self, node: NodeId) -> Option<T> {
        let slot = self.slot(node).ok()?;
        self.data.table_mut()?.remove(slot)
    }

    /// A node's value. `None` if it has none, or is gone.
    pub fn data<T: NodeData>(&self, node: NodeId) -> Option<&T> {
        self.data.table()?.get(self.slot(node).ok()?)
    }

    /// A node's value, to change. `None` if it has none, or is gone.
    pub fn data_mut<T: NodeData>(&mut self, node: NodeId) -> Option<&mut T> {
        let slot = self.slot(node).ok()?;
        self.data.table_mut()?.get_mut(slot)
    }

    /// Every value of a type, with its node. The order depends only on the calls made so far.
    pub fn data_iter<T: NodeData>(&self) -> impl Iterator<Item = (NodeId, &T)> {
        self.data.table().into_iter().flat_map(SideTable::iter)
    }

    /// Calls `update` with every value of a type and its node, in the order of
    /// [`data_iter`](Self::data_iter).
    pub fn data_update<T: NodeData>(&mut self, mut update: impl FnMut(NodeMut<'_>, &mut T)) {
        for (node, value) in self
            .data
            .table_mut()
            .into_iter()
            .flat_map(SideTable::iter_mut)
        {
            if let Ok(node) = self.nodes.edit(node) {
                update(node, value);
            }
        }
    }
}

/// One table for each type that was ever inserted.
#[derive(Default)]
pub(crate) struct DataTables(Vec<Box<dyn Table>>);

impl DataTables {
    #[inline]
    pub(crate) fn forget(&mut self, slot: u32) {
        self.0.iter_mut().for_each(|table| table.forget(slot));
    }

    pub(super) fn table<T: NodeData>(&self) -> Option<&SideTable<T>> {
        self.0
            .iter()
            .find_map(|table| (&**table as &dyn Any).downcast_ref())
    }

    fn table_mut<T: NodeData>(&mut self) -> Option<&mut SideTable<T>> {
        self.0
            .iter_mut()
            .find_map(|table| (&mut **table as &mut dyn Any).downcast_mut())
    }
}

impl Clone for DataTables {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|table| table.boxed_clone()).collect())
    }
}

impl fmt::Debug for DataTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DataTables({})", self.0.len())
    }
}

trait Table: Any + Send + Sync {
    fn forget(&mut self, slot: u32);
    fn boxed_clone(&self) -> Box<dyn Table>;
}

impl<T: NodeData> Table for SideTable<T> {
    fn forget(&mut self, slot: u32) {
        self.remove(slot);
    }

    fn boxed_clone(&self) -> Box<dyn Table> {
        Box::new(self.clone())
    }
}
