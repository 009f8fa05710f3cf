//! A* that can pause.
//!
//! The `pathfinding` crate keeps its queue on the stack, so its A* can neither stop halfway nor be
//! cloned for a snapshot. This loop can, and the tests hold it to the crate's answers.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::fmt;

use foldhash::fast::FixedState;
use stage_core::glam::IVec2;
use stage_core::{StateHash, StateHasher};

use super::ends::Ends;
use crate::{Budget, NoPath, Path, PathGrid, PathQuery};

/// A search for a path that is spread over ticks. [`PathGrid::search`] starts one.
///
/// It sees the grid as it was at the start, so edits cannot keep it from finishing. Ask
/// [`Path::is_blocked`] whether the answer still holds. The path costs the same as that of
/// [`PathGrid::find`], though it may be another of that cost.
///
/// ```
/// use stage_collide::{Budget, Lattice, PathGrid, PathQuery};
/// use stage_core::glam::{Vec2, ivec2, uvec2};
///
/// let grid = PathGrid::new(Lattice::orthogonal(Vec2::ONE), uvec2(100, 100))?;
/// let mut search = grid.search(PathQuery::cells(ivec2(0, 0), ivec2(99, 0)));
///
/// assert_eq!(search.advance(&mut Budget::cells(60)), None);
/// let path = search.advance(&mut Budget::cells(60)).expect("100 cells are enough")?;
/// assert_eq!(path.cost(), 99.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PathSearch {
    /// A hash of the grid and the query. With `visited`, it decides all of the state.
    key: u64,
    visited: u64,
    state: State,
}

#[derive(Clone)]
enum State {
    Running(Box<Frontier>),
    Finished(Result<Path, NoPath>),
}

#[derive(Clone)]
struct Frontier {
    grid: PathGrid,
    ends: Ends,
    /// The least estimate of the whole way first, and of those the cell that is furthest along.
    /// No two entries are equal, so the order does not depend on how the heap is laid out.
    queue: BinaryHeap<(Reverse<u64>, u64, [i32; 2])>,
    known: Known,
    nearest: IVec2,
}

/// The cheapest known cost of each cell, and the cell before it. The map is never iterated.
///
/// It holds blocks of 8 by 8 cells. With an entry for each cell, the tick in which it grew would take
/// far longer than its budget.
#[derive(Clone, Default)]
struct Known(HashMap<IVec2, Box<[(u64, IVec2); 64]>, FixedState>);

impl Known {
    const UNKNOWN: (u64, IVec2) = (u64::MAX, IVec2::ZERO);

    fn get(&self, cell: IVec2) -> (u64, IVec2) {
        let (block, index) = Self::place(cell);
        self.0
            .get(&block)
            .map_or(Self::UNKNOWN, |block| block[index])
    }

    fn get_mut(&mut self, cell: IVec2) -> &mut (u64, IVec2) {
        let (block, index) = Self::place(cell);
        &mut self
            .0
            .entry(block)
            .or_insert_with(|| Box::new([Self::UNKNOWN; 64]))[index]
    }

    fn place(cell: IVec2) -> (IVec2, usize) {
        (cell >> 3, ((cell.y & 7) * 8 + (cell.x & 7)) as usize)
    }
}

impl PathGrid {
    /// Starts a search that goes on only as far as each tick's [`Budget`] allows.
    pub fn search(&self, query: PathQuery) -> PathSearch {
        let state = match Ends::new(self, query) {
            Err(fault) => State::Finished(Err(fault)),
            Ok(ends) => State::Running(Box::new(Frontier::new(self, ends))),
        };
        let key = StateHasher::new().add(&(self, query)).finish();
        PathSearch {
            key,
            visited: 0,
            state,
        }
    }
}

impl PathSearch {
    /// Searches on until the budget is spent, and gives the answer if there is one yet. A search that
    /// has finished gives the same answer again.
    ///
    /// The tick that finishes also lays out and smooths the path, and pays a cell for each of its cells.
    pub fn advance(&mut self, budget: &mut Budget) -> Option<Result<Path, NoPath>> {
        loop {
            match &mut self.state {
                State::Finished(answer) => return Some(answer.clone()),
                State::Running(_) if budget.is_spent() => return None,
                State::Running(frontier) => {
                    self.visited += 1;
                    budget.spend(1);
                    if let Some(answer) = frontier.visit_next() {
                        budget.spend(answer.as_ref().map_or(0, |path| path.cells().len()));
                        self.state = State::Finished(answer);
                    }
                }
            }
        }
    }
}

impl Frontier {
    fn new(grid: &PathGrid, ends: Ends) -> Self {
        let mut known = Known::default();
        known.get_mut(ends.start).0 = 0;
        Self {
            grid: grid.clone(),
            queue: [(Reverse(0), 0, ends.start.into())].into(),
            known,
            nearest: ends.start,
            ends,
        }
    }

    fn visit_next(&mut self) -> Option<Result<Path, NoPath>> {
        let Some((_, cost, cell)) = self.queue.pop() else {
            let nearest = self.ends.query.settles.then(|| self.path_to(self.nearest));
            return Some(nearest.ok_or(NoPath::Unreachable));
        };
        let cell = IVec2::from(cell);
        if self.known.get(cell).0 < cost {
            return None;
        }
        if self.ends.goals.contains(&cell) {
            return Some(Ok(self.path_to(cell)));
        }
        self.nearest = self.ends.nearer(&self.grid, self.nearest, cell);
        for link in self.grid.links(cell) {
            let (cost, known) = (cost + link.cost, self.known.get_mut(link.cell));
            if cost < known.0 {
                *known = (cost, cell);
                let whole = cost + self.ends.estimate(&self.grid, link.cell);
                self.queue.push((Reverse(whole), cost, link.cell.into()));
            }
        }
        None
    }

    fn path_to(&self, end: IVec2) -> Path {
        let before = |&cell: &IVec2| (cell != self.ends.start).then(|| self.known.get(cell).1);
        let mut cells: Vec<_> = std::iter::successors(Some(end), before).collect();
        cells.reverse();
        let cost = self.known.get(end).0;
        self.ends.path(&self.grid, cells, cost)
    }
}

impl StateHash for PathSearch {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.key, self.visited));
    }
}

impl fmt::Debug for PathSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.state {
            State::Running(_) => write!(f, "PathSearch(running, after {} cells)", self.visited),
            State::Finished(answer) => write!(f, "PathSearch({answer:?})"),
        }
    }
}
