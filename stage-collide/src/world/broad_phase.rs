//! Finds the colliders near an area. It is a hierarchical hash grid: each collider lies in the one
//! cell that holds its top left corner, on a level whose cells are at least as large as it is.
//!
//! Cells are lists linked through the entries, so a move allocates nothing. The order in which
//! colliders are found depends on their history, and no result may.

use stage_core::Rect;
use stage_core::glam::{IVec2, Vec2, ivec2};

use super::strips::Strips;
use crate::shape::touch;

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct BroadPhase {
    /// An emptied level is kept, with its memory.
    levels: Vec<Level>,
    /// By slot: the level, and the index among its entries.
    places: Vec<(u32, u32)>,
}

#[derive(Clone, Debug)]
struct Level {
    /// A power of two.
    cell_size: f32,
    entries: Vec<Entry>,
    /// The first entry of each bucket. Its length is a power of two.
    heads: Vec<u32>,
    /// Holds every entry, and may be larger.
    bounds: Rect,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Rect,
    cell: IVec2,
    slot: u32,
    next: u32,
}

impl BroadPhase {
    /// Adds or moves a collider. One whose bounds are [`Rect::NOTHING`] is taken out.
    #[inline]
    pub(super) fn set(&mut self, slot: u32, bounds: Rect) {
        // The margin covers the rounding of the size.
        let size = bounds.size().max_element() * 1.001;
        if let Some(&(level, index)) = self.places.get(slot as usize)
            && let Some(level) = self.levels.get_mut(level as usize)
            // A collider that turns or pulses stays on its level.
            && size <= level.cell_size
            && size * 8.0 > level.cell_size
        {
            level.move_entry(index, bounds);
        } else {
            self.remove(slot);
            if touch(bounds, bounds) {
                self.insert(slot, bounds, size);
            }
        }
    }

    pub(super) fn remove(&mut self, slot: u32) {
        let Some(place) = self.places.get_mut(slot as usize) else {
            return;
        };
        let (level, index) = std::mem::replace(place, (NONE, NONE));
        if let Some(moved) = self
            .levels
            .get_mut(level as usize)
            .and_then(|level| level.swap_remove(index))
        {
            self.places[moved as usize].1 = index;
        }
    }

    /// Gives the slot of each collider whose bounds touch `area`, once.
    #[inline]
    pub(super) fn each_in(&self, area: Rect, mut visit: impl FnMut(u32)) {
        for level in &self.levels {
            level.each_in(area, &mut visit);
        }
    }

    /// Gives each pair of slots whose bounds touch, once.
    pub(super) fn each_pair(&self, strips: &mut Strips, mut visit: impl FnMut(u32, u32)) {
        let Some(usual) = self.fullest().map(|level| level.cell_size) else {
            return;
        };
        let is_large = |level: &&Level| level.cell_size > usual * 8.0;
        let small = self.levels.iter().filter(|level| !is_large(level));
        let rects = small
            .flat_map(|level| &level.entries)
            .map(|entry| (entry.slot, entry.bounds));
        strips.each_pair(rects, usual * 2.0, &mut visit);
        // What would lie in many strips looks round itself, for all that is no larger.
        for large in self.levels.iter().filter(is_large) {
            for level in self
                .levels
                .iter()
                .filter(|level| level.cell_size <= large.cell_size)
            {
                for entry in &large.entries {
                    level.each_in(entry.bounds, &mut |other| {
                        if level.cell_size < large.cell_size || other < entry.slot {
                            visit(entry.slot, other);
                        }
                    });
                }
            }
        }
    }

    /// Holds every collider, and may be larger.
    pub(super) fn bounds(&self) -> Rect {
        self.levels
            .iter()
            .map(|level| level.bounds)
            .fold(Rect::NOTHING, Rect::union)
    }

    /// The length of way that one query handles well: a few cells of the fullest level.
    pub(super) fn stride(&self) -> f32 {
        let large = self.fullest().filter(|level| level.entries.len() > 32);
        large.map_or(f32::INFINITY, |level| level.cell_size * 4.0)
    }

    fn fullest(&self) -> Option<&Level> {
        self.levels.iter().max_by_key(|level| level.entries.len())
    }

    fn insert(&mut self, slot: u32, bounds: Rect, size: f32) {
        // The next power of two, which has no bits but its exponent's.
        let cell_size =
            f32::from_bits(((size * 1.01).max(1e-6).to_bits() & 0x7f80_0000) + 0x0080_0000);
        let found = self
            .levels
            .iter()
            .position(|level| level.cell_size == cell_size);
        let number = found.unwrap_or_else(|| {
            self.levels.push(Level {
                cell_size,
                entries: Vec::new(),
                heads: Vec::new(),
                bounds: Rect::NOTHING,
            });
            self.levels.len() - 1
        });
        if self.places.len() <= slot as usize {
            self.places.resize(slot as usize + 1, (NONE, NONE));
        }
        self.places[slot as usize] = (number as u32, self.levels[number].push(slot, bounds));
    }
}

impl Level {
    #[inline]
    fn cell_at(&self, point: Vec2) -> IVec2 {
        let cells = point / self.cell_size;
        ivec2(floor(cells.x), floor(cells.y))
    }

    /// The cells of a row are neighbours in memory, and the rows are spread by the golden ratio.
    #[inline]
    fn bucket(&self, cell: IVec2) -> usize {
        let count = self.heads.len();
        let row = (u64::from((cell.y as u32).wrapping_mul(0x9e37_79b9)) * count as u64) >> 32;
        (row as usize).wrapping_add(cell.x as usize) & (count - 1)
    }

    fn push(&mut self, slot: u32, bounds: Rect) -> u32 {
        let index = self.entries.len() as u32;
        self.bounds = self.bounds.union(bounds);
        self.entries.push(Entry {
            bounds,
            cell: self.cell_at(bounds.min),
            slot,
            next: NONE,
        });
        if self.heads.len() >= self.entries.len() * 4 {
            self.link(index);
        } else {
            self.heads = vec![NONE; (self.entries.len() * 4).next_power_of_two().max(16)];
            (0..=index).for_each(|index| self.link(index));
        }
        index
    }

    /// Returns the slot of the entry that took its place.
    fn swap_remove(&mut self, index: u32) -> Option<u32> {
        let last = self.entries.len() as u32 - 1;
        self.unlink(index);
        if index != last {
            self.unlink(last);
        }
        self.entries.swap_remove(index as usize);
        if self.entries.is_empty() {
            self.bounds = Rect::NOTHING;
        }
        let moved = self.entries.get(index as usize)?.slot;
        self.link(index);
        Some(moved)
    }

    #[inline]
    fn move_entry(&mut self, index: u32, bounds: Rect) {
        let cell = self.cell_at(bounds.min);
        self.bounds = self.bounds.union(bounds);
        self.entries[index as usize].bounds = bounds;
        if self.entries[index as usize].cell != cell {
            self.unlink(index);
            self.entries[index as usize].cell = cell;
            self.link(index);
        }
    }

    #[inline]
    fn link(&mut self, index: u32) {
        let bucket = self.bucket(self.entries[index as usize].cell);
        self.entries[index as usize].next = std::mem::replace(&mut self.heads[bucket], index);
    }

    #[inline]
    fn unlink(&mut self, index: u32) {
        let Entry { cell, next, .. } = self.entries[index as usize];
        let bucket = self.bucket(cell);
        let mut before = self.heads[bucket];
        if before == index {
            self.heads[bucket] = next;
            return;
        }
        while self.entries[before as usize].next != index {
            before = self.entries[before as usize].next;
        }
        self.entries[before as usize].next = next;
    }

    #[inline]
    fn each_in(&self, area: Rect, visit: &mut impl FnMut(u32)) {
        if !touch(area, self.bounds) {
            return;
        }
        let area = area.intersection(self.bounds);
        let (min, max) = (self.cell_at(area.min) - 1, self.cell_at(area.max));
        let count = max - min + 1;
        if i64::from(count.x) * i64::from(count.y) > self.entries.len() as i64 {
            let near = self
                .entries
                .iter()
                .filter(|entry| touch(entry.bounds, area));
            return near.for_each(|entry| visit(entry.slot));
        }
        for y in min.y..=max.y {
            for cell in (min.x..=max.x).map(|x| ivec2(x, y)) {
                let mut next = self.heads[self.bucket(cell)];
                while let Some(entry) = self.entries.get(next as usize) {
                    if (entry.cell == cell) & touch(entry.bounds, area) {
                        visit(entry.slot);
                    }
                    next = entry.next;
                }
            }
        }
    }
}

/// `f32::floor` is a call on the default x86-64 processor. The limit leaves room to count on.
#[inline]
pub(super) fn floor(value: f32) -> i32 {
    let value = value.clamp(-1e9, 1e9);
    value as i32 - i32::from((value as i32 as f32) > value)
}
