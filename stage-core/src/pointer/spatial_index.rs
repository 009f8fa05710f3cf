//! Finds the nodes near an area, for every kind of pick.
//!
//! It catches up when it is asked, by moving only the rows that changed. A tree that is never asked
//! has no index.

use super::hit::reach;
use crate::Rect;
use crate::collections::bits::Bits;
use crate::collections::grid::Grid;
use crate::tree::current::Current;
use crate::tree::look::{Flag, Look};
use crate::tree::nodes::Nodes;

/// A smaller tree is always scanned.
const FEW_ROWS: usize = 64;

/// Indexing a row costs about as much as testing this many. So after a change to more than one row
/// in so many, as many queries scan the tree first: more such changes may come, and few queries.
const INDEXING_COST: usize = 4;

#[derive(Debug)]
pub(crate) struct SpatialIndex {
    /// The world bounds of each pickable row. Rows of removed nodes stay until it is built again.
    grid: Grid,
    /// Whether `grid` is right for every row but those in `stale`.
    is_built: bool,
    scans_left: usize,
    /// The rows that composes changed since the last query, and their number; `MAX` for too many.
    stale: Bits,
    stale_count: usize,
    compactions_seen: u64,
}

impl Default for SpatialIndex {
    fn default() -> Self {
        Self {
            grid: Grid::default(),
            is_built: false,
            scans_left: 0,
            stale: Bits::default(),
            // Everything is new to the first query.
            stale_count: usize::MAX,
            compactions_seen: 0,
        }
    }
}

impl SpatialIndex {
    /// Call it at each compose, before the flags are cleared.
    pub(crate) fn note_compose(&mut self, nodes: &Nodes) {
        if self.stale_count > nodes.len() / INDEXING_COST {
            // The grid will be built afresh, so which rows changed no longer matters.
            self.stale_count = usize::MAX;
            return;
        }
        let dirty = &nodes.dirty;
        self.stale.truncate(nodes.len());
        self.stale.union_with(&dirty.pose_changed_since_compose);
        self.stale.union_with(&dirty.bounds_changed_since_compose);
        self.stale_count = self.stale.count();
    }

    /// Calls `visit` with every pickable row whose bounds touch one of `areas`, edges included. Other
    /// pickable rows come too, and some twice. `edited` are the rows that changed with no compose.
    #[inline]
    pub(crate) fn visit(
        &mut self,
        tree: Current<'_>,
        edited: &[u32],
        areas: impl Iterator<Item = Rect> + Clone,
        mut visit: impl FnMut(usize, &Look),
    ) {
        // The row of a removed node is not pickable.
        let looks = &tree.nodes.looks[..];
        if self.refresh(tree, edited) && areas.clone().all(|area| self.grid.narrows(area)) {
            for area in areas {
                self.grid.visit(area, |row| {
                    let look = &looks[row as usize];
                    if look.has(Flag::Pickable) {
                        visit(row as usize, look);
                    }
                });
            }
        } else {
            for (row, look) in looks.iter().enumerate() {
                if look.has(Flag::Pickable) {
                    visit(row, look);
                }
            }
        }
    }

    /// Returns whether the grid is up to date.
    fn refresh(&mut self, tree: Current<'_>, edited: &[u32]) -> bool {
        let rows = tree.nodes.len();
        if rows < FEW_ROWS {
            self.stale_count = usize::MAX;
            return false;
        }
        // Whatever this query does, so that it is not a later, steady frame that allocates.
        self.stale.truncate(rows);
        let compactions = std::mem::replace(&mut self.compactions_seen, tree.nodes.compactions);
        self.is_built &= self.grid.fit(rows) & (compactions == self.compactions_seen);

        let stale_count = std::mem::take(&mut self.stale_count);
        if stale_count.saturating_add(edited.len()) > rows / INDEXING_COST {
            (self.is_built, self.scans_left) = (false, INDEXING_COST);
        }
        if self.is_built {
            if stale_count > 0 {
                (self.stale.ones()).for_each(|row| self.grid.set(row as u32, bounds(tree, row)));
            }
            (edited.iter()).for_each(|&row| self.grid.set(row, bounds(tree, row as usize)));
        } else if self.scans_left > 0 {
            self.scans_left -= 1;
        } else {
            self.grid.clear(median_width(tree));
            (0..rows).for_each(|row| self.grid.set(row as u32, bounds(tree, row)));
            self.is_built = true;
        }
        if stale_count > 0 {
            self.stale.clear();
        }
        self.is_built
    }
}

/// `None` for a row that no pick can find. Hidden rows count, so that showing a subtree is free.
#[inline]
fn bounds(tree: Current<'_>, row: usize) -> Option<Rect> {
    let look = &tree.nodes.looks[row];
    look.has(Flag::Pickable)
        .then(|| reach(look, tree.world(row)))?
}

/// Of a sample of the rows; zero if it has no bounds.
fn median_width(tree: Current<'_>) -> f32 {
    const SAMPLE: u64 = 63;
    let (mut widths, mut count) = ([0; SAMPLE as usize], 0);
    for index in 0..SAMPLE {
        // Steps of the golden ratio fall in with no pattern of the rows.
        let row = (index * 0x9e37_79b9 % (1 << 32) * tree.nodes.len() as u64) >> 32;
        if let Some(bounds) = bounds(tree, row as usize) {
            widths[count] = u64::from(bounds.size().max_element().abs().to_bits());
            count += 1;
        }
    }
    widths[..count].sort_unstable();
    f32::from_bits(widths[count / 2] as u32)
}
