//! A hierarchical hash grid of rectangles.
//!
//! Each level has square cells twice as wide as the last. An item lies in one cell only: the one
//! that holds its top left corner, on the finest level whose cells are wider than it. So moving an
//! item takes constant time, and a point meets four cells on each level that is in use. Cells are
//! hashed into buckets, so the memory follows the number of items and not the size of the world.
//!
//! An item keeps a four-byte outline of its rectangle. A query turns most items down by that, and
//! its caller then has few to look up.

use glam::{IVec2, Vec2};

use super::bits::ones;
use crate::Rect;

/// The exponent, as an `f32` stores it, of the width of a cell of level 0.
const FINEST_EXPONENT: u32 = 127 - 24;
/// Coordinates are counted in steps, of which a cell is `1 << STEP_BITS` wide.
const STEP_BITS: u32 = 5;
const STEPS: i32 = 1 << STEP_BITS;

/// A rectangle in steps from the corner of its cell, and some bits of the cell's hash.
#[derive(Clone, Copy, Debug)]
struct Outline(u32);

impl Outline {
    const EDGE_BITS: u32 = STEP_BITS + 1;

    /// The edges are less than two cells from the corner.
    #[inline]
    fn new(tag: u8, min: IVec2, max: IVec2) -> Self {
        let edges = [min.x, min.y, max.x, max.y].into_iter();
        Self(edges.fold(tag.into(), |bits, edge| {
            bits << Self::EDGE_BITS | edge as u32
        }))
    }

    #[inline]
    fn touches(self, tag: u8, min: IVec2, max: IVec2) -> bool {
        let edge =
            |from_last: u32| (self.0 >> (from_last * Self::EDGE_BITS)) as i32 & (2 * STEPS - 1);
        (self.0 >> (4 * Self::EDGE_BITS) == tag.into())
            & (edge(3) <= max.x)
            & (edge(2) <= max.y)
            & (edge(1) >= min.x)
            & (edge(0) >= min.y)
    }
}

#[derive(Clone, Copy, Debug)]
struct Link {
    /// The index in `nexts` that leads to this link.
    previous: u32,
    outline: Outline,
}

/// Each bucket is a doubly linked list. Link 0 ends every list, and is also what an item outside the
/// grid is linked to. Whatever is written to it is never read, so moving an item takes no branch.
#[derive(Debug, Default)]
pub(crate) struct Grid {
    /// A power of two of them, and then one for items too large for any level, or not finite.
    buckets: usize,
    /// The first link of each bucket, and then the link after each link.
    nexts: Vec<u32>,
    /// The link of an item is its number plus one.
    links: Vec<Link>,
    /// A bit for each level that has held an item since the last `clear`.
    levels: u64,
    /// Smaller items go on this level too. A few specks then add no level of countless cells.
    finest_level: u32,
}

impl Grid {
    /// Makes room for the items below `len`. Returns false if the grid must now be cleared.
    pub(crate) fn fit(&mut self, len: usize) -> bool {
        let buckets = len.div_ceil(2).next_power_of_two() + 1;
        let fits = self.links.len() <= len + 1 && buckets <= self.buckets;
        if !fits {
            self.buckets = buckets;
        }
        self.nexts.resize(self.buckets + len + 1, 0);
        self.links.resize(len + 1, self.unlinked());
        fits
    }

    /// Removes every item, and suits the cells to items of a typical width.
    pub(crate) fn clear(&mut self, typical_width: f32) {
        let unlinked = self.unlinked();
        self.nexts.fill(0);
        self.links.fill(unlinked);
        self.levels = 0;
        self.finest_level = level_for(typical_width).min(u64::BITS - 1);
    }

    /// Gives an item a rectangle, or takes it out.
    #[inline]
    pub(crate) fn set(&mut self, item: u32, rect: Option<Rect>) {
        let (link, own_next) = (item as usize + 1, self.buckets + item as usize + 1);
        let (previous, next) = (self.links[link].previous, self.nexts[own_next]);
        self.nexts[previous as usize] = next;
        self.links[next as usize].previous = previous;
        let Some(rect) = rect else {
            (self.links[link], self.nexts[own_next]) = (self.unlinked(), 0);
            return;
        };
        let (bucket, outline) = self.place(rect);
        let next = std::mem::replace(&mut self.nexts[bucket], link as u32);
        self.links[next as usize].previous = own_next as u32;
        let previous = bucket as u32;
        (self.links[link], self.nexts[own_next]) = (Link { previous, outline }, next);
    }

    fn unlinked(&self) -> Link {
        Link {
            previous: self.buckets as u32,
            outline: Outline(0),
        }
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
        self.items(self.buckets - 1)
            .for_each(|(item, _)| visit(item));
        for level in ones(self.levels).map(|level| level as u32) {
            let (min, max) = (steps(area.min, level), steps(area.max, level));
            // An item reaches into the cells after its own.
            let (first, last) = ((min >> STEP_BITS) - 1, max >> STEP_BITS);
            for cell in
                (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
            {
                let ((bucket, tag), corner) = (self.bucket(level, cell), cell * STEPS);
                for (item, outline) in self.items(bucket) {
                    if outline.touches(tag, min - corner, max - corner) {
                        visit(item);
                    }
                }
            }
        }
    }

    #[inline]
    fn items(&self, bucket: usize) -> impl Iterator<Item = (u32, Outline)> {
        let mut next = self.nexts[bucket];
        std::iter::from_fn(move || {
            let (item, link) = (next.checked_sub(1)?, next as usize);
            next = self.nexts[self.buckets + link];
            Some((item, self.links[link].outline))
        })
    }

    /// The bucket for a rectangle, and its outline there.
    #[inline]
    fn place(&mut self, rect: Rect) -> (usize, Outline) {
        let size = rect.size();
        let level = level_for(size.max_element()).max(self.finest_level);
        if level >= u64::BITS || !size.is_finite() {
            return (self.buckets - 1, Outline(0));
        }
        self.levels |= 1 << level;
        let (min, max) = (steps(rect.min, level), steps(rect.max, level));
        let cell = min >> STEP_BITS;
        let ((bucket, tag), corner) = (self.bucket(level, cell), cell * STEPS);
        (bucket, Outline::new(tag, min - corner, max - corner))
    }

    /// The bucket and the tag of a cell. Cells side by side get buckets side by side, and so share
    /// cache lines.
    #[inline]
    fn bucket(&self, level: u32, cell: IVec2) -> (usize, u8) {
        let strip = (cell.y as u64) << 32 | u64::from(((cell.x >> 3) as u32) << 6 | level);
        let mixed = strip.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bucket = ((mixed >> 24) as usize).wrapping_add(cell.x as usize);
        (bucket & (self.buckets - 2), (mixed >> 56) as u8)
    }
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
