//! From the places in a query to cells, and from the cells that a search finds to a path.

use stage_core::Rect;
use stage_core::glam::{IVec2, Vec2};

use super::query::Places;
use crate::lattice::wide;
use crate::{NoPath, Path, PathGrid, PathQuery};

/// How many steps away an open cell is looked for, before any search, for a place in a wall.
const SNAP_STEPS: [f32; 2] = [2.0, 8.0];

impl PathGrid {
    /// The cells that the agent fits on within `reach` of a point, each with its distance.
    pub(super) fn room_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = (IVec2, f32)> {
        let area = Rect::around([point - self.moves.stance]).grown(reach);
        let cells = self.cells_in(self.moves.lattice.cells_near(area));
        (cells.filter(|&cell| self.fits(cell)))
            .map(move |cell| (cell, self.point_of(cell).distance(point)))
            .filter(move |&(_, distance)| distance <= reach)
    }

    /// The nearest cell with room that an agent pressed against a wall or a corner would move to.
    pub(super) fn room_beside(
        &self,
        point: Vec2,
        is_good: impl Fn(IVec2) -> bool,
    ) -> Option<IVec2> {
        let reach = 1.5 * self.moves.agent.radius + self.moves.stride;
        let mut best = (None, f32::INFINITY);
        for (cell, distance) in self.room_near(point, reach) {
            if distance < best.1 && is_good(cell) {
                best = (Some(cell), distance);
            }
        }
        best.0
    }

    /// The cells with room that are nearest to a point: several if it is halfway through a wall, and
    /// none if it is far from any.
    pub(super) fn nearest_room(&self, point: Vec2) -> impl Iterator<Item = IVec2> {
        let reaches = SNAP_STEPS.map(|steps| steps * self.moves.stride + self.moves.agent.radius);
        let least = |reach| self.room_near(point, reach).map(|it| it.1).reduce(f32::min);
        let least = reaches.into_iter().find_map(least);
        let nearest = least.map(|least| self.room_near(point, least + self.moves.slack));
        nearest.into_iter().flatten().map(|(cell, _)| cell)
    }

    pub(super) fn is_open_at(&self, point: Vec2) -> bool {
        point.is_finite() && self.get(self.moves.lattice.cell_at(point)).cost != 0
    }

    /// The cell that joins a point to the grid's steps: its own, or one that `joins` accepts.
    pub(super) fn cell_for(
        &self,
        point: Vec2,
        joins: fn(&Self, Vec2, Vec2) -> bool,
    ) -> Option<IVec2> {
        let own = self.is_open_at(point).then(|| self.cell_at(point))?;
        if self.fits(own) {
            return Some(own);
        }
        self.room_beside(point, |cell| joins(self, self.point_of(cell), point))
    }
}

/// What both kinds of search know of a query.
#[derive(Clone, Debug)]
pub(super) struct Ends {
    pub(super) query: PathQuery,
    points: [Vec2; 2],
    pub(super) start: IVec2,
    /// The search ends at any of these. With none, it can only look for the nearest cell.
    pub(super) goals: Vec<IVec2>,
    /// Whether `goals` is the goal's own cell, and not the cells nearest to it.
    is_goal_open: bool,
    lowest_cost: u64,
}

impl Ends {
    pub(super) fn new(grid: &PathGrid, query: PathQuery) -> Result<Self, NoPath> {
        let points @ [from, to] = match query.ends {
            Places::Points(points) => points,
            Places::Cells(cells) => cells.map(|cell| grid.point_of(cell)),
        };
        let fault = |point: Vec2, blocked, outside| {
            let cells = [grid.lattice().cell_at(point), grid.cell_at(point)];
            let is_inside =
                point.is_finite() && cells.iter().any(|&it| grid.index_of(it).is_some());
            if is_inside { blocked } else { outside }
        };
        let start = (grid.cell_for(from, PathGrid::has_line_of_sight))
            .or_else(|| grid.nearest_room(from).next().filter(|_| query.settles))
            .ok_or_else(|| fault(from, NoPath::StartBlocked, NoPath::StartOutside))?;
        let goal = grid.cell_for(to, PathGrid::can_walk);
        let goals = match goal {
            Some(goal) => vec![goal],
            None if query.settles && to.is_finite() => grid.nearest_room(to).collect(),
            None => return Err(fault(to, NoPath::GoalBlocked, NoPath::GoalOutside)),
        };
        Ok(Self {
            query,
            points,
            start,
            goals,
            is_goal_open: goal.is_some(),
            lowest_cost: grid.ground.lowest_cost().into(),
        })
    }

    /// Never more than the cost from a cell to a goal, which is what makes A* find the cheapest way.
    #[inline]
    pub(super) fn estimate(&self, grid: &PathGrid, cell: IVec2) -> u64 {
        let lengths = self
            .goals
            .iter()
            .map(|&goal| grid.moves.open_length(cell, goal));
        lengths.min().unwrap_or(0) * 2 * self.lowest_cost
    }

    /// Of two cells in reach, the one to settle for. It does not depend on which was found first.
    pub(super) fn nearer(&self, grid: &PathGrid, best: IVec2, other: IVec2) -> IVec2 {
        let rank = |cell: IVec2| {
            let [x, y] = wide(grid.point_of(cell));
            let [from, to] =
                (self.points.map(wide)).map(|[a, b]| (a - x) * (a - x) + (b - y) * (b - y));
            (to, from, cell.to_array())
        };
        if self.query.settles && rank(other) < rank(best) {
            other
        } else {
            best
        }
    }

    /// The path through `cells`, which begin with the start.
    pub(super) fn path(&self, grid: &PathGrid, cells: Vec<IVec2>, cost: u64) -> Path {
        let ([from, to], end) = (self.points, cells.last().copied().unwrap_or(self.start));
        let reaches_goal = self.is_goal_open && self.goals.contains(&end);
        let mut points = vec![from];
        points.extend(cells.iter().map(|&cell| grid.point_of(cell)));
        if reaches_goal && grid.can_walk(grid.point_of(end), to) {
            points.push(to);
        }
        points.dedup();
        // Where it can, the agent leaves out the middles of the cells that it starts and ends in.
        let skip = |points: &mut Vec<Vec2>, index: usize| {
            if points.len() > 2 && grid.can_walk(points[index - 1], points[index + 1]) {
                points.remove(index);
            }
        };
        if from != grid.point_of(self.start) {
            skip(&mut points, 1);
        }
        if points.last() != Some(&grid.point_of(end)) {
            let index = points.len().saturating_sub(2);
            skip(&mut points, index);
        }
        if self.query.smooths {
            grid.smooth(&mut points);
        }
        Path::new(grid, cells, points, grid.moves.worth(cost), reaches_goal)
    }
}
