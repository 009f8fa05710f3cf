use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use stage::glam::{IVec2, ivec2};
use stage::level::{Solidity, Terrain};
use stage::prelude::*;

const CELL: f32 = 16.0;

/// The way through the tunnels from anywhere to the nearest goal.
#[derive(Clone, Debug)]
pub struct Route {
    /// What it costs to get there from each open cell.
    costs: BTreeMap<[i32; 2], u32>,
}

impl Route {
    pub(crate) fn new(terrain: &Terrain, bounds: Rect, goals: impl Iterator<Item = Vec2>) -> Self {
        let open =
            |cell| terrain.solidity(cell) != Solidity::Solid && bounds.contains(middle(cell));
        let mut costs = BTreeMap::new();
        let mut frontier: BinaryHeap<_> = goals
            .map(|goal| Reverse((0, cell_at(goal).to_array())))
            .collect();
        while let Some(Reverse((cost, key))) = frontier.pop() {
            if costs.contains_key(&key) {
                continue;
            }
            costs.insert(key, cost);
            let cell = IVec2::from(key);
            // Cells beside a wall cost more, which keeps the way to the middle of a tunnel.
            let toll = 6 * around(cell).filter(|&next| !open(next)).count() as u32;
            for next in around(cell).filter(|&next| open(next)) {
                let stride = if cell.distance_squared(next) == 1 {
                    10
                } else {
                    14
                };
                frontier.push(Reverse((cost + stride + toll, next.to_array())));
            }
        }
        Self { costs }
    }

    /// The point that lies so many cells further along the way.
    pub fn ahead(&self, from: Vec2, cells: u32) -> Vec2 {
        let cost = |cell: &IVec2| {
            self.costs
                .get(&cell.to_array())
                .copied()
                .unwrap_or(u32::MAX)
        };
        let step = |cell, _| {
            [cell]
                .into_iter()
                .chain(around(cell))
                .min_by_key(cost)
                .unwrap_or(cell)
        };
        middle((0..cells).fold(cell_at(from), step))
    }
}

fn cell_at(pos: Vec2) -> IVec2 {
    (pos / CELL).floor().as_ivec2()
}

fn middle(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL
}

fn around(cell: IVec2) -> impl Iterator<Item = IVec2> {
    [0, 1, 2, 3, 5, 6, 7, 8]
        .into_iter()
        .map(move |index| cell + ivec2(index % 3, index / 3) - 1)
}
