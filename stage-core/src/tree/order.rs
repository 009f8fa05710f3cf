//! The draw order: layer ascending, depth descending, then tree order with y-sorting.

use super::derived::{Derived, Inherited};
use super::nodes::Nodes;
use super::y_sort::YSort;
use crate::bits::Bits;

#[derive(Debug, Default)]
pub(crate) struct Order {
    /// Every live row, hidden ones too, so that showing and hiding sorts nothing.
    rows: Vec<u32>,
    revision: u64,
    order_seen: Option<u64>,
    world_seen: Option<u64>,
    tree_order: Vec<u32>,
    y_sort: YSort,
    y_sorted: Vec<u32>,
    planes: Planes,
}

impl Order {
    pub(crate) fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// Changes whenever `rows` may have.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn note_moves(&mut self, posed: &Bits) {
        self.y_sort.note_moves(posed);
    }

    pub(crate) fn refresh(&mut self, nodes: &Nodes, derived: &Derived) {
        let restructured =
            self.order_seen.replace(nodes.revisions.order) != Some(nodes.revisions.order);
        if restructured {
            self.tree_order.clear();
            self.tree_order.extend(nodes.tree_order());
            self.y_sort.regroup(nodes, &self.tree_order);
            self.planes.regroup(&self.tree_order, &derived.inherited);
        }
        // Transforms that are not yet composed have no revision to compare.
        let world = (!nodes.uncomposed).then_some(nodes.revisions.world);
        let moved = std::mem::replace(&mut self.world_seen, world) != world || world.is_none();
        let resorted = (restructured || moved) && self.y_sort.sort(nodes, &derived.world);
        if restructured || resorted {
            self.y_sort.apply(&self.tree_order, &mut self.y_sorted);
            self.planes.apply(&mut self.y_sorted, &mut self.rows);
            self.revision += 1;
        }
    }
}

/// Sorts by layer and depth. Each distinct pair is a plane; moving nodes changes none of them, so
/// a y-sorted frame only has to deal its rows out again.
#[derive(Debug, Default)]
struct Planes {
    keys: Vec<u64>,
    of_row: Vec<u32>,
    starts: Vec<u32>,
    cursors: Vec<u32>,
}

impl Planes {
    fn regroup(&mut self, rows: &[u32], inherited: &[Inherited]) {
        let key = |row: u32| {
            let Inherited { layer, depth, .. } = inherited[row as usize];
            u64::from(layer.cast_unsigned() ^ (1 << 31)) << 32 | u64::from(!sort_key(depth))
        };
        self.keys.clear();
        for &row in rows {
            if self.keys.last() != Some(&key(row)) {
                self.keys.push(key(row));
            }
        }
        self.starts.clear();
        if self.keys.len() <= 1 {
            return;
        }
        self.keys.sort_unstable();
        self.keys.dedup();
        self.of_row.resize(inherited.len(), 0);
        self.starts.resize(self.keys.len(), 0);
        for &row in rows {
            let plane = self.keys.partition_point(|&known| known < key(row));
            self.of_row[row as usize] = plane as u32;
            self.starts[plane] += 1;
        }
        counts_to_starts(&mut self.starts);
    }

    /// A stable sort of `unsorted`, which is left with anything in it.
    fn apply(&mut self, unsorted: &mut Vec<u32>, sorted: &mut Vec<u32>) {
        if self.starts.is_empty() {
            return std::mem::swap(unsorted, sorted);
        }
        self.cursors.clone_from(&self.starts);
        sorted.resize(unsorted.len(), 0);
        for &row in unsorted.iter() {
            let cursor = &mut self.cursors[self.of_row[row as usize] as usize];
            sorted[*cursor as usize] = row;
            *cursor += 1;
        }
    }
}

pub(super) fn counts_to_starts(counts: &mut [u32]) {
    let mut start = 0;
    for count in counts {
        start += std::mem::replace(count, start);
    }
}

/// A key that sorts as the number does. Both zeros and every NaN count as zero.
#[inline]
pub(super) fn sort_key(value: f32) -> u32 {
    let bits = if value.is_nan() {
        0
    } else {
        (value + 0.0).to_bits()
    };
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}
