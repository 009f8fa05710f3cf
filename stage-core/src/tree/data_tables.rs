//! Where node data is stored: one table for each type.

use std::any::Any;
use std::fmt;

use super::dirty::DirtyFlags;
use super::side_table::SideTable;
use crate::collections::bits::Bits;

/// What a node can carry: anything that can be cloned with its tree and sent with it.
pub trait NodeData: Any + Clone + Send + Sync {}

impl<T: Any + Clone + Send + Sync> NodeData for T {}

#[derive(Clone)]
pub(super) struct Table<T> {
    pub(super) values: SideTable<T>,
    pub(super) watch: Watch,
}

impl<T> Table<T> {
    pub(super) fn edit(&mut self, slot: u32, row: usize) -> Option<&mut T> {
        let value = self.values.get_mut(slot)?;
        self.watch.note_row(row);
        Some(value)
    }
}

/// What changed since the last `data_each_changed` of one type.
#[derive(Clone, Default)]
pub(super) struct Watch {
    /// That call's key. While it is `None` everything counts as changed, and nothing is noted.
    pub(super) key: Option<u64>,
    pub(super) rows: Bits,
}

impl Watch {
    #[inline]
    pub(super) fn note_row(&mut self, row: usize) {
        if self.key.is_some() {
            self.rows.grow(row + 1);
            self.rows.set(row);
        }
    }

    pub(super) fn note_all(&mut self) {
        self.key = None;
    }
}

/// One table for each type that was ever inserted.
#[derive(Default)]
pub(crate) struct DataTables {
    tables: Vec<Box<dyn AnyTable>>,
    /// Working memory for `data_each_changed`.
    pub(super) spare_rows: Bits,
}

impl DataTables {
    #[inline]
    pub(crate) fn forget(&mut self, slot: u32) {
        self.tables.iter_mut().for_each(|table| table.forget(slot));
    }

    /// `dirty` holds every row that the compose reached.
    pub(crate) fn note_compose(&mut self, dirty: &DirtyFlags, rows: usize) {
        let watches = self.tables.iter_mut().map(|table| table.watch());
        for watch in watches.filter(|watch| watch.key.is_some()) {
            watch.rows.truncate(rows);
            watch.rows.union_with(&dirty.pose_changed_since_compose);
            watch.rows.union_with(&dirty.bounds_changed_since_compose);
            watch
                .rows
                .union_with(&dirty.inherited_changed_since_compose);
        }
    }

    pub(crate) fn values<T: NodeData>(&self) -> Option<&SideTable<T>> {
        let mut tables = self.tables.iter();
        let table: &Table<T> = tables.find_map(|table| (&**table as &dyn Any).downcast_ref())?;
        Some(&table.values)
    }

    pub(super) fn table_mut<T: NodeData>(&mut self) -> Option<&mut Table<T>> {
        self.tables
            .iter_mut()
            .find_map(|table| (&mut **table as &mut dyn Any).downcast_mut())
    }

    pub(super) fn add_table<T: NodeData>(&mut self) {
        if self.values::<T>().is_none() {
            self.tables.push(Box::new(Table::<T> {
                values: SideTable::default(),
                watch: Watch::default(),
            }));
        }
    }
}

impl Clone for DataTables {
    fn clone(&self) -> Self {
        Self {
            tables: self
                .tables
                .iter()
                .map(|table| table.boxed_clone())
                .collect(),
            spare_rows: Bits::default(),
        }
    }
}

impl fmt::Debug for DataTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DataTables({})", self.tables.len())
    }
}

trait AnyTable: Any + Send + Sync {
    fn forget(&mut self, slot: u32);
    fn watch(&mut self) -> &mut Watch;
    fn boxed_clone(&self) -> Box<dyn AnyTable>;
}

impl<T: NodeData> AnyTable for Table<T> {
    fn forget(&mut self, slot: u32) {
        self.values.remove(slot);
    }

    fn watch(&mut self) -> &mut Watch {
        &mut self.watch
    }

    fn boxed_clone(&self) -> Box<dyn AnyTable> {
        Box::new(self.clone())
    }
}
