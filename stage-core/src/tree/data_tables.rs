//! Where node data is stored: one table for each type.

use std::any::Any;
use std::fmt;

use super::dirty::DirtyFlags;
use super::id::NodeId;
use super::links::Links;
use super::side_table::SideTable;
use crate::collections::bits::Bits;

/// What a node can carry: anything that can be cloned with its tree and sent with it.
pub trait NodeData: Any + Clone + Send + Sync {}

impl<T: Any + Clone + Send + Sync> NodeData for T {}

#[derive(Clone)]
pub(super) struct Table<T> {
    pub(super) values: SideTable<T>,
    pub(super) watches: Watches,
}

impl<T: NodeData> Table<T> {
    fn boxed() -> Box<dyn AnyTable> {
        Box::new(Self {
            values: SideTable::default(),
            watches: Watches::default(),
        })
    }

    pub(super) fn edit(&mut self, slot: u32, row: usize) -> Option<&mut T> {
        let value = self.values.get_mut(slot)?;
        self.watches.note_row(row);
        Some(value)
    }
}

/// What changed since one reader's last `data_each_changed`.
#[derive(Clone)]
pub(super) struct Watch {
    pub(super) reader: &'static str,
    /// That call's key. While it is `None` everything counts as changed, and nothing is noted.
    pub(super) key: Option<u64>,
    pub(super) rows: Bits,
}

#[derive(Clone, Default)]
pub(super) struct Watches(Vec<Watch>);

impl Watches {
    pub(super) fn of(&mut self, reader: &'static str) -> &mut Watch {
        let index = self
            .0
            .iter()
            .position(|watch| watch.reader == reader)
            .unwrap_or_else(|| {
                self.0.push(Watch {
                    reader,
                    key: None,
                    rows: Bits::default(),
                });
                self.0.len() - 1
            });
        &mut self.0[index]
    }

    #[inline]
    pub(super) fn note_row(&mut self, row: usize) {
        for rows in self.noting() {
            rows.grow(row + 1);
            rows.set(row);
        }
    }

    /// Out of line, as the table of every type of data calls it.
    #[inline(never)]
    fn note_node(&mut self, links: &Links, node: NodeId) {
        if let Ok(row) = links.resolve(node) {
            self.note_row(row);
        }
    }

    pub(super) fn note_all(&mut self) {
        self.0.iter_mut().for_each(|watch| watch.key = None);
    }

    #[inline]
    fn noting(&mut self) -> impl Iterator<Item = &mut Bits> {
        let watches = self.0.iter_mut().filter(|watch| watch.key.is_some());
        watches.map(|watch| &mut watch.rows)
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
        for changed in self
            .tables
            .iter_mut()
            .flat_map(|table| table.watches().noting())
        {
            changed.truncate(rows);
            changed.union_with(&dirty.pose_changed_since_compose);
            changed.union_with(&dirty.bounds_changed_since_compose);
            changed.union_with(&dirty.inherited_changed_since_compose);
        }
    }

    pub(crate) fn values<T: NodeData>(&self) -> Option<&SideTable<T>> {
        let mut tables = self.tables.iter();
        let table: &Table<T> = tables.find_map(|table| (&**table as &dyn Any).downcast_ref())?;
        Some(&table.values)
    }

    pub(crate) fn values_mut<T: NodeData>(&mut self) -> Option<&mut SideTable<T>> {
        let table = self.table_mut()?;
        table.watches.note_all();
        Some(&mut table.values)
    }

    pub(super) fn table_mut<T: NodeData>(&mut self) -> Option<&mut Table<T>> {
        self.tables
            .iter_mut()
            .find_map(|table| (&mut **table as &mut dyn Any).downcast_mut())
    }

    pub(super) fn add_table<T: NodeData>(&mut self) {
        if self.values::<T>().is_none() {
            self.tables.push(Table::<T>::boxed());
        }
    }

    /// Takes the values of `source`, whose nodes are in `links`. Its own readers hear which changed.
    pub(crate) fn copy_from(&mut self, source: &Self, links: &Links) {
        let type_of = |table: &dyn AnyTable| (table as &dyn Any).type_id();
        for theirs in &source.tables {
            if !self
                .tables
                .iter()
                .any(|own| type_of(&**own) == type_of(&**theirs))
            {
                self.tables.push(theirs.empty());
            }
        }
        for own in &mut self.tables {
            let mut tables = source.tables.iter().map(|table| &**table);
            let theirs = tables.find(|&theirs| type_of(theirs) == type_of(&**own));
            own.copy_from(theirs, links);
        }
    }

    /// The names of the types of which a node has a value, sorted.
    pub(crate) fn types_of(&self, slot: u32) -> Vec<&'static str> {
        let tables = self.tables.iter();
        let mut names: Vec<_> = tables
            .filter_map(|table| table.type_name_if_held(slot))
            .collect();
        names.sort_unstable();
        names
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

/// Every game links each of these for each type of data, whether or not it calls them. Keep them small.
trait AnyTable: Any + Send + Sync {
    fn forget(&mut self, slot: u32);
    fn watches(&mut self) -> &mut Watches;
    fn boxed_clone(&self) -> Box<dyn AnyTable>;
    fn empty(&self) -> Box<dyn AnyTable>;
    /// `source` is of the same type. `None` stands for an empty one.
    fn copy_from(&mut self, source: Option<&dyn AnyTable>, links: &Links);
    fn type_name_if_held(&self, slot: u32) -> Option<&'static str>;
}

impl<T: NodeData> AnyTable for Table<T> {
    fn forget(&mut self, slot: u32) {
        self.values.remove(slot);
    }

    fn watches(&mut self) -> &mut Watches {
        &mut self.watches
    }

    fn boxed_clone(&self) -> Box<dyn AnyTable> {
        Box::new(self.clone())
    }

    fn empty(&self) -> Box<dyn AnyTable> {
        Self::boxed()
    }

    fn copy_from(&mut self, source: Option<&dyn AnyTable>, links: &Links) {
        let (empty, watches) = (SideTable::default(), &mut self.watches);
        let source = source.and_then(|source| (source as &dyn Any).downcast_ref::<Self>());
        let source = source.map_or(&empty, |source| &source.values);
        let is_watched = !watches.0.is_empty();
        self.values.copy_from(source, |node, _| {
            if is_watched {
                watches.note_node(links, node);
            }
        });
    }

    fn type_name_if_held(&self, slot: u32) -> Option<&'static str> {
        self.values.get(slot).map(|_| std::any::type_name::<T>())
    }
}
