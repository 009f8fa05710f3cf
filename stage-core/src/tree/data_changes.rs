//! Visits only the node data that a change may concern, so that what stands still costs nothing.

use crate::collections::bits::Bits;
use crate::{NodeData, NodeId, Stage};

impl Stage {
    /// Composes, and then calls `visit` for each node with a `T` that changed since the last call
    /// for that `T` and that `reader`, in no stated order.
    ///
    /// A node has changed if its value was inserted or borrowed mutably, or if its size, flips,
    /// world transform, visibility, alpha or layer may have changed. All have if `key` differs from
    /// the last call's. A node for which `visit` returns true is visited in the next call too.
    ///
    /// `visit` must neither add nor remove a `T` or a node. What it does to the values of `T`
    /// counts as a change only for other readers.
    #[doc(hidden)]
    pub fn data_each_changed<T: NodeData>(
        &mut self,
        reader: &'static str,
        key: u64,
        mut visit: impl FnMut(&mut Self, NodeId) -> bool,
    ) {
        self.compose();
        let Some(table) = self.data.table_mut::<T>() else {
            return;
        };
        let (values, watch) = (table.values.len(), table.watches.of(reader));
        let (mut changed, rows) = (std::mem::take(&mut watch.rows), self.nodes.len());
        changed.truncate(rows);
        if watch.key.take() != Some(key) {
            changed.fill(rows);
        }
        let mut again = std::mem::take(&mut self.data.spare_rows);
        again.clear();
        again.resize(rows);
        self.each_in_rows::<T>(&changed, values, &mut |stage, node, row| {
            if visit(stage, node) {
                again.set(row);
            }
        });
        self.data.spare_rows = changed;
        if let Some(table) = self.data.table_mut::<T>() {
            let watch = table.watches.of(reader);
            (watch.key, watch.rows) = (Some(key), again);
        }
    }

    /// Goes through the rows or through the values, whichever are fewer.
    fn each_in_rows<T: NodeData>(
        &mut self,
        rows: &Bits,
        values: usize,
        visit: &mut dyn FnMut(&mut Self, NodeId, usize),
    ) {
        if rows.count() >= values {
            return self.data_each::<T>(|stage, node| {
                let row = stage.nodes.links.row(node.slot) as usize;
                if rows.get(row) {
                    visit(stage, node, row);
                }
            });
        }
        for row in rows.runs(self.nodes.len()).flatten() {
            let node = self.nodes.id(row);
            if let Some(node) = node.filter(|&node| self.data::<T>(node).is_some()) {
                visit(self, node, row);
            }
        }
    }
}
