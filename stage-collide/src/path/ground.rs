//! What a grid stores for its cells.

use std::collections::BTreeMap;

use stage_core::StateHasher;
use stage_core::glam::IVec2;

use super::moves::COST_PARTS;
use crate::{CollideError, PathGrid};

#[derive(Clone, Default)]
pub(super) struct Ground {
    /// Row by row.
    pub(super) cells: Vec<Cell>,
    /// How many cells have each cost. The lowest scales the estimates of A*.
    counts: BTreeMap<u16, u32>,
    /// The sum of a hash of each cell's cost, which an edit updates without a pass over all.
    pub(super) checksum: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    /// In hundredths. Zero is a wall.
    pub(super) cost: u16,
    /// A bit for each of the steps that the agent can take from here.
    pub(super) steps: u8,
    /// Whether the agent can stand here.
    pub(super) fits: bool,
}

impl Ground {
    pub(super) fn lowest_cost(&self) -> u16 {
        self.counts.keys().next().copied().unwrap_or(0)
    }

    pub(super) fn set(&mut self, index: usize, cost: u16) {
        let hash = |cost: u16| StateHasher::new().add(&(index, cost)).finish();
        let old = std::mem::replace(&mut self.cells[index].cost, cost);
        self.checksum = self
            .checksum
            .wrapping_sub(hash(old))
            .wrapping_add(hash(cost));
        if cost != 0 {
            *self.counts.entry(cost).or_default() += 1;
        }
        if let Some(count) = self.counts.get_mut(&old) {
            *count -= 1;
            if *count == 0 {
                self.counts.remove(&old);
            }
        }
    }
}

pub(super) fn stored_cost(cell: IVec2, cost: f32) -> Result<u16, CollideError> {
    if cost == PathGrid::WALL {
        Ok(0)
    } else if (0.01..=655.0).contains(&cost) {
        Ok((cost * COST_PARTS).round() as u16)
    } else {
        Err(CollideError::Invalid(format!(
            "cell {cell} cannot cost {cost}: a cost must be from 0.01 to 655, or `PathGrid::WALL`"
        )))
    }
}
