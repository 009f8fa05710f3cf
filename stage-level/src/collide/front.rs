//! The leading edge of something that moves, crossing the lines of the grid on one axis.
//!
//! Lines are counted in integers, so rounding can change when one is crossed but never skip it.

use crate::Terrain;

#[derive(Clone, Copy)]
pub(super) struct Front {
    axis: usize,
    start: f64,
    speed: f64,
    /// The column or row that it last entered.
    entered: i64,
    /// The next one that may hold a tile.
    next: Option<i32>,
}

/// A front reaching a column or row.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) axis: usize,
    pub(super) line: i64,
    pub(super) forwards: bool,
    pub(super) edge: f64,
    pub(super) time: f64,
}

impl Front {
    pub(super) fn new(
        terrain: &Terrain<'_>,
        axis: usize,
        start: f64,
        speed: f64,
        line: i64,
    ) -> Self {
        let mut front = Self {
            axis,
            start,
            speed,
            entered: line,
            next: None,
        };
        front.enter(terrain, line);
        front
    }

    pub(super) fn enter(&mut self, terrain: &Terrain<'_>, line: i64) {
        self.entered = line;
        if self.speed != 0.0 {
            let from = line + self.speed.signum() as i64;
            self.next = terrain.grid.next_line(self.axis, from, self.speed > 0.0);
        }
    }

    /// The line that it is in, given the one that its position suggests.
    pub(super) fn settle(&self, line: i64) -> i64 {
        let next = self.next.map(i64::from);
        if self.speed > 0.0 {
            line.min(next.map_or(i64::MAX, |next| next - 1))
                .max(self.entered)
        } else if self.speed < 0.0 {
            line.max(next.map_or(i64::MIN, |next| next + 1))
                .min(self.entered)
        } else {
            self.entered
        }
    }

    fn crossing(&self, terrain: &Terrain<'_>) -> Option<Crossing> {
        let (line, forwards) = (i64::from(self.next?), self.speed > 0.0);
        let edge = terrain.edge(self.axis, line + i64::from(!forwards));
        Some(Crossing {
            axis: self.axis,
            line,
            forwards,
            edge,
            time: ((edge - self.start) / self.speed).max(0.0),
        })
    }
}

/// The earliest crossing up to `limit`. In a tie x goes first, so what meets a corner lands on it.
pub(super) fn next_crossing(
    terrain: &Terrain<'_>,
    fronts: &[Front; 2],
    limit: f64,
) -> Option<Crossing> {
    let crossings = fronts.iter().filter_map(|front| front.crossing(terrain));
    crossings
        .reduce(|x, y| if x.time <= y.time { x } else { y })
        .filter(|crossing| crossing.time <= limit)
}
