//! A grid chunk by chunk, for those who keep a copy of it in another form, as a physics engine does.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use stage_core::Rect;
use stage_core::glam::{IVec2, Vec2};

use super::chunk::{Block, Chunk};
use super::{ColliderGrid, GridEdge};
use crate::shape::Part;

/// 16 x 16 cells of a grid, of which at least one is in use.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct GridChunk<'a> {
    grid: &'a ColliderGrid,
    chunk: &'a Chunk,
}

/// Outer edges, joined end to end. They run clockwise round their solid on the screen.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct GridOutline {
    /// A closed one does not repeat its first point.
    pub points: Vec<Vec2>,
    /// Whether an edge runs from the last point to the first.
    pub is_closed: bool,
    /// The side from which alone it stops things.
    pub one_way: Option<Vec2>,
}

impl ColliderGrid {
    /// Every chunk, in an order that depends only on the cells.
    #[doc(hidden)]
    pub fn chunks(&self) -> impl Iterator<Item = GridChunk<'_>> {
        (self.0.chunks_in(Block::ALL)).map(|chunk| GridChunk { grid: self, chunk })
    }

    /// The chunk with this key, if it has a cell in use.
    #[doc(hidden)]
    pub fn chunk(&self, key: IVec2) -> Option<GridChunk<'_>> {
        (self.0.chunk(key)).map(|chunk| GridChunk { grid: self, chunk })
    }

    /// The keys of the chunks that were added, changed or removed since `earlier`, row by row. It
    /// is quick if that is a clone of this grid, and right for any grid.
    #[doc(hidden)]
    pub fn changed_chunks(&self, earlier: &Self) -> Vec<IVec2> {
        let mut keys: Vec<_> = if self.lattice() == earlier.lattice() {
            let removed = earlier.0.chunks_unlike(&self.0);
            self.0.chunks_unlike(&earlier.0).chain(removed).collect()
        } else {
            let both = self.chunks().chain(earlier.chunks());
            both.map(GridChunk::key).collect()
        };
        keys.sort_unstable_by_key(|key| (key.y, key.x));
        keys.dedup();
        keys
    }

    /// The outlines of the whole grid, merged and joined across chunks.
    #[doc(hidden)]
    pub fn outlines(&self) -> Vec<GridOutline> {
        let mut edges = Vec::new();
        self.each_edge(self.bounds(), |edge| edges.push(edge));
        join(&edges)
    }
}

impl<'a> GridChunk<'a> {
    /// Its first cell, divided by 16.
    pub fn key(self) -> IVec2 {
        self.chunk.key
    }

    /// The upright rectangle round its shapes and edges, in the grid's space.
    pub fn bounds(self) -> Rect {
        self.chunk.bounds
    }

    /// A hash of its cells and its edges.
    pub fn checksum(self) -> u64 {
        self.chunk.checksum
    }

    /// The outer edges of its cells, merged within it.
    pub fn edges(self) -> impl Iterator<Item = GridEdge> {
        (self.chunk.edges.iter()).map(move |edge| GridEdge::of(self.chunk, edge))
    }

    /// Its edges, joined. An outline that goes on in another chunk is open.
    pub fn outlines(self) -> Vec<GridOutline> {
        join(&self.edges().collect::<Vec<_>>())
    }

    /// The filled convex parts of its cells.
    pub fn parts(self) -> impl Iterator<Item = Part<'a>> {
        (self.grid).parts_in(self.chunk, Block::ALL, self.chunk.bounds)
    }

    /// Its circles and capsules, which have no edges.
    pub fn round_parts(self) -> impl Iterator<Item = Part<'a>> {
        let parts = (self.chunk.largest_radius > 0.0).then(|| self.parts());
        (parts.into_iter().flatten()).filter(|part| part.convex.radius() > 0.0)
    }
}

impl fmt::Debug for GridChunk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GridChunk({})", self.key())
    }
}

fn join(edges: &[GridEdge]) -> Vec<GridOutline> {
    // Adding zero makes -0 into 0.
    let bits = |point: Vec2| (point + 0.0).to_array().map(f32::to_bits);
    let key = |edge: &GridEdge, end: usize| (bits(edge.ends[end]), edge.one_way.map(bits));
    let mut unused = BTreeMap::<_, Vec<_>>::new();
    for edge in edges.iter().rev() {
        unused.entry(key(edge, 0)).or_default().push(edge);
    }
    let ends: BTreeSet<_> = edges.iter().map(|edge| key(edge, 1)).collect();
    // Open outlines come first, so that none is begun in its middle.
    let heads = edges.iter().filter(|edge| !ends.contains(&key(edge, 0)));
    let mut outlines = Vec::new();
    for first in heads.chain(edges) {
        let (mut points, mut at) = (vec![first.ends[0]], key(first, 0));
        let mut is_closed = false;
        while !is_closed && let Some(edge) = unused.get_mut(&at).and_then(Vec::pop) {
            at = key(edge, 1);
            is_closed = at == key(first, 0);
            points.extend((!is_closed).then_some(edge.ends[1]));
        }
        if points.len() > 1 {
            outlines.push(GridOutline {
                points,
                is_closed,
                one_way: first.one_way,
            });
        }
    }
    outlines
}
