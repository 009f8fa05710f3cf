use stage_core::glam::{IVec2, Vec2};

use crate::{GridGeometry, LevelError, Orientation, OwnedTerrain, Solidity, TileGrid, TileRules};

/// The first and the last of some columns or rows. They may lie beyond what a grid can hold.
pub(super) type Lines = [i64; 2];

/// A grid of tiles, seen as walls and platforms. It only borrows, so make one when you need it.
///
/// ```
/// use stage_core::Rect;
/// use stage_core::glam::{Vec2, vec2};
/// use stage_level::{Terrain, TileGrid, TileRules};
///
/// let grid = TileGrid::from_rows(["...#", "####"], &[('#', 0)]);
/// let rules = TileRules::all_solid();
/// let terrain = Terrain::new(&grid, vec2(16.0, 16.0), &rules);
///
/// let run = terrain.slide(Rect::new(0.0, 4.0, 8.0, 12.0), vec2(500.0, 1.0));
/// assert_eq!(run.moved, vec2(40.0, 0.0));
/// assert!(run.floor.is_some() && run.right.is_some());
///
/// let sight = terrain.ray(vec2(8.0, 8.0), Vec2::X, f32::INFINITY);
/// assert_eq!(sight.map(|hit| hit.distance), Some(40.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Terrain<'a> {
    pub(super) grid: &'a TileGrid,
    rules: &'a TileRules,
    cell_size: Vec2,
    offset: Vec2,
    dropping: bool,
}

impl<'a> Terrain<'a> {
    /// With cell (0, 0) at zero. Cells with no area stop nothing.
    ///
    /// The cells are taken to be rectangles, whatever level the grid came from.
    pub fn new(grid: &'a TileGrid, cell_size: Vec2, rules: &'a TileRules) -> Self {
        Self {
            grid,
            rules,
            cell_size,
            offset: Vec2::ZERO,
            dropping: false,
        }
    }

    /// The same with the top left corner of cell (0, 0) at `offset`.
    #[must_use]
    pub fn at(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// The same on a layer's cells, which must be rectangles.
    pub(crate) fn on(self, geometry: GridGeometry) -> Result<Self, LevelError> {
        match geometry.orientation() {
            Orientation::Orthogonal => Ok(self.at(geometry.origin())),
            other => Err(LevelError::Invalid(format!(
                "a `Terrain` needs an orthogonal level, and this one is {}; with the feature \
                 `collide`, the layer's `collider` works on any level, and so do its shadows",
                other.name()
            ))),
        }
    }

    /// If true, one-way tiles stop nothing. One tick of this takes a box down through a platform.
    #[must_use]
    pub fn dropping(self, dropping: bool) -> Self {
        Self { dropping, ..self }
    }

    /// The same in a form that borrows nothing, so that nodes can move while it is in use.
    pub fn owned(self) -> OwnedTerrain {
        OwnedTerrain {
            grid: self.grid.clone(),
            rules: self.rules.clone(),
            cell_size: self.cell_size,
            offset: self.offset,
            dropping: self.dropping,
        }
    }

    /// How a cell meets what moves. Of a stack of tiles, the firmest counts.
    pub fn solidity(&self, cell: IVec2) -> Solidity {
        self.grid.get(cell).map_or(Solidity::Open, |tile| {
            self.rules.cell_solidity(self.grid, cell, tile)
        })
    }

    pub(super) fn is_usable(&self) -> bool {
        self.offset.is_finite() && self.cell_size.is_finite() && self.cell_size.min_element() > 0.0
    }

    pub(super) fn side(&self, axis: usize) -> f64 {
        self.cell_size[axis].into()
    }

    /// Where a column (axis 0) or a row begins.
    pub(super) fn edge(&self, axis: usize, line: i64) -> f64 {
        f64::from(self.offset[axis]) + line as f64 * self.side(axis)
    }

    /// The column or row that holds `place`. On an edge, it is the later one if `later`.
    pub(super) fn line(&self, axis: usize, place: f64, later: bool) -> i64 {
        // Past any cell, yet with room to count on.
        const FAR: f64 = (1_i64 << 40) as f64;
        let cells = ((place - f64::from(self.offset[axis])) / self.side(axis)).clamp(-FAR, FAR);
        if later {
            cells.floor() as i64
        } else {
            cells.ceil() as i64 - 1
        }
    }

    /// A cell among these columns and rows that is solid, or one-way if `landing`.
    pub(super) fn obstacle(&self, lines: [Lines; 2], landing: bool) -> Option<IVec2> {
        let first = |[first, _]: Lines| i32::try_from(first.max(i32::MIN.into())).ok();
        let last = |[_, last]: Lines| i32::try_from(last.min(i32::MAX.into())).ok();
        let min = IVec2::new(first(lines[0])?, first(lines[1])?);
        let max = IVec2::new(last(lines[0])?, last(lines[1])?);
        self.grid.iter_in(min, max).find_map(|(cell, tile)| {
            match self.rules.cell_solidity(self.grid, cell, tile) {
                Solidity::Solid => Some(cell),
                Solidity::OneWay if landing && !self.dropping => Some(cell),
                _ => None,
            }
        })
    }

    /// A cell that stops what enters `line` on `axis`, while it covers `across` on the other.
    pub(super) fn barrier(
        &self,
        axis: usize,
        line: i64,
        across: Lines,
        forwards: bool,
    ) -> Option<IVec2> {
        let mut lines = [across; 2];
        lines[axis] = [line; 2];
        self.obstacle(lines, axis == 1 && forwards)
    }
}
