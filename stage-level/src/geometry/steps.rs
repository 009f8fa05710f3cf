//! Neighbours, distances and lines. They are worked out in axial coordinates, in which a step in
//! one direction is the same pair of numbers from every cell.

use stage_core::glam::IVec2;

use super::{Wide, narrowed, widened};
use crate::{GridGeometry, Orientation};

/// Which cells count as one step apart. Hexagons meet only along edges, so on them the two agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Adjacency {
    /// Those that share an edge: four around a rectangle or a diamond, and six around a hexagon.
    #[default]
    Edges,
    /// Those that share an edge or only a corner: eight around a rectangle or a diamond.
    EdgesAndCorners,
}

const AROUND: [Wide; 8] = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
];

/// A shortest way between two cells: a number of steps in each of two directions.
type Legs = [(Wide, i64); 2];

impl GridGeometry {
    /// The cells one step from `cell`, in order around it. The order is the same for every cell.
    pub fn neighbors(
        self,
        cell: IVec2,
        adjacency: Adjacency,
    ) -> impl Iterator<Item = IVec2> + Clone {
        let center = self.axial(cell);
        (AROUND.into_iter())
            .filter(move |&step| length(self.legs([0, 0], step, adjacency)) == 1)
            .filter_map(move |step| self.cell_of_axial(moved(center, step, 1)))
    }

    /// The fewest steps from one cell to another, with nothing in the way. It stops at `u32::MAX`.
    pub fn distance(self, from: IVec2, to: IVec2, adjacency: Adjacency) -> u32 {
        let legs = self.legs(self.axial(from), self.axial(to), adjacency);
        length(legs).try_into().unwrap_or(u32::MAX)
    }

    /// The straightest of the shortest ways between two cells, with both ends. Each cell is one step
    /// from the one before, and the way back has the same cells, so sight along it is mutual.
    ///
    /// ```
    /// use stage_core::glam::{ivec2, vec2};
    /// use stage_level::{Adjacency, GridGeometry, Orientation};
    ///
    /// let grid = GridGeometry::new(Orientation::Isometric, vec2(32.0, 16.0));
    /// let line: Vec<_> = grid.line(ivec2(0, 0), ivec2(3, 1), Adjacency::EdgesAndCorners).collect();
    /// assert_eq!(line, [ivec2(0, 0), ivec2(1, 0), ivec2(2, 1), ivec2(3, 1)]);
    /// ```
    pub fn line(
        self,
        from: IVec2,
        to: IVec2,
        adjacency: Adjacency,
    ) -> impl Iterator<Item = IVec2> + Clone {
        let start = self.axial(from);
        let legs @ [(first, count), (second, _)] = self.legs(start, self.axial(to), adjacency);
        let total = i128::from(length(legs));
        // A tie is rounded up on the way there and down on the way back.
        let half = (total - i128::from(from.to_array() > to.to_array())) / 2;
        (0..=length(legs)).filter_map(move |done| {
            let firsts = ((i128::from(done) * i128::from(count) + half) / total.max(1)) as i64;
            self.cell_of_axial(moved(moved(start, first, firsts), second, done - firsts))
        })
    }

    /// Every cell at most `radius` steps from `center`, that one included.
    pub fn cells_within(
        self,
        center: IVec2,
        radius: u32,
        adjacency: Adjacency,
    ) -> impl Iterator<Item = IVec2> + Clone {
        let (center, radius) = (self.axial(center), i64::from(radius));
        let offsets = (-radius..=radius).flat_map(move |y| {
            // A row loses a cell for each step up or down, at each end that no diagonal reaches.
            let lost = |x: i64| match self.has_diagonal([x, y.signum()], adjacency) {
                true => 0,
                false => y.abs(),
            };
            (lost(-1) - radius..=radius - lost(1)).map(move |x| [x, y])
        });
        offsets.filter_map(move |offset| self.cell_of_axial(moved(center, offset, 1)))
    }

    fn has_diagonal(self, [x, y]: Wide, adjacency: Adjacency) -> bool {
        match self.orientation {
            Orientation::Hexagonal { .. } => x != y,
            _ => adjacency == Adjacency::EdgesAndCorners,
        }
    }

    fn legs(self, from: Wide, to: Wide, adjacency: Adjacency) -> Legs {
        let offset = moved(to, from, -1);
        let (way, [x, y]) = (offset.map(i64::signum), offset.map(i64::abs));
        if self.has_diagonal(way, adjacency) {
            let rest = moved(offset, way, -x.min(y)).map(i64::signum);
            [(way, x.min(y)), (rest, (x - y).abs())]
        } else {
            [([way[0], 0], x), ([0, way[1]], y)]
        }
    }

    fn axial(self, cell: IVec2) -> Wide {
        let Some((stagger, _)) = self.orientation.stagger() else {
            return widened(cell);
        };
        let [halves, row] = stagger.doubled(widened(cell));
        match self.orientation {
            Orientation::Hexagonal { .. } => [(halves - row) / 2, row],
            _ => [(row + halves) / 2, (row - halves) / 2],
        }
    }

    fn cell_of_axial(self, [x, y]: Wide) -> Option<IVec2> {
        narrowed(match self.orientation {
            Orientation::Hexagonal { stagger, .. } => stagger.undoubled([2 * x + y, y]),
            Orientation::Staggered(stagger) => stagger.undoubled([x - y, x + y]),
            _ => [x, y],
        })
    }
}

fn moved([x, y]: Wide, step: Wide, count: i64) -> Wide {
    [x + step[0] * count, y + step[1] * count]
}

fn length([(_, first), (_, second)]: Legs) -> i64 {
    first + second
}
