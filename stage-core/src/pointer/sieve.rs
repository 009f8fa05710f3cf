//! Rules most nodes out of a pick, 64 at a time, by a coarse box around each.
//!
//! A box is kept in quarter units that wrap round, so it takes eight bytes in a world of any size.
//! A point that is a whole wrap away passes too, and fails the exact test.

use std::ops::Range;

use glam::Vec2;

use super::hit::reach;
use crate::Rect;
use crate::bits::Bits;
use crate::tree::dirty::DirtyFlags;
use crate::tree::nodes::Nodes;
use crate::tree::order::Order;

const BLOCK: usize = 64;
const CELLS_PER_UNIT: f32 = 4.0;

/// The boxes of one block of rows, laid out so that the test vectorises.
#[derive(Clone, Debug)]
struct Block {
    /// For each axis, the first cell and how many more follow it.
    first: [[u16; BLOCK]; 2],
    more: [[u16; BLOCK]; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Sieve {
    blocks: Vec<Block>,
    /// The rows that were posed or resized since the last pick.
    changed: Bits,
    /// The rows whose boxes are behind.
    stale: Bits,
    picks_to_wait: u32,
    /// Where each row stands in the draw order of revision `order_seen`.
    ranks: Vec<u32>,
    order_seen: Option<u64>,
    passed: Vec<u32>,
}

impl Sieve {
    /// Hears what a compose is about to carry out.
    pub(crate) fn note(&mut self, dirty: &DirtyFlags, rows: usize) {
        if !self.blocks.is_empty() {
            self.changed.truncate(rows);
            self.changed.union_with(&dirty.pose_changed_since_compose);
            self.changed.union_with(&dirty.bounds_changed_since_compose);
        }
    }

    /// Makes room for a tree, so that it is not a later, steady frame that allocates.
    pub(super) fn fit(&mut self, rows: usize) {
        if self.ranks.len() == rows {
            return;
        }
        self.stale.truncate(rows);
        self.changed.truncate(rows);
        if self.blocks.is_empty() {
            self.changed.fill(rows);
        }
        let (first, more) = ([[0; BLOCK]; 2], [[0; BLOCK]; 2]);
        self.blocks
            .resize(rows.div_ceil(BLOCK), Block { first, more });
        self.ranks.resize(rows, u32::MAX);
        self.passed.clear();
        self.passed.reserve(rows);
    }

    /// Brings the boxes of a composed tree up to date, and returns whether it did.
    ///
    /// A box costs several plain tests, so after much has changed it waits for as many picks.
    pub(super) fn refresh(&mut self, nodes: &Nodes) -> bool {
        const PATIENCE: u32 = 4;
        let (rows, mut reached) = (nodes.len(), 0);
        (nodes.spans).drain(&mut self.changed, &nodes.links, &nodes.slots, |rows| {
            reached += rows.len();
            self.stale.set_all(rows);
        });
        if reached > rows / 4 {
            self.picks_to_wait = PATIENCE;
        }
        if self.picks_to_wait > 0 {
            self.picks_to_wait -= 1;
            return false;
        }
        for row in self.stale.runs(rows).flatten() {
            let (block, lane) = (&mut self.blocks[row / BLOCK], row % BLOCK);
            for (axis, (first, more)) in cells(nodes, row).into_iter().enumerate() {
                (block.first[axis][lane], block.more[axis][lane]) = (first, more);
            }
        }
        self.stale.clear();
        true
    }

    /// The places in a stretch of the draw order whose nodes may catch `point`, ascending.
    pub(super) fn sift(&mut self, point: Vec2, order: &Order, stretch: Range<usize>) -> &[u32] {
        if self.order_seen.replace(order.revision()) != Some(order.revision()) {
            self.ranks.fill(u32::MAX);
            for (rank, &row) in (0..).zip(order.rows()) {
                self.ranks[row as usize] = rank;
            }
        }
        let [x, y] = point.to_array().map(|value| cell(value) as u16);
        self.passed.clear();
        for (block, ranks) in self.blocks.iter().zip(self.ranks.chunks(BLOCK)) {
            let beyond = |axis: usize, cell: u16, lane: usize| {
                (cell.wrapping_sub(block.first[axis][lane])).saturating_sub(block.more[axis][lane])
            };
            let holds = |lane: usize| beyond(0, x, lane) | beyond(1, y, lane) == 0;
            if (0..BLOCK).fold(0, |any, lane| any | u16::from(holds(lane))) != 0 {
                let passes = |&(lane, rank): &(usize, &u32)| {
                    holds(lane) && stretch.contains(&(*rank as usize))
                };
                let passed = ranks.iter().enumerate().filter(passes);
                self.passed.extend(passed.map(|(_, rank)| rank));
            }
        }
        self.passed.sort_unstable();
        &self.passed
    }
}

/// Never falls as `value` rises, which is all that the sieve needs of it.
#[inline]
fn cell(value: f32) -> i32 {
    (value * CELLS_PER_UNIT) as i32
}

/// The cells that a row's node may catch in, on each axis.
#[inline]
fn cells(nodes: &Nodes, row: usize) -> [(u16, u16); 2] {
    const EVERYWHERE: (u16, u16) = (0, u16::MAX);
    let (look, world) = (&nodes.looks[row], nodes.derived.world[row].affine());
    if look.bounds().is_empty() {
        return [(u16::MAX / 2, 0); 2];
    }
    let Rect { min, max } = reach(look, &world);
    [0, 1].map(|axis| {
        let (first, last) = (cell(min[axis]), cell(max[axis]));
        match u16::try_from(last.abs_diff(first)) {
            Ok(more) if min[axis] <= max[axis] => (first as u16, more),
            _ => EVERYWHERE,
        }
    })
}
