//! Debug drawings of grids, paths and fields.

use stage_core::glam::IVec2;

use super::moves::pitch;
use crate::{DebugDraw, DebugKind, DebugPainter, FlowField, Path, PathGrid};

/// Cells smaller than this on the screen get no marks, which would be many and a blur.
const LEAST_PIXELS: f32 = 4.0;

impl PathGrid {
    fn cells_in_view(&self, painter: &DebugPainter<'_>) -> impl Iterator<Item = IVec2> + use<> {
        let lattice = &self.moves.lattice;
        let is_legible = pitch(lattice).min_element() >= LEAST_PIXELS * painter.pixel();
        let block = is_legible.then(|| lattice.cells_near(painter.area().grown(self.moves.stride)));
        block
            .map(|block| self.cells_in(block))
            .into_iter()
            .flatten()
    }
}

/// Crosses out each cell that the agent does not fit on, and outlines each whose cost is not 1.
impl DebugDraw for PathGrid {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        let lattice = self.lattice();
        for cell in self.cells_in_view(painter) {
            if !self.fits(cell) {
                painter.cross(self.point_of(cell), DebugKind::Blocked);
            } else if self.cost(cell) != 1.0 {
                let center = lattice.cell_center(cell);
                let inset = lattice
                    .cell_corners(cell)
                    .map(|corner| center.lerp(corner, 0.8));
                painter.outline(inset, 0.0, DebugKind::Costly);
            }
        }
    }
}

/// The lines that the agent has yet to walk, from the last point that it passed.
impl DebugDraw for Path {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        let legs = self.points().windows(2).rev();
        for leg in legs.take(self.remaining().len()) {
            painter.line(leg[0], leg[1], DebugKind::Path);
            painter.cross(leg[1], DebugKind::Path);
        }
    }
}

/// An arrow on each cell of the field that is in use, and a ring round each goal.
impl DebugDraw for FlowField {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        let Some(grid) = &self.finished.grid else {
            return;
        };
        let half = 0.3 * pitch(&grid.lattice()).min_element();
        for cell in grid.cells_in_view(painter) {
            if let Some(aim) = self
                .finished
                .flow(cell)
                .and_then(|flow| flow.aim(&grid.moves))
            {
                let (center, arm) = (grid.point_of(cell), aim.normalize_or_zero() * half);
                painter.arrow(center - arm, center + arm, DebugKind::Flow);
            }
        }
        for &(_, goal) in &self.finished.goals {
            painter.circle(goal, half, DebugKind::Flow);
        }
    }
}
