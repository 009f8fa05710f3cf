//! Reads a flow field at any point.

use stage_core::glam::{IVec2, Vec2, ivec2};

use crate::lattice::wide;
use crate::{FlowField, PathGrid};

/// Neighbours whose ways part by more than 60 degrees go round different sides of something. A blend
/// of the two would lead into it.
const LEAST_AGREEMENT: f32 = 0.5;

impl FlowField {
    /// The way to go from a point, as a unit vector. It is zero on a goal itself, and `None` if there
    /// is no way or no field is ready.
    ///
    /// In the open it points at any angle, and turns smoothly from cell to cell. An agent that was
    /// pushed into a wall, or too close to one, is led back to the nearest cell with room for it.
    pub fn direction(&self, point: Vec2) -> Option<Vec2> {
        Some(self.heading(point)?.0)
    }

    /// The motion that takes an agent at `pos` up to `stride` along the field. It stops on the goal,
    /// and is zero if there is no way.
    pub fn step(&self, pos: Vec2, stride: f32) -> Vec2 {
        match self.heading(pos) {
            Some((_, Some(goal))) if pos.distance(goal) <= stride => goal - pos,
            Some((direction, _)) if stride > 0.0 && stride.is_finite() => direction * stride,
            _ => Vec2::ZERO,
        }
    }

    /// As [`step`](Self::step), as the velocity to give a [`Character`](crate::Character) for a tick
    /// of `dt` seconds.
    pub fn velocity(&self, pos: Vec2, speed: f32, dt: f32) -> Vec2 {
        self.step(pos, speed * dt) / dt.max(f32::MIN_POSITIVE)
    }

    /// The cell whose way an agent at this point takes.
    pub(super) fn cell_for(&self, point: Vec2) -> Option<IVec2> {
        let grid = self.finished.grid.as_ref().filter(|_| point.is_finite())?;
        let own = grid.cell_at(point);
        if grid.fits(own) {
            return Some(own);
        }
        let is_in_wall = !grid.is_open_at(point);
        grid.room_beside(point, |cell| {
            self.finished.flow(cell).is_some()
                && (is_in_wall || grid.has_line_of_sight(point, grid.point_of(cell)))
        })
    }

    /// The direction, and the goal if it is in the same cell.
    fn heading(&self, point: Vec2) -> Option<(Vec2, Option<Vec2>)> {
        let grid = self.finished.grid.as_ref().filter(|_| point.is_finite())?;
        let moves = &*grid.moves;
        let (cell, local) = moves.lattice.locate(wide(point - moves.stance));
        let here = grid.get(cell);
        if !here.fits {
            let room = grid.point_of(self.cell_for(point)?);
            return Some(((room - point).normalize_or_zero(), None));
        }
        let Some(aim) = self.finished.flow(cell)?.aim(moves) else {
            let (goals, index) = (&self.finished.goals, grid.index_of(cell)? as u32);
            let goal = goals[goals.binary_search_by_key(&index, |goal| goal.0).ok()?].1;
            return Some(((goal - point).normalize_or_zero(), Some(goal)));
        };
        // Beside a wall, only the line to the aim itself is known to be clear.
        let is_in_the_open = moves.leans() && here.steps.count_ones() as usize == moves.steps.len();
        let way = if is_in_the_open {
            self.blend(grid, cell, local, aim)
        } else {
            aim - local
        };
        Some((way.normalize_or_zero(), None))
    }

    /// Mixes the ways of the four cells whose middles lie round a point.
    fn blend(&self, grid: &PathGrid, cell: IVec2, local: Vec2, aim: Vec2) -> Vec2 {
        let (moves, own) = (&*grid.moves, aim.normalize_or_zero());
        let offset = moves.lattice.unspan(local);
        let (side, Vec2 { x, y }) = (offset.signum().as_ivec2(), offset.abs());
        let way_at = |offset: IVec2| {
            let aim = self
                .finished
                .flow(moves.lattice.moved(cell, offset))?
                .aim(moves)?;
            Some(aim.normalize_or_zero()).filter(|way| way.dot(own) > LEAST_AGREEMENT)
        };
        let [across, down, both] =
            [ivec2(side.x, 0), ivec2(0, side.y), side].map(|offset| way_at(offset).unwrap_or(own));
        own.lerp(across, x).lerp(down.lerp(both, x), y)
    }
}
