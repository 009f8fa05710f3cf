use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use stage_core::glam::{IVec2, UVec2, ivec2};

use super::span::Span;
use crate::Tile;

const CHUNK_BITS: i32 = 5;
/// The cells along a side of a chunk.
pub(crate) const CHUNK: i32 = 1 << CHUNK_BITS;

type Chunk = [[Option<Tile>; CHUNK as usize]; CHUNK as usize];

/// Tiles by cell, with no edge: cells can be negative, and only the parts in use take memory.
///
/// Clones share their memory until one is changed, and then copy 32 x 32 cells at a time.
///
/// ```
/// use stage_core::glam::ivec2;
/// use stage_level::{Tile, TileGrid};
///
/// let mut grid = TileGrid::from_rows(["..=", "###"], &[('#', 0), ('=', 4)]);
/// assert_eq!(grid.get(ivec2(2, 0)), Some(Tile::new(4)));
/// grid.set(ivec2(-500, 9), Tile::new(1));
/// assert_eq!(grid.iter().count(), 5);
/// ```
#[derive(Clone, Default)]
pub struct TileGrid(Arc<Chunks>);

#[derive(Clone, Default)]
struct Chunks {
    /// By row, then column.
    stored: BTreeMap<(i32, i32), Arc<Chunk>>,
    /// The columns and the rows that have a chunk, for leaping over empty space.
    lines: [BTreeSet<i32>; 2],
}

impl TileGrid {
    /// An empty grid.
    pub fn new() -> Self {
        Self::default()
    }

    /// A cell for each character, from (0, 0). `legend` gives characters their tiles of the first
    /// tileset, and any other character is an empty cell.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        legend: &[(char, u32)],
    ) -> Self {
        let mut grid = Self::new();
        for (y, row) in (0..).zip(rows) {
            for (x, character) in (0..).zip(row.as_ref().chars()) {
                let entry = legend.iter().find(|(known, _)| *known == character);
                grid.set(ivec2(x, y), entry.map(|&(_, id)| Tile::new(id)));
            }
        }
        grid
    }

    /// Asks `tile` for every cell from (0, 0) up to `size`, row by row.
    pub fn from_fn(size: UVec2, mut tile: impl FnMut(IVec2) -> Option<Tile>) -> Self {
        let mut grid = Self::new();
        let max = size.min(IVec2::MAX.as_uvec2()).as_ivec2() - 1;
        for cell in (Span {
            min: IVec2::ZERO,
            max,
        })
        .cells()
        {
            grid.set(cell, tile(cell));
        }
        grid
    }

    /// The tile in a cell.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.row(chunk_of(cell).x, cell.y)?[within(cell.x)]
    }

    /// Puts a tile, or `None`, in a cell, and returns what was there.
    pub fn set(&mut self, cell: IVec2, tile: impl Into<Option<Tile>>) -> Option<Tile> {
        let (old, new) = (self.get(cell), tile.into());
        if old != new {
            let (Chunks { stored, lines }, at) = (Arc::make_mut(&mut self.0), chunk_of(cell));
            let chunk = stored.entry((at.y, at.x)).or_insert_with(|| {
                lines[0].insert(at.x);
                lines[1].insert(at.y);
                Arc::default()
            });
            Arc::make_mut(chunk)[within(cell.y)][within(cell.x)] = new;
        }
        old
    }

    /// Every tile with its cell, in an order that depends only on the cells.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.iter_in(IVec2::MIN, IVec2::MAX)
    }

    /// As [`iter`](Self::iter), for the cells from `min` to `max`, both included.
    pub(crate) fn iter_in(&self, min: IVec2, max: IVec2) -> impl Iterator<Item = (IVec2, Tile)> {
        let cells = Span { min, max };
        self.stored_in(chunks_of(cells))
            .flat_map(move |(at, chunk)| {
                let whole = Span {
                    min: at * CHUNK,
                    max: at * CHUNK + (CHUNK - 1),
                };
                let tile = |cell: IVec2| Some((cell, chunk[within(cell.y)][within(cell.x)]?));
                whole.intersection(cells).cells().filter_map(tile)
            })
    }

    #[cfg(feature = "tiled")]
    pub(crate) fn chunk_count(&self) -> usize {
        self.0.stored.len()
    }

    pub(crate) fn chunks_in(&self, chunks: Span) -> impl Iterator<Item = IVec2> {
        self.stored_in(chunks).map(|(at, _)| at)
    }

    /// The part of the row of cells `y` that lies in a column of chunks.
    pub(crate) fn row(&self, chunk_x: i32, y: i32) -> Option<&[Option<Tile>; CHUNK as usize]> {
        Some(&self.0.stored.get(&(y >> CHUNK_BITS, chunk_x))?[within(y)])
    }

    /// The nearest column (axis 0) or row that may hold a tile, starting at `from`.
    pub(crate) fn next_line(&self, axis: usize, from: i64, forwards: bool) -> Option<i32> {
        let lines = &self.0.lines[axis];
        if forwards {
            let from = i32::try_from(from.max(i32::MIN.into())).ok()?;
            Some(from.max(lines.range(from >> CHUNK_BITS..).next()? * CHUNK))
        } else {
            let from = i32::try_from(from.min(i32::MAX.into())).ok()?;
            Some(from.min(lines.range(..=from >> CHUNK_BITS).next_back()? * CHUNK + (CHUNK - 1)))
        }
    }

    fn stored_in(&self, chunks: Span) -> impl Iterator<Item = (IVec2, &Chunk)> {
        let Span { min, max } = chunks;
        let rows = (!chunks.is_empty()).then(|| self.0.lines[1].range(min.y..=max.y));
        rows.into_iter()
            .flatten()
            .flat_map(move |&y| self.0.stored.range((y, min.x)..=(y, max.x)))
            .map(|(&(y, x), chunk)| (ivec2(x, y), &**chunk))
    }
}

pub(crate) fn chunk_of(cell: IVec2) -> IVec2 {
    cell >> CHUNK_BITS
}

pub(crate) fn chunks_of(cells: Span) -> Span {
    Span {
        min: chunk_of(cells.min),
        max: chunk_of(cells.max),
    }
}

fn within(line: i32) -> usize {
    (line & (CHUNK - 1)) as usize
}

// Not derived, as a chunk that was emptied must not count.
impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for TileGrid {}

impl Hash for TileGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().for_each(|entry| entry.hash(state));
        state.write_u8(0xff);
    }
}

impl fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileGrid({} tiles)", self.iter().count())
    }
}
