//! The searches that finish in one call. The `pathfinding` crate does them.

use pathfinding::prelude::{astar, dijkstra_reach};
use stage_core::glam::IVec2;

use super::ends::Ends;
use crate::{NoPath, Path, PathGrid, PathQuery};

impl PathGrid {
    /// Finds the cheapest path at once, by A*.
    ///
    /// If the goal is cut off, this visits every cell in reach. On a large grid, use
    /// [`search`](Self::search) to spread that work over ticks.
    pub fn find(&self, query: PathQuery) -> Result<Path, NoPath> {
        let mut ends = Ends::new(self, query)?;
        let found = match self.run_astar(&ends) {
            Err(nearest) if query.settles => {
                let asked = std::mem::replace(&mut ends.goals, vec![nearest]);
                let found = self.run_astar(&ends);
                ends.goals = asked;
                found
            }
            found => found,
        };
        let (cells, cost) = found.map_err(|_| NoPath::Unreachable)?;
        Ok(ends.path(self, cells, cost))
    }

    /// Every cell that the agent can get to from `from` for a cost of at most `most`, each with its
    /// cost, the cheapest first. It is empty if the agent does not fit on `from`.
    ///
    /// ```
    /// use stage_collide::{Lattice, PathGrid, Shifted};
    /// use stage_core::glam::{ivec2, uvec2, vec2};
    ///
    /// let hexagons = Lattice::hexagonal(vec2(28.0, 32.0), Shifted::OddRows, 16.0);
    /// let board = PathGrid::new(hexagons, uvec2(9, 9))?.counting_steps();
    /// assert_eq!(board.reachable(ivec2(4, 4), 2.0).len(), 1 + 6 + 12);
    /// # Ok::<(), stage_collide::CollideError>(())
    /// ```
    pub fn reachable(&self, from: IVec2, most: f32) -> Vec<(IVec2, f32)> {
        let reached = dijkstra_reach(&from, |&cell| self.successors(cell));
        (reached.map(|found| (found.node, self.moves.worth(found.total_cost))))
            .take_while(|&(cell, cost)| cost <= most && self.fits(cell))
            .collect()
    }

    /// The cells and their cost, or else the cell to settle for.
    fn run_astar(&self, ends: &Ends) -> Result<(Vec<IVec2>, u64), IVec2> {
        let mut nearest = ends.start;
        let successors = |&cell: &IVec2| {
            nearest = ends.nearer(self, nearest, cell);
            self.successors(cell)
        };
        let estimate = |&cell: &IVec2| ends.estimate(self, cell);
        astar(&ends.start, successors, estimate, |cell| {
            ends.goals.contains(cell)
        })
        .ok_or(nearest)
    }

    fn successors(&self, cell: IVec2) -> impl Iterator<Item = (IVec2, u64)> + use<'_> {
        self.links(cell).map(|link| (link.cell, link.cost))
    }
}
