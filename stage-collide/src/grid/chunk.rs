//! A square of cells, with the edges that they give.

use stage_core::glam::{IVec2, Vec2, ivec2};
use stage_core::{Rect, StateHasher};

use super::{CellShape, Layout};

/// A chunk has `1 << BITS` cells along a side, and a region as many chunks.
pub(super) const BITS: i32 = 4;
pub(super) const SLOTS: usize = 1 << (2 * BITS);
const LAST: i32 = (1 << BITS) - 1;

#[derive(Clone)]
pub(super) struct Chunk {
    pub(super) key: IVec2,
    /// By slot, one more than an index of `kinds`. Zero is an empty cell.
    cells: [u16; SLOTS],
    kinds: Vec<Kind>,
    /// In the order of their cells' slots.
    pub(super) pieces: Vec<Piece>,
    pub(super) edges: Vec<Edge>,
    /// Holds each of its shapes, from that shape's anchor.
    reach: Rect,
    /// Round its shapes.
    pub(super) shape_bounds: Rect,
    /// Round its shapes and its edges.
    pub(super) bounds: Rect,
    /// The sum of a hash of each cell with its shape.
    pub(super) cells_checksum: u64,
    /// A hash of its cells and its edges.
    pub(super) checksum: u64,
    /// Of its circles and capsules. It is zero if it has none.
    pub(super) largest_radius: f32,
}

#[derive(Clone)]
pub(super) struct Kind {
    pub(super) shape: CellShape,
    /// It is solid, and exactly as large as its cell.
    pub(super) is_whole: bool,
    /// The cells that hold it. At zero, its place in the list is free.
    count: u16,
}

/// A stretch of a shape's side that no other shape covers, measured from its cell's anchor.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Piece {
    pub(super) ends: [Vec2; 2],
    pub(super) part: u16,
    pub(super) slot: u8,
}

/// A straight run of pieces, in the grid's space.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub(super) ends: [Vec2; 2],
    pub(super) one_way: Option<Vec2>,
    /// That of its cell, unless it runs along several.
    pub(super) slot: Option<u8>,
    /// Whether another chunk may have an edge that goes straight on from each end.
    pub(super) goes_on: [bool; 2],
}

impl Chunk {
    pub(super) fn new(key: IVec2) -> Self {
        Self {
            key,
            cells: [0; SLOTS],
            kinds: Vec::new(),
            pieces: Vec::new(),
            edges: Vec::new(),
            reach: Rect::NOTHING,
            shape_bounds: Rect::NOTHING,
            bounds: Rect::NOTHING,
            cells_checksum: 0,
            checksum: 0,
            largest_radius: 0.0,
        }
    }

    #[inline]
    pub(super) fn cell(&self, slot: u8) -> IVec2 {
        (self.key << BITS) + ivec2(i32::from(slot) & LAST, i32::from(slot) >> BITS)
    }

    #[inline]
    pub(super) fn kind(&self, slot: u8) -> Option<&Kind> {
        let index = self.cells[usize::from(slot)].checked_sub(1)?;
        self.kinds.get(usize::from(index))
    }

    /// Its cells within a block of the grid's, row by row.
    #[inline]
    pub(super) fn cells_in(&self, block: Block) -> impl Iterator<Item = (IVec2, &Kind)> {
        (block.within(self.key)).filter_map(|cell| Some((cell, self.kind(slot_of(cell))?)))
    }

    /// Narrows a block that holds all the grid's cells that may touch `area`. One large shape makes
    /// such blocks wide everywhere, and should slow only its own chunk.
    #[inline]
    pub(super) fn narrowed(&self, block: Block, area: Rect, layout: &Layout) -> Block {
        match block.1.saturating_sub(block.0).min_element() > 4 {
            true => layout.cells_reaching(layout.padded(area, 0.0), self.reach),
            false => block,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.kinds.iter().all(|kind| kind.count == 0)
    }

    /// Returns how much that changed the checksum of its cells.
    pub(super) fn put(&mut self, cell: IVec2, shape: Option<&CellShape>, layout: &Layout) -> u64 {
        let hash = |shape: &CellShape| StateHasher::new().add(&(cell, shape)).finish();
        let (slot, mut change) = (usize::from(slot_of(cell)), shape.map_or(0, hash));
        if let Some(index) = std::mem::take(&mut self.cells[slot]).checked_sub(1) {
            let old = &mut self.kinds[usize::from(index)];
            old.count -= 1;
            change = change.wrapping_sub(hash(&old.shape));
        }
        if let Some(shape) = shape {
            let index = self.index_of(shape, layout);
            self.kinds[index].count += 1;
            self.cells[slot] = index as u16 + 1;
        }
        self.cells_checksum = self.cells_checksum.wrapping_add(change);
        change
    }

    fn index_of(&mut self, shape: &CellShape, layout: &Layout) -> usize {
        if let Some(index) = self.kinds.iter().position(|kind| kind.shape == *shape) {
            return index;
        }
        let kind = Kind {
            shape: shape.clone(),
            is_whole: layout.is_whole(shape),
            count: 0,
        };
        let Some(free) = self.kinds.iter().position(|kind| kind.count == 0) else {
            self.kinds.push(kind);
            return self.kinds.len() - 1;
        };
        self.kinds[free] = kind;
        free
    }

    /// Brings what follows from its cells alone up to date, after some were put.
    pub(super) fn measure(&mut self, layout: &Layout) {
        let placed = |(cell, kind): (IVec2, &Kind)| layout.bounds(cell, &kind.shape);
        let cells = self.cells_in(Block::ALL).map(placed);
        self.shape_bounds = cells.fold(Rect::NOTHING, Rect::union);
        self.bounds = self.shape_bounds;
        let in_use = self.kinds.iter().filter(|kind| kind.count > 0);
        let reaches = in_use.clone().map(|kind| kind.shape.bounds());
        self.reach = reaches.fold(Rect::NOTHING, Rect::union);
        let parts = in_use.flat_map(|kind| kind.shape.parts());
        self.largest_radius = parts.map(|part| part.radius).fold(0.0, f32::max);
    }

    pub(super) fn set_edges(&mut self, edges: Vec<Edge>) {
        let mut hasher = StateHasher::new();
        for edge in &edges {
            hasher.add(&(edge.ends, edge.one_way));
        }
        self.checksum = hasher.add(&self.cells_checksum).finish();
        let ends = edges.iter().flat_map(|edge| edge.ends);
        self.bounds = self.shape_bounds.union(Rect::around(ends));
        self.edges = edges;
    }
}

/// The place of a cell in its chunk, or of a chunk in its region.
#[inline]
pub(super) fn slot_of(cell: IVec2) -> u8 {
    ((cell.y & LAST) << BITS | cell.x & LAST) as u8
}

/// Some cells or chunks, from the first column and row to the last.
#[derive(Clone, Copy)]
pub(super) struct Block(pub(super) IVec2, pub(super) IVec2);

impl Block {
    pub(super) const ALL: Self = Self(IVec2::MIN, IVec2::MAX);

    /// The chunks that hold these cells, or the regions that hold these chunks.
    #[inline]
    pub(super) fn holders(self) -> Self {
        Self(self.0 >> BITS, self.1 >> BITS)
    }

    #[inline]
    pub(super) fn contains(self, at: IVec2) -> bool {
        (self.0.cmple(at) & at.cmple(self.1)).all()
    }

    /// Those in one holder, row by row.
    #[inline]
    pub(super) fn within(self, holder: IVec2) -> impl Iterator<Item = IVec2> {
        let first = holder << BITS;
        let (min, end) = (self.0.max(first), self.1.min(first + LAST) + 1);
        (min.y..end.y).flat_map(move |y| (min.x..end.x).map(move |x| ivec2(x, y)))
    }
}
