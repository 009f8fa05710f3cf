//! Tiles that a cell's four bytes cannot hold: stacked, off the grid, turned, or partly clear.

use stage_core::glam::{Affine2, IVec2, Vec2};
use stage_core::{Rect, math};

use crate::{NonExhaustive, Tile};

/// Describes one of the tiles in a cell, for [`TileGrid::push`](crate::TileGrid::push).
#[derive(Clone, Debug, PartialEq)]
pub struct StackedTile {
    /// What it shows.
    pub tile: Tile,
    /// Moves its picture away from the cell. It still collides as that cell.
    pub offset: Vec2,
    /// Turns its picture clockwise about its middle, after any flip, in radians. A hexagon fits its
    /// cell at each sixth of a turn.
    pub rotation: f32,
    /// Opacity from 0 to 1. One by default.
    pub alpha: f32,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl StackedTile {
    /// An opaque tile that lies on its cell.
    pub fn new(tile: Tile) -> Self {
        Self {
            tile,
            offset: Vec2::ZERO,
            rotation: 0.0,
            alpha: 1.0,
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl From<Tile> for StackedTile {
    fn from(tile: Tile) -> Self {
        Self::new(tile)
    }
}

/// A tile of a stack, as a grid keeps it.
#[derive(Clone, Copy)]
pub(crate) struct Pushed {
    pub(crate) cell: IVec2,
    /// Its turn to be drawn: it counts the pushes to the grid, from 1. A tile that was set has 0.
    /// The count includes tiles that are gone, so only the order of these numbers is state.
    pub(crate) order: u32,
    pub(crate) tile: Tile,
    pub(crate) offset: Vec2,
    pub(crate) rotation: f32,
    pub(crate) alpha: f32,
}

impl Pushed {
    pub(crate) fn new(cell: IVec2, order: u32, tile: &StackedTile) -> Self {
        Self {
            cell,
            order,
            tile: tile.tile,
            offset: tile.offset,
            rotation: tile.rotation,
            alpha: tile.alpha,
        }
    }

    pub(super) fn stacked(&self) -> StackedTile {
        StackedTile {
            offset: self.offset,
            rotation: self.rotation,
            alpha: self.alpha,
            ..StackedTile::new(self.tile)
        }
    }

    /// The rectangle around its picture, which would fill `rect` if it were a plain tile.
    pub(crate) fn around(&self, rect: Rect) -> Rect {
        if self.rotation == 0.0 || rect.is_empty() {
            return rect.translated(self.offset);
        }
        rect.transformed(turn_within(rect, self.rotation))
            .translated(self.offset)
    }

    /// What it shows and where, as integers to compare and hash. State hashes hold these.
    pub(crate) fn bits(&self) -> (IVec2, u32, [u32; 4]) {
        let numbers = [self.offset.x, self.offset.y, self.rotation, self.alpha];
        // Adding zero makes -0 into 0.
        (
            self.cell,
            self.tile.to_bits(),
            numbers.map(|number| (number + 0.0).to_bits()),
        )
    }

    /// Whether it looks as its tile alone would.
    pub(crate) fn is_plain(&self) -> bool {
        self.offset == Vec2::ZERO && self.rotation == 0.0 && self.alpha == 1.0
    }
}

/// Puts tiles in the order in which an orthogonal layer draws them.
pub(super) fn sort(tiles: &mut [Pushed]) {
    tiles.sort_unstable_by_key(|tile| (tile.order, tile.cell.y, tile.cell.x));
}

/// A turn about the middle of `rect`.
pub(crate) fn turn_within(rect: Rect, angle: f32) -> Affine2 {
    let (axis, center) = (math::direction(angle), rect.center());
    Affine2::from_cols(axis, axis.perp(), center - axis.rotate(center))
}

/// The stacks in one row of a chunk.
#[derive(Clone, Default)]
pub(crate) struct StackRow {
    /// A bit for each column that has a stack.
    columns: u32,
    /// The tiles of one cell are in order, from the bottom up.
    pub(crate) tiles: Vec<Pushed>,
}

impl StackRow {
    pub(crate) fn has(&self, x: i32) -> bool {
        self.columns & column_bit(x) != 0
    }

    pub(super) fn push(&mut self, tile: Pushed) {
        self.columns |= column_bit(tile.cell.x);
        self.tiles.push(tile);
    }

    pub(super) fn clear_cell(&mut self, x: i32) {
        self.columns &= !column_bit(x);
        self.tiles.retain(|tile| tile.cell.x != x);
    }
}

fn column_bit(x: i32) -> u32 {
    1 << super::grid::within(x)
}
