use std::fmt;
use std::sync::Arc;

use stage_core::glam::{IVec2, UVec2, Vec2, ivec2, uvec2};
use stage_core::{StateHash, StateHasher};

use super::ground::{Cell, Ground, stored_cost};
use super::moves::{Agent, COST_PARTS, Moves, pitch};
use crate::{CollideError, Lattice};

/// How far from cell (0, 0) a grid may reach, which leaves room for sums of cells' numbers.
const FURTHEST: i64 = 1 << 24;
/// The greatest radius, in cells. The work of an edit grows with its fourth power.
const WIDEST: f32 = 8.0;

/// A block of cells with walls and costs, as one kind of agent can walk it.
///
/// A cell's cost multiplies the length of the way across it: 1 is plain ground, 3 might be mud, and
/// 0.5 a road. It is kept to a hundredth, from 0.01 to 655. What lies outside the block is a wall.
/// Agents step to all cells round their own, but never across the corner of a wall.
///
/// Clones share their memory until one of them is changed.
///
/// ```
/// use stage_collide::{Lattice, PathGrid, PathQuery};
/// use stage_core::glam::{Vec2, ivec2};
///
/// let rows = [
///     ".#.",
///     ".~.",
/// ];
/// let costs = [('#', PathGrid::WALL), ('~', 3.0)];
/// let grid = PathGrid::from_rows(Lattice::orthogonal(Vec2::splat(10.0)), &rows, &costs)?;
///
/// let path = grid.find(PathQuery::cells(ivec2(0, 0), ivec2(2, 0)))?;
/// assert_eq!(path.cells(), [ivec2(0, 0), ivec2(0, 1), ivec2(1, 1), ivec2(2, 1), ivec2(2, 0)]);
/// assert_eq!((path.length(), path.cost()), (40.0, 60.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PathGrid {
    pub(super) moves: Arc<Moves>,
    pub(super) first: IVec2,
    pub(super) size: UVec2,
    pub(super) ground: Arc<Ground>,
}

impl PathGrid {
    /// The cost of a cell that cannot be entered or seen through.
    pub const WALL: f32 = f32::INFINITY;

    /// The most cells that a grid can have: as many as 4,096 by 4,096.
    pub const MAX_CELLS: u32 = 1 << 24;

    /// Plain ground of so many columns and rows, from cell (0, 0).
    pub fn new(lattice: Lattice, size: UVec2) -> Result<Self, CollideError> {
        Self::from_fn(lattice, IVec2::ZERO, size, |_| 1.0)
    }

    /// A cell for each character. One that `costs` does not list is plain ground, and a row that is
    /// shorter than the longest ends in walls.
    pub fn from_rows(
        lattice: Lattice,
        rows: &[impl AsRef<str>],
        costs: &[(char, f32)],
    ) -> Result<Self, CollideError> {
        let cost = |sign| costs.iter().find(|it| it.0 == sign).map_or(1.0, |it| it.1);
        let row = |row: &str| row.chars().map(cost).collect::<Vec<_>>();
        let rows: Vec<_> = rows.iter().map(|text| row(text.as_ref())).collect();
        let size = [rows.iter().map(Vec::len).max().unwrap_or(0), rows.len()];
        let size = size.map(|count| count.try_into().unwrap_or(u32::MAX));
        Self::from_fn(lattice, IVec2::ZERO, size.into(), |cell| {
            let cost = rows[cell.y as usize].get(cell.x as usize);
            cost.copied().unwrap_or(Self::WALL)
        })
    }

    /// So many columns and rows from the cell `first`, with the cost that `cost` gives for each.
    ///
    /// It is an error if the lattice's cells have no area, there are more than
    /// [`MAX_CELLS`](Self::MAX_CELLS), or a cost is out of range.
    pub fn from_fn(
        lattice: Lattice,
        first: IVec2,
        size: UVec2,
        mut cost: impl FnMut(IVec2) -> f32,
    ) -> Result<Self, CollideError> {
        lattice.check().map_err(CollideError::Invalid)?;
        let count = check_block(first, size)?;
        let mut grid = Self {
            moves: Arc::new(Moves::new(lattice, Agent::default())),
            first,
            size,
            ground: Arc::default(),
        };
        let mut ground = Ground::default();
        ground.cells.resize(count, Cell::default());
        for index in 0..count {
            let cell = grid.cell_of(index);
            ground.set(index, stored_cost(cell, cost(cell))?);
        }
        grid.ground = Arc::new(ground);
        grid.refresh_all();
        Ok(grid)
    }

    /// The same for an agent that is a circle of this radius, in the world's units. By default it is
    /// a point. Paths keep it clear of walls, and avoid gaps that are too narrow for it.
    ///
    /// It is an error if the radius is negative, or more than 8 cells.
    pub fn with_radius(self, radius: f32) -> Result<Self, CollideError> {
        let most = WIDEST * pitch(&self.lattice()).min_element();
        if !(0.0..=most).contains(&radius) {
            return Err(CollideError::Invalid(format!(
                "an agent's radius cannot be {radius}: it must be from 0 to {most}, which is {WIDEST} cells"
            )));
        }
        Ok(self.with_agent(|agent| agent.radius = radius))
    }

    /// The same for an agent that steps only across the sides of cells: four ways, and not eight.
    /// On hexagons it makes no difference.
    #[must_use]
    pub fn without_diagonals(self) -> Self {
        self.with_agent(|agent| agent.shuns_diagonals = true)
    }

    /// The same with every step one unit long, as a game of turns counts them. By default a step is
    /// as long as it is in the world.
    #[must_use]
    pub fn counting_steps(self) -> Self {
        self.with_agent(|agent| agent.counts_steps = true)
    }

    fn with_agent(mut self, change: impl FnOnce(&mut Agent)) -> Self {
        let mut agent = self.moves.agent;
        change(&mut agent);
        self.moves = Arc::new(Moves::new(self.lattice(), agent));
        self.refresh_all();
        self
    }

    /// Where its cells lie.
    pub fn lattice(&self) -> Lattice {
        self.moves.lattice
    }

    /// The cell with the lowest column and row.
    pub fn first_cell(&self) -> IVec2 {
        self.first
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The cost of a cell. It is [`WALL`](Self::WALL) for a wall, and outside the grid.
    pub fn cost(&self, cell: IVec2) -> f32 {
        match self.get(cell).cost {
            0 => Self::WALL,
            parts => f32::from(parts) / COST_PARTS,
        }
    }

    /// Changes the cost of a cell, as when a door opens. Only the cells round it are looked at again.
    ///
    /// Searches and fields that are under way go on with the grid as it was. If the cell is outside
    /// the grid or the cost is out of range, that is an error and nothing changes.
    pub fn set_cost(&mut self, cell: IVec2, cost: f32) -> Result<(), CollideError> {
        let Some(index) = self.index_of(cell) else {
            let (UVec2 { x, y }, first) = (self.size, self.first);
            return Err(CollideError::Invalid(format!(
                "cell {cell} is outside the path grid, which has {x} x {y} cells from {first}"
            )));
        };
        let (old, new) = (self.ground.cells[index].cost, stored_cost(cell, cost)?);
        if old != new {
            Arc::make_mut(&mut self.ground).set(index, new);
        }
        if (old == 0) != (new == 0) {
            self.refresh_around(cell);
        }
        Ok(())
    }

    /// Whether the agent can stand on a cell, which a wide one cannot next to a wall.
    pub fn fits(&self, cell: IVec2) -> bool {
        self.get(cell).fits
    }

    /// Where the agent stands on a cell. That is the middle, unless the agent is an even number of
    /// cells wide: then it is a corner or an edge, so that it passes through a door of its own width.
    pub fn point_of(&self, cell: IVec2) -> Vec2 {
        self.moves.point_of(cell)
    }

    /// The cell that an agent at this point stands on. It is the inverse of [`point_of`](Self::point_of).
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.moves.lattice.cell_at(point - self.moves.stance)
    }

    #[inline]
    pub(super) fn index_of(&self, cell: IVec2) -> Option<usize> {
        let place = cell.wrapping_sub(self.first).as_uvec2();
        (place.x < self.size.x && place.y < self.size.y)
            .then(|| (place.y * self.size.x + place.x) as usize)
    }

    #[inline]
    pub(super) fn cell_of(&self, index: usize) -> IVec2 {
        self.first + uvec2(index as u32 % self.size.x, index as u32 / self.size.x).as_ivec2()
    }

    #[inline]
    pub(super) fn get(&self, cell: IVec2) -> Cell {
        self.index_of(cell)
            .map_or(Cell::default(), |index| self.ground.cells[index])
    }

    /// Those of its cells from the first of `block` to the last, row by row.
    pub(super) fn cells_in(&self, block: (IVec2, IVec2)) -> impl Iterator<Item = IVec2> + use<> {
        let (min, max) = (
            block.0.max(self.first),
            block.1.min(self.first + self.size.as_ivec2() - 1),
        );
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)))
    }

    /// Equal for grids of the same content, however they came by it.
    pub(super) fn key(&self) -> u64 {
        StateHasher::new().add(self).finish()
    }
}

/// The number of cells.
fn check_block(first: IVec2, size: UVec2) -> Result<usize, CollideError> {
    let (UVec2 { x, y }, most) = (size, PathGrid::MAX_CELLS);
    let count = u64::from(x) * u64::from(y);
    let is_far = |axis: usize| {
        let first = i64::from(first[axis]);
        first < -FURTHEST || first + i64::from(size[axis]) > FURTHEST
    };
    let fault = if count > most.into() {
        format!("it can have at most {most} in all")
    } else if is_far(0) || is_far(1) {
        format!("from {first} they reach more than {FURTHEST} cells from zero")
    } else {
        return Ok(count as usize);
    };
    Err(CollideError::Invalid(format!(
        "a path grid cannot have {x} x {y} cells: {fault}"
    )))
}

impl StateHash for PathGrid {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(&*self.moves, self.first, self.size, self.ground.checksum));
    }
}

impl fmt::Debug for PathGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (UVec2 { x, y }, first, radius) = (self.size, self.first, self.moves.agent.radius);
        write!(f, "PathGrid({x} x {y} cells from {first}, radius {radius})")
    }
}
