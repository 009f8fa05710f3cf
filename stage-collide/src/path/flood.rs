//! Works out a flow field: Dijkstra's search, outwards from the goals.
//!
//! The `pathfinding` crate's fills a new hash map each time, and its pausable form cannot be cloned.
//! This one reuses its memory and is plain data. The tests hold it to the crate's costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use stage_core::glam::{IVec2, Vec2};
use stage_core::{StateHash, StateHasher};

use super::moves::Moves;
use crate::{Budget, PathGrid};

/// Wiping this many cells takes about as long as visiting one, and so counts as that.
const WIPED_AT_ONCE: usize = 256;
const NO_STEP: u8 = u8::MAX;

/// What a field knows of one cell.
#[derive(Clone, Copy)]
pub(super) struct Flow {
    pub(super) cost: u64,
    /// The cost for an agent that is not bound to the grid's steps. It only decides `lean`.
    free_cost: f32,
    /// How far the way to the goal leans from `step` towards the step after it, or if negative the
    /// one before it. All of `i16::MAX` is that other step itself.
    lean: i16,
    /// The first step of the cheapest way to a goal.
    step: u8,
}

impl Flow {
    const UNREACHED: Self = Self {
        cost: u64::MAX,
        free_cost: 0.0,
        lean: 0,
        step: NO_STEP,
    };

    /// `None` at a goal.
    #[inline]
    pub(super) fn step(self) -> Option<usize> {
        (self.step != NO_STEP).then_some(self.step.into())
    }

    /// From the cell to the point at which the way crosses the ring of its neighbours.
    #[inline]
    pub(super) fn aim(self, moves: &Moves) -> Option<Vec2> {
        let step = self.step()?;
        let [straight, beside] =
            [step, beside(moves, step, self.lean > 0)].map(|it| moves.steps[it].span);
        Some(straight.lerp(beside, f32::from(self.lean.abs()) / f32::from(i16::MAX)))
    }
}

#[inline]
fn beside(moves: &Moves, step: usize, clockwise: bool) -> usize {
    let last = moves.steps.len() - 1;
    match clockwise {
        true if step == last => 0,
        true => step + 1,
        false => step.checked_sub(1).unwrap_or(last),
    }
}

/// A field, finished or not.
#[derive(Clone, Default)]
pub(super) struct Flood {
    /// The grid as it was at the start. `None` while this is only spare memory.
    pub(super) grid: Option<PathGrid>,
    /// The index of each goal's cell, in order, and the point to make for in it.
    pub(super) goals: Vec<(u32, Vec2)>,
    /// One for each cell, once all are wiped. Snapshots share a finished field's.
    flows: Arc<Vec<Flow>>,
    /// With the grid and the goals, this decides all the rest.
    work_done: u64,
}

/// A cost above a cell's index. No two are equal, so the order does not depend on the heap's layout.
pub(super) type Queue = BinaryHeap<Reverse<u128>>;

fn queued(cost: u64, index: usize) -> Reverse<u128> {
    Reverse(u128::from(cost) << 64 | index as u128)
}

impl Flood {
    /// What is known of a cell from which a goal can be reached.
    #[inline]
    pub(super) fn flow(&self, cell: IVec2) -> Option<Flow> {
        let flow = self.flows.get(self.grid.as_ref()?.index_of(cell)?);
        flow.copied().filter(|flow| flow.cost != u64::MAX)
    }

    /// Makes it spare, with room for a field as large as `like`.
    pub(super) fn recycle(&mut self, like: &Self) {
        if Arc::get_mut(&mut self.flows).is_none() {
            self.flows = Arc::default();
        }
        let flows = Arc::make_mut(&mut self.flows);
        flows.clear();
        flows.reserve_exact(like.flows.len());
        self.goals.clear();
        self.goals.reserve(like.goals.capacity());
        (self.grid, self.work_done) = (None, 0);
    }

    /// Works until the budget is spent, and says whether the field is finished.
    pub(super) fn advance(&mut self, queue: &mut Queue, range: f32, budget: &mut Budget) -> bool {
        let Some(grid) = self.grid.as_ref().filter(|_| !budget.is_spent()) else {
            return false;
        };
        let (flows, count) = (Arc::make_mut(&mut self.flows), grid.ground.cells.len());
        flows.reserve_exact(count - flows.len());
        while !budget.is_spent() {
            if flows.len() < count {
                flows.resize(count.min(flows.len() + WIPED_AT_ONCE), Flow::UNREACHED);
                if flows.len() == count {
                    seed(grid, &self.goals, flows, queue);
                }
            } else if let Some(Reverse(entry)) = queue.pop() {
                let (cost, index) = ((entry >> 64) as u64, entry as usize);
                if flows[index].cost < cost {
                    // A cheaper way was found since. Each visit leaves at most seven of these.
                    continue;
                }
                visit(grid, flows, queue, index, range);
            } else {
                break;
            }
            self.work_done += 1;
            budget.spend(1);
        }
        flows.len() == count && queue.is_empty()
    }
}

fn seed(grid: &PathGrid, goals: &[(u32, Vec2)], flows: &mut [Flow], queue: &mut Queue) {
    // Room for the longest front that a map is likely to have, so that no later tick has to make it.
    queue.reserve((16 * grid.size.element_sum() as usize).min(flows.len()));
    for &(index, _) in goals {
        if std::mem::replace(&mut flows[index as usize].cost, 0) != 0 {
            queue.push(queued(0, index as usize));
        }
    }
}

fn visit(grid: &PathGrid, flows: &mut [Flow], queue: &mut Queue, index: usize, range: f32) {
    let (moves, here) = (&*grid.moves, flows[index]);
    // For each step, the cell that it leads to if that is nearer to a goal.
    let mut nearer = [None; 8];
    for link in grid.links(grid.cell_of(index)) {
        let (cost, there) = (here.cost + link.cost, &mut flows[link.index]);
        if there.cost < here.cost {
            nearer[link.step] = Some(link.index);
        } else if cost < there.cost && moves.worth(cost) <= range {
            (there.cost, there.step) = (cost, moves.opposite(link.step) as u8);
            queue.push(queued(cost, link.index));
        }
    }
    let Some((step, next)) = here.step().and_then(|step| Some((step, nearer[step]?))) else {
        return;
    };
    let ground = |index: usize| f32::from(grid.ground.cells[index].cost);
    let (span, rate) = (moves.steps[step].span, ground(index).midpoint(ground(next)));
    let (mut free_cost, mut lean) = (flows[next].free_cost + rate * span.length(), 0.0);
    for (clockwise, sign) in [(false, -1.0), (true, 1.0)] {
        let other = beside(moves, step, clockwise);
        let is_even = |&other: &usize| ground(other) == rate && ground(next) == rate;
        if let Some(second) = nearer[other].filter(is_even).filter(|_| moves.leans()) {
            let costs = [next, second].map(|index| flows[index].free_cost);
            let (share, cost) = cross_between([span, moves.steps[other].span], costs, rate);
            if cost < free_cost {
                (free_cost, lean) = (cost, sign * share);
            }
        }
    }
    flows[index].free_cost = free_cost;
    flows[index].lean = (lean * f32::from(i16::MAX)) as i16;
}

/// Where to cross the line between two neighbours, as a share of it, and what the way then costs.
///
/// The cost is taken to change evenly along that line, as in fast marching. Without this, agents in
/// the open would walk in eight directions only, and gather in lanes.
#[inline]
fn cross_between([first, second]: [Vec2; 2], costs: [f32; 2], rate: f32) -> (f32, f32) {
    let (line, gain) = (second - first, costs[0] - costs[1]);
    // At the best point, the cosine of the angle between the way and the line is their ratio of gains.
    let excess = rate * rate * line.length_squared() - gain * gain;
    let along = gain * first.perp_dot(line).abs() / excess.max(f32::MIN_POSITIVE).sqrt();
    let share = ((along - first.dot(line)) / line.length_squared()).clamp(0.0, 1.0);
    (
        share,
        costs[0] - share * gain + rate * (first + line * share).length(),
    )
}

impl StateHash for Flood {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(&self.grid, &self.goals, self.work_done));
    }
}
