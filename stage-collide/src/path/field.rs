use std::fmt;

use stage_core::glam::{IVec2, Vec2};
use stage_core::{StateHash, StateHasher};

use super::flood::{Flood, Queue};
use crate::{Budget, PathGrid};

/// The way to the nearest goal from every cell of a grid, for any number of agents to follow.
///
/// Call [`update`](Self::update) in each tick. When a goal moves to another cell or the grid changes,
/// a new field is worked out behind the scenes, as fast as the budget allows. Until it is finished,
/// agents follow the last one. After the first field, no update allocates.
///
/// ```
/// use stage_collide::{Budget, FlowField, Lattice, PathGrid};
/// use stage_core::glam::{Vec2, vec2};
///
/// let rows = [
///     ".#..",
///     "....",
/// ];
/// let grid = PathGrid::from_rows(Lattice::orthogonal(Vec2::splat(10.0)), &rows, &[('#', PathGrid::WALL)])?;
/// let (mut field, player) = (FlowField::new(), vec2(37.0, 4.0));
///
/// let mut chaser = vec2(5.0, 5.0);
/// for _tick in 0..60 {
///     field.update(&grid, &[player], &mut Budget::cells(1_000));
///     chaser += field.step(chaser, 1.0);
/// }
/// assert_eq!(chaser, player);
/// assert_eq!(field.direction(vec2(5.0, 5.0)), Some(Vec2::Y));
/// # Ok::<(), stage_collide::CollideError>(())
/// ```
#[derive(Clone)]
pub struct FlowField {
    range: f32,
    pub(super) finished: Flood,
    next: Flood,
    queue: Queue,
}

impl Default for FlowField {
    fn default() -> Self {
        Self::new()
    }
}

impl FlowField {
    /// A field that leads nowhere until it is updated.
    pub fn new() -> Self {
        Self::within(f32::INFINITY)
    }

    /// A field that covers only the cells from which a goal costs at most `range`. On a large map it
    /// is rebuilt much sooner, and agents further away get no direction.
    pub fn within(range: f32) -> Self {
        Self {
            range,
            finished: Flood::default(),
            next: Flood::default(),
            queue: Queue::new(),
        }
    }

    /// Works towards a field that leads to these points, and says whether the field now in use does.
    ///
    /// A field that is under way is finished first, with the grid and the goals that it began with. So
    /// a goal that never stands still cannot keep it from finishing.
    ///
    /// A goal in a wall, or just outside the grid, draws agents to the nearest cells with room for
    /// them. One that is further out, or is not finite, is left out.
    pub fn update(&mut self, grid: &PathGrid, goals: &[Vec2], budget: &mut Budget) -> bool {
        loop {
            if !self.is_rebuilding() && !self.start_if_stale(grid, goals) {
                return true;
            }
            if !self.next.advance(&mut self.queue, self.range, budget) {
                return false;
            }
            std::mem::swap(&mut self.finished, &mut self.next);
            self.next.recycle(&self.finished);
        }
    }

    /// Whether a first field has been finished.
    pub fn is_ready(&self) -> bool {
        self.finished.grid.is_some()
    }

    /// Whether another field is under way.
    pub fn is_rebuilding(&self) -> bool {
        self.next.grid.is_some()
    }

    /// The cost of the cheapest way to a goal, from the cell of an agent at this point. On plain
    /// ground that is its length. `None` if there is no way.
    pub fn distance(&self, point: Vec2) -> Option<f32> {
        self.cell_distance(self.cell_for(point)?)
    }

    /// As [`distance`](Self::distance), from a cell. It equals the [cost](crate::Path::cost) of a path.
    pub fn cell_distance(&self, cell: IVec2) -> Option<f32> {
        let grid = self.finished.grid.as_ref()?;
        Some(grid.moves.worth(self.finished.flow(cell)?.cost))
    }

    /// The next cell on a cheapest way to a goal, for an agent that moves from cell to cell. `None` at
    /// a goal, and if there is no way.
    pub fn next_cell(&self, cell: IVec2) -> Option<IVec2> {
        let moves = &self.finished.grid.as_ref()?.moves;
        let step = self.finished.flow(cell)?.step()?;
        Some(moves.lattice.moved(cell, moves.steps[step].offset))
    }

    /// Says whether it started a new field.
    fn start_if_stale(&mut self, grid: &PathGrid, points: &[Vec2]) -> bool {
        let goals = &mut self.next.goals;
        // A goal in a wall has several cells. With room for them it can stray there and not allocate.
        goals.reserve(2 * points.len() + 16);
        for &point in points {
            let own = grid.cell_for(point, PathGrid::has_line_of_sight);
            let nearest = own.is_none().then(|| grid.nearest_room(point));
            goals.extend(
                own.into_iter()
                    .chain(nearest.into_iter().flatten())
                    .filter_map(|cell| {
                        let middle = grid.point_of(cell);
                        let is_in_reach =
                            grid.cell_at(point) == cell && grid.can_walk(middle, point);
                        Some((
                            grid.index_of(cell)? as u32,
                            if is_in_reach { point } else { middle },
                        ))
                    }),
            );
        }
        goals.sort_unstable_by_key(|&(index, point)| (index, point.to_array().map(f32::to_bits)));
        goals.dedup_by_key(|goal| goal.0);

        let old = &mut self.finished;
        let is_stale = old.grid.as_ref().is_none_or(|old| old.key() != grid.key())
            || !old
                .goals
                .iter()
                .map(|goal| goal.0)
                .eq(goals.iter().map(|goal| goal.0));
        if is_stale {
            self.next.grid = Some(grid.clone());
        } else {
            // The goals have at most moved within their cells.
            old.goals.copy_from_slice(goals);
            goals.clear();
        }
        is_stale
    }
}

impl StateHash for FlowField {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.range, &self.finished, &self.next));
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField")
            .field("grid", &self.finished.grid)
            .field("goals", &self.finished.goals.len())
            .field("is_rebuilding", &self.is_rebuilding())
            .finish_non_exhaustive()
    }
}
