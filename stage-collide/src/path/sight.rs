//! Straight lines over a grid.

use stage_core::glam::{IVec2, Vec2};

use super::moves::{COST_PARTS, Margin};
use super::outline::{crossing, is_within};
use crate::PathGrid;
use crate::lattice::wide;

/// The part of a line that lies in one cell.
struct Stretch {
    cell: IVec2,
    /// Measured from the cell's middle, so that a long line is as exact as a short one.
    ends: [Vec2; 2],
    length: f32,
}

impl PathGrid {
    /// Whether no wall lies between two points. Sight is mutual, and the agent's size plays no part.
    ///
    /// A line that touches the corner of a wall is blocked, so nobody sees between two walls that
    /// meet at a corner. A point in a wall or outside the grid sees nothing.
    ///
    /// ```
    /// use stage_collide::{Lattice, PathGrid};
    /// use stage_core::glam::{Vec2, vec2};
    ///
    /// let lattice = Lattice::orthogonal(Vec2::splat(10.0));
    /// let grid = PathGrid::from_rows(lattice, &["...", ".#."], &[('#', PathGrid::WALL)])?;
    /// assert!(grid.has_line_of_sight(vec2(5.0, 8.0), vec2(25.0, 8.0)));
    /// assert!(!grid.has_line_of_sight(vec2(5.0, 8.0), vec2(25.0, 15.0)));
    /// // An agent with a radius of 3 would scrape the wall that it can see past.
    /// assert!(!grid.with_radius(3.0)?.can_walk(vec2(5.0, 8.0), vec2(25.0, 8.0)));
    /// # Ok::<(), stage_collide::CollideError>(())
    /// ```
    pub fn has_line_of_sight(&self, from: Vec2, to: Vec2) -> bool {
        // An end may lie on the face of a wall, as the point that a ray hit does.
        let inset = ((to - from) / 2.0).clamp_length_max(4.0 * self.moves.slack);
        self.is_clear(from + inset, to - inset, &self.moves.sight)
    }

    /// Whether the agent can go straight from one point to another, without touching a wall.
    pub fn can_walk(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear(from, to, &self.moves.body)
    }

    fn is_clear(&self, from: Vec2, to: Vec2, margin: &Margin) -> bool {
        let lattice = &self.moves.lattice;
        let is_clear = |stretch: Stretch| {
            let mut near = margin.cells.iter();
            !near.any(|&offset| {
                let ends = || stretch.ends.map(|end| end - lattice.span(offset.as_vec2()));
                self.get(lattice.moved(stretch.cell, offset)).cost == 0
                    && (offset == IVec2::ZERO
                        || is_within(lattice.outline(), ends(), margin.distance))
            })
        };
        from.is_finite() && to.is_finite() && self.stretches(from, to).all(is_clear)
    }

    /// The length of a line times the costs of the cells that the agent stands on along it. On an
    /// edge between two cells, the dearer one counts.
    pub(super) fn line_cost(&self, from: Vec2, to: Vec2) -> f64 {
        let stretches = self.stretches(from - self.moves.stance, to - self.moves.stance);
        let (lattice, aside) = (
            &self.moves.lattice,
            (to - from).perp().normalize_or_zero() * self.moves.slack,
        );
        let cost = |stretch: Stretch| {
            let middle =
                lattice.cell_center(stretch.cell) + stretch.ends[0].midpoint(stretch.ends[1]);
            let [left, right] =
                [aside, -aside].map(|aside| self.get(lattice.cell_at(middle + aside)).cost);
            f64::from(stretch.length) * f64::from(left.max(right))
        };
        stretches.map(cost).sum::<f64>() / f64::from(COST_PARTS)
    }

    /// It ends with the first cell outside the grid, so a line of any length takes bounded time.
    fn stretches(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = Stretch> {
        // A cell is taken to be a little larger, so that the point at which a line leaves it is well
        // within the next one.
        const GROWN: f32 = 1.0001;
        let (lattice, [x, y], [to_x, to_y]) = (&self.moves.lattice, wide(from), wide(to));
        let whole = ((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y)).sqrt();
        let [right, down] = [to_x - x, to_y - y].map(|part| part / whole.max(f64::MIN_POSITIVE));
        let (along, mut next) = (Vec2::new(right as f32, down as f32), Some(0.0));
        std::iter::from_fn(move || {
            let done = next?;
            let (cell, local) = lattice.locate([x + right * done, y + down * done]);
            let leaves = crossing(lattice.outline(), local / GROWN, along).1 * GROWN;
            let leaves = leaves.max(self.moves.slack / 100.0);
            next = self
                .index_of(cell)
                .map(|_| done + f64::from(leaves))
                .filter(|&it| it < whole);
            let length = leaves.min((whole - done) as f32);
            let ends = [local, local + along * length];
            Some(Stretch { cell, ends, length })
        })
    }
}
