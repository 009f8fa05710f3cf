use stage_core::glam::{IVec2, Vec2};
use stage_core::{StateHash, StateHasher};

use crate::PathGrid;

/// A way across a [`PathGrid`], as cells and as points, and how far along it an agent has come.
///
/// The default is a path that is already finished, for an agent with nowhere to go.
///
/// ```
/// use stage_collide::{Lattice, PathGrid, PathQuery};
/// use stage_core::glam::{Vec2, uvec2, vec2};
///
/// let grid = PathGrid::new(Lattice::orthogonal(Vec2::splat(16.0)), uvec2(10, 10))?;
/// let (mut pos, goal) = (vec2(10.0, 10.0), vec2(130.0, 100.0));
/// let mut path = grid.find(PathQuery::points(pos, goal).smoothed())?;
/// assert_eq!(path.length(), 150.0);
///
/// while !path.is_finished() {
///     pos += path.step(pos, 2.0);
/// }
/// assert_eq!(pos, goal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    cells: Vec<IVec2>,
    points: Vec<Vec2>,
    cost: f32,
    reaches_goal: bool,
    /// How many of the points the agent has been to.
    passed: usize,
    /// The agent had no room at the start, so its first line touches a wall.
    starts_cramped: bool,
}

impl Path {
    pub(super) fn new(
        grid: &PathGrid,
        cells: Vec<IVec2>,
        points: Vec<Vec2>,
        cost: f32,
        reaches_goal: bool,
    ) -> Self {
        Self {
            starts_cramped: matches!(points[..], [from, to, ..] if !grid.can_walk(from, to)),
            cells,
            points,
            cost,
            reaches_goal,
            passed: 1,
        }
    }

    /// The cells from the start to the end, each one step from the last. Smoothing leaves them alone.
    pub fn cells(&self) -> &[IVec2] {
        &self.cells
    }

    /// The points to walk through, from the start to the end.
    ///
    /// If the goal is so close to a wall that the agent would touch it, they end in the goal's cell.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The points that the agent has yet to reach.
    pub fn remaining(&self) -> &[Vec2] {
        self.points.get(self.passed..).unwrap_or_default()
    }

    /// The length of the way through its [`cells`](Self::cells), with each part multiplied by the
    /// cost of its cell. No other way between those ends costs less.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// The length of the way through its [`points`](Self::points).
    pub fn length(&self) -> f32 {
        (self.points.windows(2)).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1]))
    }

    /// False if it ends at the [nearest](crate::PathQuery::or_nearest) cell instead.
    pub fn reaches_goal(&self) -> bool {
        self.reaches_goal
    }

    /// Whether [`step`](Self::step) has brought the agent to the end.
    pub fn is_finished(&self) -> bool {
        self.remaining().is_empty()
    }

    /// The motion that takes an agent at `pos` up to `stride` further along the path.
    ///
    /// A point counts as reached once it is within a stride. An agent that was pushed aside heads
    /// for the next point from where it is.
    pub fn step(&mut self, pos: Vec2, mut stride: f32) -> Vec2 {
        if !(pos.is_finite() && stride > 0.0) {
            return Vec2::ZERO;
        }
        let mut end = pos;
        while let Some(&next) = self.remaining().first() {
            let distance = end.distance(next);
            if distance > stride {
                return end - pos + (next - end) * (stride / distance);
            }
            (end, stride, self.passed) = (next, stride - distance, self.passed + 1);
        }
        end - pos
    }

    /// As [`step`](Self::step), as the velocity to give a [`Character`](crate::Character) for a tick
    /// of `dt` seconds.
    pub fn velocity(&mut self, pos: Vec2, speed: f32, dt: f32) -> Vec2 {
        self.step(pos, speed * dt) / dt.max(f32::MIN_POSITIVE)
    }

    /// Whether a wall now stands in what is left of it, so that it is time to search again.
    pub fn is_blocked(&self, grid: &PathGrid) -> bool {
        let first = self
            .passed
            .saturating_sub(1)
            .max(self.starts_cramped.into());
        let mut legs = self.points.windows(2).skip(first);
        legs.any(|leg| !grid.can_walk(leg[0], leg[1]))
    }
}

impl StateHash for Path {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Self {
            cells,
            points,
            cost,
            reaches_goal,
            passed,
            starts_cramped,
        } = self;
        hasher.add(&(cells, points, cost, reaches_goal, passed, starts_cramped));
    }
}
