use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use stage_core::glam::{IVec2, UVec2, ivec2};

use super::span::Span;
use super::stack::{self, Pushed, StackRow};
use crate::{StackedTile, Tile};

const CHUNK_BITS: i32 = 5;
/// The cells along a side of a chunk.
pub(crate) const CHUNK: i32 = 1 << CHUNK_BITS;

#[derive(Clone, Default)]
struct Chunk {
    /// The top tile of each cell.
    cells: [[Option<Tile>; CHUNK as usize]; CHUNK as usize],
    /// By row. Empty until a tile is pushed here.
    stacks: Vec<StackRow>,
}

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
    /// `None` until a tile is pushed.
    pushes: Option<Pushes>,
}

#[derive(Clone, Copy)]
struct Pushes {
    count: u32,
    /// Called through a pointer, so that a game with no stacks links no sort for them.
    sort: fn(&mut [Pushed]),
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

    /// The tile in a cell. Of a [stack](Self::push), it is the one on top.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.row(chunk_of(cell).x, cell.y)?[within(cell.x)]
    }

    /// Puts a tile, or `None`, in a cell, and returns what was there. It replaces a whole stack.
    pub fn set(&mut self, cell: IVec2, tile: impl Into<Option<Tile>>) -> Option<Tile> {
        let (old, new) = (self.get(cell), tile.into());
        if old != new || self.is_stacked(cell) {
            let chunk = self.chunk_mut(cell);
            chunk.cells[within(cell.y)][within(cell.x)] = new;
            if let Some(row) = chunk.stacks.get_mut(within(cell.y)) {
                row.clear_cell(cell.x);
            }
        }
        old
    }

    /// Puts a tile on top of what a cell holds, perhaps off the grid, turned or partly clear.
    ///
    /// On an orthogonal level, tiles that were pushed are drawn over those that were set, in the
    /// order of the calls, whichever cells they are in. On any other, a stack is drawn in its cell's turn.
    ///
    /// ```
    /// use stage_core::glam::{ivec2, vec2};
    /// use stage_level::{StackedTile, Tile, TileGrid};
    ///
    /// let (wall, moss) = (Tile::new(0), Tile::new(7));
    /// let mut grid = TileGrid::from_rows(["#"], &[('#', 0)]);
    /// grid.push(ivec2(0, 0), StackedTile { offset: vec2(0.0, -3.0), ..StackedTile::new(moss) });
    /// assert_eq!(grid.get(ivec2(0, 0)), Some(moss));
    /// assert!(grid.stack(ivec2(0, 0)).map(|stacked| stacked.tile).eq([wall, moss]));
    /// ```
    pub fn push(&mut self, cell: IVec2, tile: impl Into<StackedTile>) {
        let pushes = self.pushes_mut();
        (pushes.count, pushes.sort) = (pushes.count.saturating_add(1), stack::sort);
        let order = pushes.count;
        self.add(Pushed::new(cell, order, &tile.into()));
    }

    /// Replaces what a cell holds. The tile takes the turn of the one that was on top.
    pub(crate) fn set_stacked(&mut self, cell: IVec2, tile: &StackedTile) {
        self.set_unsorted(cell, tile);
        if self.has_stacks() {
            self.pushes_mut().sort = stack::sort;
        }
    }

    /// As [`set_stacked`](Self::set_stacked), for a grid that is drawn cell by cell, and so needs no
    /// sort linked.
    pub(crate) fn set_unsorted(&mut self, cell: IVec2, tile: &StackedTile) {
        let order = self.pushed_at(cell).last().map_or(0, |top| top.order);
        let tile = Pushed::new(cell, order, tile);
        if order == 0 && tile.is_plain() {
            self.set(cell, tile.tile);
        } else {
            self.set(cell, None);
            self.pushes_mut();
            self.add(tile);
        }
    }

    fn pushes_mut(&mut self) -> &mut Pushes {
        Arc::make_mut(&mut self.0).pushes.get_or_insert(Pushes {
            count: 0,
            sort: |_| {},
        })
    }

    fn add(&mut self, tile: Pushed) {
        let cell = tile.cell;
        let chunk = self.chunk_mut(cell);
        chunk.stacks.resize_with(CHUNK as usize, StackRow::default);
        let row = &mut chunk.stacks[within(cell.y)];
        let top = chunk.cells[within(cell.y)][within(cell.x)].replace(tile.tile);
        if let Some(plain) = top.filter(|_| !row.has(cell.x)) {
            row.push(Pushed::new(cell, 0, &plain.into()));
        }
        row.push(tile);
    }

    /// Every tile in a cell, from the bottom up.
    pub fn stack(&self, cell: IVec2) -> impl Iterator<Item = StackedTile> {
        let plain = self.get(cell).filter(|_| !self.is_stacked(cell));
        let pushed = self.pushed_at(cell).map(Pushed::stacked);
        plain.map(StackedTile::new).into_iter().chain(pushed)
    }

    /// The top tile of every cell with that cell, in an order that depends only on the cells.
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
                let tile = |cell: IVec2| Some((cell, chunk.cells[within(cell.y)][within(cell.x)]?));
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
        Some(&self.0.stored.get(&(y >> CHUNK_BITS, chunk_x))?.cells[within(y)])
    }

    /// Whether a tile was ever pushed.
    pub(crate) fn has_stacks(&self) -> bool {
        self.0.pushes.is_some()
    }

    pub(crate) fn is_stacked(&self, cell: IVec2) -> bool {
        let row = self.stack_row(chunk_of(cell).x, cell.y);
        row.is_some_and(|row| row.has(cell.x))
    }

    /// The stacks in that [`row`](Self::row).
    pub(crate) fn stack_row(&self, chunk_x: i32, y: i32) -> Option<&StackRow> {
        self.0.pushes?;
        let chunk = self.0.stored.get(&(y >> CHUNK_BITS, chunk_x))?;
        chunk.stacks.get(within(y))
    }

    /// The tiles of a cell's stack from the bottom up, or none for a plain cell.
    pub(crate) fn pushed_at(&self, cell: IVec2) -> impl Iterator<Item = &Pushed> {
        let row = self.stack_row(chunk_of(cell).x, cell.y);
        let tiles = row.filter(|row| row.has(cell.x)).map(|row| &row.tiles[..]);
        let tiles = tiles.unwrap_or_default().iter();
        tiles.filter(move |tile| tile.cell == cell)
    }

    /// The tiles of every stack.
    pub(crate) fn pushed(&self) -> impl Iterator<Item = &Pushed> {
        let rows = self.0.stored.values().flat_map(|chunk| &chunk.stacks);
        rows.flat_map(|row| &row.tiles)
    }

    /// Puts some of its stacked tiles in the order in which they are drawn.
    pub(crate) fn sort_pushed(&self, tiles: &mut [Pushed]) {
        if let Some(pushes) = self.0.pushes {
            (pushes.sort)(tiles);
        }
    }

    /// The tiles of every stack as they are drawn, and whether each has a turn of its own.
    fn drawn_stacks(&self) -> impl Iterator<Item = (bool, (IVec2, u32, [u32; 4]))> {
        let mut tiles: Vec<_> = self.pushed().copied().collect();
        stack::sort(&mut tiles);
        tiles.into_iter().map(|tile| (tile.order != 0, tile.bits()))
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

    fn chunk_mut(&mut self, cell: IVec2) -> &mut Chunk {
        let (Chunks { stored, lines, .. }, at) = (Arc::make_mut(&mut self.0), chunk_of(cell));
        Arc::make_mut(stored.entry((at.y, at.x)).or_insert_with(|| {
            lines[0].insert(at.x);
            lines[1].insert(at.y);
            Arc::default()
        }))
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

pub(super) fn within(line: i32) -> usize {
    (line & (CHUNK - 1)) as usize
}

// Not derived, as a chunk that was emptied must not count.
impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter()) && self.drawn_stacks().eq(other.drawn_stacks())
    }
}

impl Eq for TileGrid {}

impl Hash for TileGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().for_each(|entry| entry.hash(state));
        self.drawn_stacks().for_each(|tile| tile.hash(state));
        state.write_u8(0xff);
    }
}

impl fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileGrid({} tiles)", self.iter().count())
    }
}
