use std::fmt;

use stage_core::glam::{IVec2, Vec2};
use stage_core::{StateHash, StateHasher};

/// Asks a [`PathGrid`](crate::PathGrid) for the cheapest way between two places.
///
/// ```
/// use stage_collide::{Lattice, NoPath, PathGrid, PathQuery};
/// use stage_core::glam::{Vec2, vec2};
///
/// let lattice = Lattice::orthogonal(Vec2::splat(10.0));
/// let grid = PathGrid::from_rows(lattice, &["...#."], &[('#', PathGrid::WALL)])?;
/// let query = PathQuery::points(vec2(2.0, 5.0), vec2(45.0, 5.0));
/// assert_eq!(grid.find(query), Err(NoPath::Unreachable));
///
/// let path = grid.find(query.or_nearest().smoothed())?;
/// assert_eq!(path.points(), [vec2(2.0, 5.0), vec2(25.0, 5.0)]);
/// assert!(!path.reaches_goal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathQuery {
    pub(super) ends: Places,
    pub(super) settles: bool,
    pub(super) smooths: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Places {
    Points([Vec2; 2]),
    Cells([IVec2; 2]),
}

impl PathQuery {
    /// From one point of the world to another.
    pub fn points(from: Vec2, to: Vec2) -> Self {
        Self::between(Places::Points([from, to]))
    }

    /// From one cell to another.
    pub fn cells(from: IVec2, to: IVec2) -> Self {
        Self::between(Places::Cells([from, to]))
    }

    fn between(ends: Places) -> Self {
        Self {
            ends,
            settles: false,
            smooths: false,
        }
    }

    /// If the goal is out of reach, goes to the cell nearest to it that is in reach. If the start is
    /// in a wall or just outside the grid, first steps to the nearest open cell.
    #[must_use]
    pub fn or_nearest(self) -> Self {
        Self {
            settles: true,
            ..self
        }
    }

    /// Cuts across open ground in straight lines, wherever the agent fits and the line costs no more.
    #[must_use]
    pub fn smoothed(self) -> Self {
        Self {
            smooths: true,
            ..self
        }
    }
}

/// Why there is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoPath {
    /// The start is outside the grid, or is not finite.
    StartOutside,
    /// The start is in a wall, or the agent has no room near it.
    StartBlocked,
    /// The goal is outside the grid, or is not finite.
    GoalOutside,
    /// The goal is in a wall, or the agent has no room there.
    GoalBlocked,
    /// Walls, or gaps too narrow for the agent, part the goal from the start.
    Unreachable,
}

impl fmt::Display for NoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self {
            Self::StartOutside => "the start is outside the grid",
            Self::StartBlocked => "the agent has no room at the start",
            Self::GoalOutside => "the goal is outside the grid",
            Self::GoalBlocked => "the agent has no room at the goal",
            Self::Unreachable => "the goal cannot be reached from the start",
        };
        write!(f, "there is no path: {cause}")
    }
}

impl std::error::Error for NoPath {}

impl StateHash for PathQuery {
    fn add_to(&self, hasher: &mut StateHasher) {
        match self.ends {
            Places::Points(points) => hasher.add(&(false, points)),
            Places::Cells(cells) => hasher.add(&(true, cells)),
        };
        hasher.add(&(self.settles, self.smooths));
    }
}

impl StateHash for NoPath {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(*self as u8));
    }
}
