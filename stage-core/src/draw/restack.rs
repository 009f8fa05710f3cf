//! Finds the rows whose places in the draw order may have changed, and moves them among the chunks.

use std::cell::Cell;

use super::chunks::Chunks;
use crate::collections::bits::Bits;
use crate::order::draw_order::{DrawOrder, Shortcut, Sorter};
use crate::order::tree_order::TreeOrder;
use crate::order::y_sort::unit_of;
use crate::tree::current::Current;
use crate::tree::derived::YSortRole;
use crate::tree::links::TOP;
use crate::tree::nodes::Nodes;

/// Rows that it does not move keep their order among themselves, so the chunks stay sorted.
#[derive(Debug, Default)]
pub(crate) struct Restacker {
    /// Some row has been in a y-sort. Until then, no move can change the order.
    has_y_sort: bool,
    /// The rows whose world transforms changed since the last update.
    moved: Bits,
    /// For each row of a tree with a y-sort, made when a search first meets it. Where a few of a
    /// crowd move, finding their places is mostly waiting for memory, and these are compact.
    shortcuts: Vec<Shortcut>,
    rows: Vec<u32>,
    sorter: Sorter,
}

impl Restacker {
    /// Call it at each compose, before the flags are cleared.
    pub(crate) fn note_compose(&mut self, nodes: &Nodes) {
        if self.has_y_sort {
            self.moved.truncate(nodes.len());
            self.moved
                .union_with(&nodes.dirty.pose_changed_since_compose);
        }
    }

    /// `nodes` must be composed.
    pub(crate) fn update(
        &mut self,
        nodes: &mut Nodes,
        tree_order: &mut TreeOrder,
        chunks: &mut Chunks,
    ) {
        let mut changed = std::mem::take(&mut nodes.dirty.order_changed_since_draw);
        self.find_changed(nodes, &mut changed);
        if changed.first_set(0..nodes.len()).is_some() || nodes.len() == 0 {
            chunks.take_out(nodes, &mut changed);
            self.rows.clear();
            self.shortcuts.resize(
                if self.has_y_sort { nodes.len() } else { 0 },
                Shortcut::UNKNOWN,
            );
            for run in changed.runs(nodes.len()) {
                if let Some(shortcuts) = self.shortcuts.get_mut(run.clone()) {
                    shortcuts.fill(Shortcut::UNKNOWN);
                }
                let rows = run.start as u32..run.end as u32;
                if nodes.slots[run].contains(&TOP) {
                    self.rows
                        .extend(rows.filter(|&row| nodes.slots[row as usize] != TOP));
                } else {
                    self.rows.extend(rows);
                }
            }
            let order = DrawOrder {
                tree: Current::composed(nodes),
                tree_order: tree_order.refresh(nodes),
            };
            self.sorter.sort(order, &mut self.rows);
            let shortcuts = Cell::from_mut(&mut self.shortcuts[..]).as_slice_of_cells();
            let shortcut = |row: u32| {
                let known = shortcuts.get(row as usize)?;
                if known.get() == Shortcut::UNKNOWN {
                    known.set(order.shortcut(row));
                }
                Some(known.get())
            };
            chunks.put_in(nodes, &self.rows, &|a, b| {
                let quick = shortcut(a)
                    .zip(shortcut(b))
                    .and_then(|(a, b)| a.precedes(b));
                quick.unwrap_or_else(|| order.precedes(a, b))
            });
            changed.clear();
        }
        nodes.dirty.order_changed_since_draw = changed;
    }

    /// Spreads `changed` to descendants, and adds the units of y-sorts that moved.
    fn find_changed(&mut self, nodes: &Nodes, changed: &mut Bits) {
        nodes
            .spans
            .spread(changed, &nodes.links, &nodes.slots, |rows| {
                let mut inherited = nodes.derived.inherited[rows].iter();
                self.has_y_sort =
                    self.has_y_sort || inherited.any(|row| row.y_sort_role() != YSortRole::None);
            });
        if !self.has_y_sort {
            return;
        }
        self.moved.truncate(nodes.len());
        let tree = Current::composed(nodes);
        for run in self.moved.runs(nodes.len()) {
            let mut start = run.start;
            // Siblings are all in a y-sort or all outside one, so each stretch of them is asked once.
            for siblings in nodes.parents[run].chunk_by(|a, b| a == b) {
                // Whatever moves an outer unit moves the inner ones too, so the innermost tells.
                if unit_of(tree, start as u32)
                    .is_some_and(|unit| self.moved.get(unit.root as usize))
                {
                    changed.set_all(start..start + siblings.len());
                }
                start += siblings.len();
            }
        }
        self.moved.clear();
    }
}
