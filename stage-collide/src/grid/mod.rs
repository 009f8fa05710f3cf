//! Cells that collide as one surface.
//!
//! Each cell's sides are `cut` by the shapes round it into the pieces that lie open. The pieces of
//! a `chunk` are `weld`ed into edges, and a `query` joins those across chunks. Every step depends
//! only on what is near, so an `edit` redoes a neighbourhood and gets the bits of a fresh build.

mod cell_shape;
mod chunk;
mod cut;
mod edit;
mod export;
mod layout;
mod query;
mod store;
mod weld;

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use stage_core::glam::{IVec2, Vec2, ivec2};
use stage_core::{Rect, StateHash, StateHasher};

pub use cell_shape::CellShape;
use chunk::Block;
use edit::Changes;
pub use edit::GridWork;
pub use export::{GridChunk, GridOutline};
use layout::Layout;
pub use query::GridEdge;
use store::Store;

use crate::{CollideError, CollisionShape, Lattice};

/// The cells of a tile map as one shape, with no seams for anything to catch on.
///
/// Each cell holds a [`CellShape`]. Rays and sweeps meet only the outline of all the cells
/// together: sides that touch another shape are left out, and sides in a line are one edge. Shapes
/// that miss each other by less than 1/32 of a cell, and less than 0.4 units, count as touching.
///
/// The grid has no border, so cells can be negative, and only the parts in use take memory. A clone
/// costs nothing, and shares all that neither has changed since.
///
/// ```
/// use stage_collide::{CellShape, ColliderGrid, CollisionShape, Lattice};
/// use stage_core::Rect;
/// use stage_core::glam::{ivec2, vec2};
///
/// let mut ground = ColliderGrid::new(Lattice::orthogonal(vec2(16.0, 16.0)))?;
/// let rock = CellShape::solid(&ground.whole_cell()?)?;
/// ground.extend((-50..50).map(|x| (ivec2(x, 4), &rock)))?;
/// ground.set(ivec2(49, 4), None)?;
/// assert_eq!(ground.bounds(), Rect::new(-800.0, 64.0, 1584.0, 16.0));
/// let shape = CollisionShape::from(ground);
/// # Ok::<(), stage_collide::CollideError>(())
/// ```
#[derive(Clone)]
pub struct ColliderGrid(Arc<Store>);

impl ColliderGrid {
    /// The largest column or row, either side of zero. Further out, an `f32` cannot tell cells apart.
    pub const MAX_CELL: i32 = 1 << 22;

    /// A grid with no cell in use. It is an error if the cells have no area.
    pub fn new(lattice: Lattice) -> Result<Self, CollideError> {
        lattice.check().map_err(CollideError::Invalid)?;
        Ok(Self(Arc::new(Store::new(Layout::new(lattice)))))
    }

    /// Rectangular cells, one for each character, from (0, 0). A character that `legend` does not
    /// list is an empty cell.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        cell_size: Vec2,
        legend: &[(char, &CellShape)],
    ) -> Result<Self, CollideError> {
        let (mut grid, mut cells) = (Self::new(Lattice::orthogonal(cell_size))?, Vec::new());
        for (y, row) in (0..).zip(rows) {
            for (x, symbol) in (0..).zip(row.as_ref().chars()) {
                let entry = legend.iter().find(|(listed, _)| *listed == symbol);
                cells.extend(entry.map(|&(_, shape)| (ivec2(x, y), shape)));
            }
        }
        grid.extend(cells).map(|()| grid)
    }

    /// Where its cells lie.
    pub fn lattice(&self) -> Lattice {
        self.0.layout.lattice
    }

    /// The rectangle, diamond or hexagon that fills a cell, measured as a [`CellShape`] is.
    pub fn whole_cell(&self) -> Result<CollisionShape, CollideError> {
        CollisionShape::polygon(self.0.layout.corners())
    }

    /// The upright rectangle round all its shapes. With none, it is [`Rect::NOTHING`].
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// The shape in a cell.
    pub fn get(&self, cell: IVec2) -> Option<&CellShape> {
        self.0.kind(cell).map(|kind| &kind.shape)
    }

    /// Every cell in use with its shape, in an order that depends only on the cells.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &CellShape)> {
        let cells = (self.0.chunks_in(Block::ALL)).flat_map(|chunk| chunk.cells_in(Block::ALL));
        cells.map(|(cell, kind)| (cell, &kind.shape))
    }

    /// Puts a shape, or `None`, in a cell. Only the edges near it are worked out again.
    ///
    /// A shape in a cell beyond [`MAX_CELL`](Self::MAX_CELL) is an error.
    pub fn set<'a>(
        &mut self,
        cell: IVec2,
        shape: impl Into<Option<&'a CellShape>>,
    ) -> Result<(), CollideError> {
        self.edit([(cell, shape.into())]).map(drop)
    }

    /// Sets many cells, and works out their edges once. An error keeps the cells before it.
    pub fn extend(
        &mut self,
        cells: impl IntoIterator<Item = (IVec2, impl Borrow<CellShape>)>,
    ) -> Result<(), CollideError> {
        let cells = cells.into_iter().map(|(cell, shape)| (cell, Some(shape)));
        self.edit(cells).map(drop)
    }

    /// Sets or clears many cells, and says how much work that took.
    #[doc(hidden)]
    pub fn edit(
        &mut self,
        cells: impl IntoIterator<Item = (IVec2, Option<impl Borrow<CellShape>>)>,
    ) -> Result<GridWork, CollideError> {
        let mut changes = None;
        let outcome = (cells.into_iter()).try_for_each(|(cell, shape)| {
            self.put(cell, shape.as_ref().map(Borrow::borrow), &mut changes)
        });
        let work = changes.map(|changes| Arc::make_mut(&mut self.0).repair(changes));
        outcome.map(|()| work.unwrap_or_default())
    }

    /// That of its circles and capsules, or zero.
    pub(crate) fn largest_radius(&self) -> f32 {
        self.0.largest_radius
    }

    /// How long a way one query of its parts handles well.
    pub(crate) fn stride(&self) -> f32 {
        8.0 * self.0.layout.cell_size()
    }

    fn put(
        &mut self,
        cell: IVec2,
        shape: Option<&CellShape>,
        changes: &mut Option<Changes>,
    ) -> Result<(), CollideError> {
        if self.get(cell) == shape {
            return Ok(());
        }
        let limit = IVec2::splat(Self::MAX_CELL);
        let is_finite = |shape| self.0.layout.bounds(cell, shape).size().is_finite();
        if !Block(-limit, limit).contains(cell) || !shape.is_none_or(is_finite) {
            let IVec2 { x, y } = cell;
            return Err(CollideError::Invalid(format!(
                "the cell ({x}, {y}) is too far out to collide"
            )));
        }
        Arc::make_mut(&mut self.0).put(cell, shape, changes.get_or_insert_default());
        Ok(())
    }
}

/// Grids are equal if they have the same lattice and the same hash of their cells, so comparing
/// takes no longer for a large one.
impl PartialEq for ColliderGrid {
    fn eq(&self, other: &Self) -> bool {
        self.0.checksum == other.0.checksum && self.lattice() == other.lattice()
    }
}

impl StateHash for ColliderGrid {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.lattice(), self.0.checksum));
    }
}

impl fmt::Debug for ColliderGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ColliderGrid({} cells)", self.iter().count())
    }
}
