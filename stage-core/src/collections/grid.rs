//! A hierarchical hash grid of rectangles.
//!
//! Each level has square cells twice as wide as the last. An item lies in one cell only: the one
//! that holds its top left corner, on the finest level whose cells are wider than it. So moving an
//! item takes constant time, and a point meets four cells on each level that is in use. Cells are
//! hashed into buckets, so the memory follows the number of items and not the size of the world.

use glam::{IVec2, Vec2};

use super::bits::ones;
use crate::Rect;

const NONE: u32 = u32::MAX;
/// Marks a `Link::previous` as the number of a bucket, whose list the item starts.
const HEAD: u32 = 1 << 31;
/// The exponent, as an `f32` stores it, of the width of a cell of level 0.
const FINEST_EXPONENT: u32 = 127 - 24;

#[derive(Clone, Copy, Debug)]
struct Link {
    /// `NONE` for an item that is not in the grid.
    previous: u32,
    next: u32,
}

const UNLINKED: Link = Link {
    previous: NONE,
    next: NONE,
};

#[derive(Debug, Default)]
pub(crate) struct Grid {
    /// The first item of each bucket: a power of two of them, and then one for the items that are
    /// too large for any level, or not finite.
    heads: Vec<u32>,
    links: Vec<Link>,
    /// A bit for each level that has held an item since the last `clear`.
    levels: u64,
    /// Smaller items go on this level too. A few specks then add no level of countless cells.
    finest_level: u32,
}

impl Grid {
    /// Makes room for the items below `len`. Returns false if the grid must now be cleared.
    pub(crate) fn fit(&mut self, len: usize) -> bool {
        let buckets = len.div_ceil(2).next_power_of_two();
        let fits = self.links.len() <= len && buckets < self.heads.len();
        self.links.resize(len, UNLINKED);
        if !fits {
            self.heads.resize(buckets + 1, NONE);
        }
        fits
    }

    /// Removes every item, and suits the cells to items of a typical width.
    pub(crate) fn clear(&mut self, typical_width: f32) {
        self.heads.fill(NONE);
        self.links.fill(UNLINKED);
        self.levels = 0;
        self.finest_level = level_for(typical_width).min(u64::BITS - 1);
    }

    /// Gives an item a rectangle, or takes it out.
    #[inline]
    pub(crate) fn set(&mut self, item: u32, rect: Option<Rect>) {
        let Link { previous, next } = std::mem::replace(&mut self.links[item as usize], UNLINKED);
        match previous {
            NONE => {}
            HEAD.. => self.heads[(previous - HEAD) as usize] = next,
            _ => self.links[previous as usize].next = next,
        }
        if let Some(next) = self.links.get_mut(next as usize) {
            next.previous = previous;
        }
        let Some(rect) = rect else {
            return;
        };
        let bucket = self.bucket_for(rect);
        let next = std::mem::replace(&mut self.heads[bucket], item);
        if let Some(next) = self.links.get_mut(next as usize) {
            next.previous = item;
        }
        let previous = HEAD + bucket as u32;
        self.links[item as usize] = Link { previous, next };
    }

    /// Whether `visit` would look at a small part of the grid. If not, a scan of the items is quicker.
    pub(crate) fn narrows(&self, area: Rect) -> bool {
        let cells = self.cells(area).map(|(_, first, last)| {
            let size = last.as_vec2() - first.as_vec2() + 1.0;
            size.x.max(0.0) * size.y.max(0.0)
        });
        area.size().is_finite() && cells.sum::<f32>() < (self.heads.len() / 4) as f32
    }

    /// Visits every item that touches `area`, edges included. Others come too, and some twice.
    #[inline]
    pub(crate) fn visit(&self, area: Rect, mut visit: impl FnMut(u32)) {
        let mut visit_bucket = |bucket: usize| {
            let mut item = self.heads[bucket];
            while let Some(link) = self.links.get(item as usize) {
                visit(item);
                item = link.next;
            }
        };
        visit_bucket(self.heads.len() - 1);
        for (level, first, last) in self.cells(area) {
            for y in first.y..=last.y {
                (first.x..=last.x).for_each(|x| visit_bucket(self.bucket(level, IVec2::new(x, y))));
            }
        }
    }

    /// Each level in use, with the first and the last cell in which an item that touches `area` can lie.
    fn cells(&self, area: Rect) -> impl Iterator<Item = (u32, IVec2, IVec2)> {
        ones(self.levels).map(move |level| {
            let level = level as u32;
            let scale = cells_per_unit(level);
            (level, cell(area.min * scale - 1.0), cell(area.max * scale))
        })
    }

    #[inline]
    fn bucket_for(&mut self, rect: Rect) -> usize {
        let size = rect.size();
        let level = level_for(size.max_element()).max(self.finest_level);
        if level >= u64::BITS || !size.is_finite() {
            return self.heads.len() - 1;
        }
        self.levels |= 1 << level;
        self.bucket(level, cell(rect.min * cells_per_unit(level)))
    }

    /// Cells side by side get buckets side by side, and so share cache lines.
    #[inline]
    fn bucket(&self, level: u32, cell: IVec2) -> usize {
        let strip = (cell.y as u64) << 32 | u64::from((cell.x >> 3) as u32) << 6 ^ u64::from(level);
        let mixed = strip.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32;
        (mixed as usize).wrapping_add(cell.x as usize) & (self.heads.len() - 2)
    }
}

/// The finest level whose cells are wider than this.
#[inline]
fn level_for(width: f32) -> u32 {
    ((width.abs().to_bits() >> 23) + 1).saturating_sub(FINEST_EXPONENT)
}

/// A power of two, so that scaling by it is exact.
#[inline]
fn cells_per_unit(level: u32) -> f32 {
    f32::from_bits((2 * 127 - FINEST_EXPONENT - level) << 23)
}

/// It never falls as the point rises, which is all that the grid needs of it.
#[inline]
fn cell(scaled: Vec2) -> IVec2 {
    scaled.as_ivec2()
}
