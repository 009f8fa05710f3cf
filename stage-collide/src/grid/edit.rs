//! Changes cells, and works out again the pieces and the edges that they can affect.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use foldhash::fast::FixedState;
use stage_core::Rect;
use stage_core::glam::{IVec2, ivec2};

use super::CellShape;
use super::chunk::{BITS, Block, Chunk, Kind, Piece, slot_of};
use super::cut::{Neighbor, cut};
use super::store::Store;
use super::weld::{self, INFLUENCE};
use crate::shape::touch;

/// How near, in tolerances, a shape must be to cover a side of another.
const NEAR: f32 = 2.0;
/// So many neighbourhoods are remembered during an edit.
const REMEMBERED: usize = 1 << 14;

/// How much one edit worked out again.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GridWork {
    /// The cells whose sides were compared with the shapes round them.
    pub cells: usize,
    /// The chunks whose edges were joined and merged.
    pub chunks: usize,
}

/// For each of some chunks, by row and column, the area in which something has changed.
#[derive(Default)]
pub(super) struct Changes(BTreeMap<(i32, i32), Rect>);

impl Changes {
    fn add(&mut self, key: IVec2, area: Rect) {
        let known = self.0.entry((key.y, key.x)).or_insert(area);
        *known = known.union(area);
    }

    fn iter(&self) -> impl Iterator<Item = (IVec2, Rect)> {
        self.0.iter().map(|(&(y, x), &area)| (ivec2(x, y), area))
    }

    /// The changed chunks that still have cells, and all within so many tolerances of a change.
    fn spread(&self, store: &Store, tolerances: f32) -> Self {
        let mut spread = Self::default();
        for (key, area) in self.iter() {
            let area = store.layout.padded(area, tolerances);
            for chunk in store.chunks_touching(area).chain(store.chunk(key)) {
                spread.add(chunk.key, area);
            }
        }
        spread
    }
}

impl Store {
    /// Changes a cell to something else. [`repair`](Self::repair) must follow.
    pub(super) fn put(&mut self, cell: IVec2, shape: Option<&CellShape>, changes: &mut Changes) {
        let layout = self.layout;
        let chunk = self.chunk_mut(cell >> BITS);
        let old = chunk.kind(slot_of(cell)).map(|kind| &kind.shape);
        let both = old.into_iter().chain(shape).map(CellShape::bounds);
        let reach = both.fold(Rect::NOTHING, Rect::union);
        changes.add(chunk.key, reach.translated(layout.anchor(cell)));
        let change = chunk.put(cell, shape, &layout);
        self.checksum = self.checksum.wrapping_add(change);
        self.reach = self.reach.union(reach);
    }

    pub(super) fn repair(&mut self, mut changes: Changes) -> GridWork {
        let (layout, mut work) = (self.layout, GridWork::default());
        for (key, _) in changes.iter() {
            let chunk = self.chunk_mut(key);
            chunk.measure(&layout);
            if chunk.is_empty() {
                self.chunk_remove(key);
            }
        }
        let mut cutter = Cutter::default();
        for (key, area) in changes.spread(self, NEAR).iter() {
            let Some(chunk) = self.chunk(key) else {
                continue;
            };
            let (pieces, changed) = cutter.pieces(self, chunk, area);
            if pieces != chunk.pieces {
                self.chunk_mut(key).pieces = pieces;
            }
            if let Some(changed) = changed {
                changes.add(key, changed);
            }
        }
        work.cells = cutter.cells;
        for (key, _) in changes.spread(self, INFLUENCE).iter() {
            let Some(chunk) = self.chunk(key) else {
                continue;
            };
            let edges = weld::edges(self, chunk);
            if edges != chunk.edges || changes.0.contains_key(&(key.y, key.x)) {
                self.chunk_mut(key).set_edges(edges);
            }
            work.chunks += 1;
        }
        self.measure();
        work
    }
}

/// The offset, the order and the address of each shape near a cell.
type Neighborhood = Vec<([u32; 2], i8, usize)>;

/// Most of a map repeats a few neighbourhoods, so it cuts each of them once.
#[derive(Default)]
struct Cutter {
    /// Each gives a range of `found`.
    known: HashMap<Neighborhood, Range<usize>, FixedState>,
    found: Vec<Piece>,
    key: Neighborhood,
    cells: usize,
}

impl Cutter {
    /// A chunk's pieces after a change in `area`, and the bounds of the cells whose pieces differ.
    fn pieces(&mut self, store: &Store, chunk: &Chunk, area: Rect) -> (Vec<Piece>, Option<Rect>) {
        let (mut pieces, mut changed, mut near) = (Vec::new(), None, Vec::new());
        let (block, mut rest) = (store.cells_near(area), &chunk.pieces[..]);
        for (cell, kind) in chunk.cells_in(Block::ALL) {
            let (slot, first) = (slot_of(cell), pieces.len());
            rest = &rest[rest.iter().take_while(|piece| piece.slot < slot).count()..];
            let old = &rest[..rest.iter().take_while(|piece| piece.slot == slot).count()];
            let bounds = (block.contains(cell)).then(|| store.layout.bounds(cell, &kind.shape));
            let Some(bounds) = bounds.filter(|&bounds| touch(bounds, area)) else {
                pieces.extend_from_slice(old);
                continue;
            };
            self.cells += 1;
            if !is_buried(store, chunk, cell, kind) {
                neighbors(store, cell, kind, &mut near);
                let found = self.cut(store, &kind.shape, &near);
                pieces.extend(found.iter().map(|&piece| Piece { slot, ..piece }));
            }
            if pieces[first..] != *old {
                changed = Some(bounds.union(changed.unwrap_or(bounds)));
            }
        }
        pieces.shrink_to_fit();
        (pieces, changed)
    }

    fn cut(&mut self, store: &Store, shape: &CellShape, near: &[Neighbor<'_>]) -> &[Piece] {
        self.key.clear();
        self.key.extend(near.iter().map(|it| {
            let offset = it.offset.to_array().map(f32::to_bits);
            (offset, it.order as i8, it.shape.address())
        }));
        if let Some(range) = self.known.get(&self.key) {
            return &self.found[range.clone()];
        }
        if self.known.len() == REMEMBERED {
            self.known.clear();
            self.found.clear();
        }
        let first = self.found.len();
        cut(shape, near, &store.layout, &mut self.found);
        self.known.insert(self.key.clone(), first..self.found.len());
        &self.found[first..]
    }
}

/// Whether it is a whole cell among whole cells, as most of a map's are.
fn is_buried(store: &Store, chunk: &Chunk, cell: IVec2, kind: &Kind) -> bool {
    let lattice = &store.layout.lattice;
    let kind_of = |other: IVec2| match other >> BITS == chunk.key {
        true => chunk.kind(slot_of(other)),
        false => store.kind(other),
    };
    let is_whole = |side| kind_of(lattice.across(cell, side)).is_some_and(|it| it.is_whole);
    kind.is_whole && (0..lattice.sides()).all(is_whole)
}

fn neighbors<'a>(store: &'a Store, cell: IVec2, kind: &Kind, out: &mut Vec<Neighbor<'a>>) {
    let layout = &store.layout;
    let area = kind.shape.bounds().grown(NEAR * layout.tolerance);
    let placed = layout.padded(area.translated(layout.anchor(cell)), 0.0);
    let block = store.cells_near(placed);
    out.clear();
    for chunk in (store.chunks_in(block)).filter(|chunk| touch(chunk.shape_bounds, placed)) {
        let block = chunk.narrowed(block, placed, layout);
        chunk
            .cells_in(block)
            .for_each(|(other, Kind { shape, .. })| {
                let offset = layout.lattice.between(cell, other);
                if touch(shape.bounds().translated(offset), area) {
                    let order = (other.y, other.x).cmp(&(cell.y, cell.x));
                    out.push(Neighbor {
                        shape,
                        offset,
                        order,
                    });
                }
            });
    }
}
