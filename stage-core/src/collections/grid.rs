//! A hierarchical hash grid of rectangles.
//!
//! Each level has square cells twice as wide as the last. An item lies in one cell only: the one
//! that holds its top left corner, on the finest level whose cells are wider than it. So moving an
//! item takes constant time, and a point meets four cells on each level that is in use. Cells are
//! hashed into buckets, so the memory follows the number of items and not the size of the world.
//!
//! An item keeps a six-byte outline of its rectangle. A query turns most items down by that, so its
//! caller has few to look up, and a move within a cell writes nothing else.

use std::iter::successors;

use glam::{IVec2, Vec2, ivec2};

use super::bits::ones;
use crate::Rect;

/// The exponent, as an `f32` stores it, of the width of a cell of level 0.
const FINEST_EXPONENT: u32 = 127 - 24;
/// Coordinates are counted in steps, of which a cell is `1 << STEP_BITS` wide.
const STEP_BITS: u32 = 3;
const STEPS: i32 = 1 << STEP_BITS;

/// The hash of a cell, and a rectangle in steps from the cell's corner.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
struct Outline {
    cell: u32,
    edges: u16,
}

impl Outline {
    const EDGE_BITS: u32 = STEP_BITS + 1;

    /// For an item that is in no cell. No rectangle has these edges, as each starts within its cell.
    const NONE: Self = Self {
        cell: 0,
        edges: u16::MAX,
    };

    /// The edges are less than two cells from the corner.
    #[inline]
    fn new(cell: u32, min: IVec2, max: IVec2) -> Self {
        let edges = [min.x, min.y, max.x, max.y].into_iter();
        let edges = edges.fold(0, |bits, edge| bits << Self::EDGE_BITS | edge as u16);
        Self { cell, edges }
    }

    #[inline]
    fn cell(self) -> Option<u32> {
        (self.edges != u16::MAX).then_some(self.cell)
    }

    #[inline]
    fn touches(self, cell: u32, min: IVec2, max: IVec2) -> bool {
        let edge = |from_last: u32| {
            i32::from(self.edges >> (from_last * Self::EDGE_BITS)) & (2 * STEPS - 1)
        };
        (self.cell == cell)
            & (edge(3) <= max.x)
            & (edge(2) <= max.y)
            & (edge(1) >= min.x)
            & (edge(0) >= min.y)
    }
}

/// Each bucket is a doubly linked list. Link 0 ends every list, and is also what an item outside the
/// grid is linked to. Whatever is written to it is never read, so relinking takes no branch.
#[derive(Debug, Default)]
pub(crate) struct Grid {
    /// A power of two of them, and then one for items too large for any level, or not finite.
    buckets: usize,
    /// The first link of each bucket, and then the link after each link.
    nexts: Vec<u32>,
    /// For each link, the index in `nexts` that leads to it. An item's link is its number plus one.
    previous: Vec<u32>,
    /// For each item.
    outlines: Vec<Outline>,
    /// A bit for each level that has held an item since the last `clear`.
    levels: u64,
    /// Smaller items go on this level too. A few specks then add no level of countless cells.
    finest_level: u32,
}

impl Grid {
    /// Makes room for the items below `len`. Returns false if the grid must now be cleared.
    pub(crate) fn fit(&mut self, len: usize) -> bool {
        let buckets = len.div_ceil(2).next_power_of_two() + 1;
        let fits = self.outlines.len() <= len && buckets <= self.buckets;
        if !fits {
            self.buckets = buckets;
        }
        self.nexts.resize(self.buckets + len + 1, 0);
        self.previous.resize(len + 1, self.buckets as u32);
        self.outlines.resize(len, Outline::NONE);
        fits
    }

    /// Removes every item, and suits the cells to items of a typical width.
    pub(crate) fn clear(&mut self, typical_width: f32) {
        self.nexts.fill(0);
        self.previous.fill(self.buckets as u32);
        self.outlines.fill(Outline::NONE);
        self.levels = 0;
        self.finest_level = level_for(typical_width).min(u64::BITS - 1);
    }

    /// Gives an item a rectangle, or takes it out.
    #[inline]
    pub(crate) fn set(&mut self, item: u32, rect: Option<Rect>) {
        let outline = rect.map_or(Outline::NONE, |rect| self.outline(rect));
        let old = std::mem::replace(&mut self.outlines[item as usize], outline);
        match outline.cell() {
            Some(cell) if old.cell() == Some(cell) => {}
            Some(cell) => self.relink(item, Some(self.bucket(cell))),
            None => self.relink(item, rect.map(|_| self.buckets - 1)),
        }
    }

    #[inline]
    fn relink(&mut self, item: u32, bucket: Option<usize>) {
        let (link, own_next) = (item as usize + 1, self.buckets + item as usize + 1);
        let (previous, next) = (self.previous[link], self.nexts[own_next]);
        (self.nexts[previous as usize], self.previous[next as usize]) = (next, previous);
        let next = bucket.map_or(0, |bucket| {
            std::mem::replace(&mut self.nexts[bucket], link as u32)
        });
        self.previous[next as usize] = own_next as u32;
        (self.previous[link], self.nexts[own_next]) = (bucket.unwrap_or(self.buckets) as u32, next);
    }

    /// Whether `visit` would look at a small part of the grid. If not, a scan of the items is quicker.
    pub(crate) fn narrows(&self, area: Rect) -> bool {
        let cells = ones(self.levels).map(|level| {
            let cells = area.size() * steps_per_unit(level as u32) / STEPS as f32 + 2.0;
            cells.x * cells.y
        });
        area.size().is_finite() && cells.sum::<f32>() < self.buckets as f32
    }

    /// Visits every item that touches `area`, edges included. A few others come too, and some twice.
    #[inline]
    pub(crate) fn visit(&self, area: Rect, mut visit: impl FnMut(u32)) {
        self.items(self.buckets - 1).for_each(&mut visit);
        for level in ones(self.levels).map(|level| level as u32) {
            let (min, max) = (steps(area.min, level), steps(area.max, level));
            // An item reaches into the cells after its own.
            let (first, last) = ((min >> STEP_BITS) - 1, max >> STEP_BITS);
            for y in first.y..last.y + 1 {
                for x in first.x..last.x + 1 {
                    let (cell, corner) = (hash(level, ivec2(x, y)), ivec2(x, y) * STEPS);
                    for item in self.items(self.bucket(cell)) {
                        if self.outlines[item as usize].touches(cell, min - corner, max - corner) {
                            visit(item);
                        }
                    }
                }
            }
        }
    }

    #[inline]
    fn items(&self, bucket: usize) -> impl Iterator<Item = u32> {
        let item = |link: u32| link.checked_sub(1);
        successors(item(self.nexts[bucket]), move |&last| {
            item(self.nexts[self.buckets + last as usize + 1])
        })
    }

    /// It is `NONE` for a rectangle that suits no level.
    #[inline]
    fn outline(&mut self, rect: Rect) -> Outline {
        let size = rect.size();
        let level = level_for(size.max_element()).max(self.finest_level);
        if level >= u64::BITS || !size.is_finite() {
            return Outline::NONE;
        }
        self.levels |= 1 << level;
        let (min, max) = (steps(rect.min, level), steps(rect.max, level));
        let cell = min >> STEP_BITS;
        Outline::new(hash(level, cell), min - cell * STEPS, max - cell * STEPS)
    }

    #[inline]
    fn bucket(&self, cell: u32) -> usize {
        cell as usize & (self.buckets - 2)
    }
}

/// Cells side by side get numbers side by side, so that their buckets share cache lines.
#[inline]
fn hash(level: u32, cell: IVec2) -> u32 {
    let strip = (cell.y as u64) << 32 | u64::from(((cell.x >> 3) as u32) << 6 | level);
    let mixed = strip.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    ((mixed >> 32) as u32).wrapping_add(cell.x as u32)
}

/// The finest level whose cells are wider than this.
#[inline]
fn level_for(width: f32) -> u32 {
    ((width.abs().to_bits() >> 23) + 1).saturating_sub(FINEST_EXPONENT)
}

/// A power of two, so that scaling by it is exact.
#[inline]
fn steps_per_unit(level: u32) -> f32 {
    f32::from_bits((2 * 127 + STEP_BITS - FINEST_EXPONENT - level) << 23)
}

/// It never falls as the point rises, and two points less than a cell apart end at most a cell's
/// steps apart. That is all that the grid needs of it. The limit keeps differences from overflowing.
#[inline]
fn steps(point: Vec2, level: u32) -> IVec2 {
    const LIMIT: Vec2 = Vec2::splat((1 << 29) as f32);
    (point * steps_per_unit(level))
        .max(-LIMIT)
        .min(LIMIT)
        .as_ivec2()
}
