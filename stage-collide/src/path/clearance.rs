//! Which cells the agent fits on, and which steps it can take from each.

use std::sync::Arc;

use stage_core::glam::IVec2;

use crate::PathGrid;

/// One step that the agent can take.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// Its place among the steps of the grid's moves.
    pub(super) step: usize,
    pub(super) cell: IVec2,
    pub(super) index: usize,
    pub(super) cost: u64,
}

impl PathGrid {
    /// The steps from a cell. Each can be taken back at the same cost.
    #[inline]
    pub(super) fn links(&self, from: IVec2) -> impl Iterator<Item = Link> + use<'_> {
        let (here, moves) = (self.get(from), &*self.moves);
        let mut left = here.steps;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let step = left.trailing_zeros() as usize;
                let way = moves.steps.get(step)?;
                left &= left - 1;
                let cell = moves.lattice.moved(from, way.offset);
                let index = self.index_of(cell)?;
                // Half of the step lies in each cell.
                let cost =
                    way.length * (u64::from(here.cost) + u64::from(self.ground.cells[index].cost));
                Some(Link {
                    step,
                    cell,
                    index,
                    cost,
                })
            },
        )
    }

    pub(super) fn refresh_all(&mut self) {
        let all = (IVec2::MIN, IVec2::MAX);
        self.refresh(self.cells_in(all), self.cells_in(all));
    }

    /// After a cell became a wall, or stopped being one.
    pub(super) fn refresh_around(&mut self, changed: IVec2) {
        let moves = Arc::clone(&self.moves);
        let standing = moves.footprint.iter().copied();
        let stepping = moves.steps.iter().flat_map(|step| {
            let at_end = standing.clone().map(|cell| cell + step.offset);
            at_end.chain(step.swept.iter().copied())
        });
        let covering = |offset: IVec2| moves.lattice.moved(changed, -offset);
        let stepping = stepping.chain(standing.clone());
        self.refresh(standing.clone().map(covering), stepping.map(covering));
    }

    fn refresh(
        &mut self,
        standing: impl Iterator<Item = IVec2>,
        stepping: impl Iterator<Item = IVec2>,
    ) {
        for cell in standing {
            if let Some(index) = self.index_of(cell) {
                let fits = self.are_open(cell, &self.moves.footprint);
                Arc::make_mut(&mut self.ground).cells[index].fits = fits;
            }
        }
        for cell in stepping {
            if let Some(index) = self.index_of(cell) {
                let steps = self.open_steps(cell);
                Arc::make_mut(&mut self.ground).cells[index].steps = steps;
            }
        }
    }

    fn open_steps(&self, cell: IVec2) -> u8 {
        let steps = self.moves.steps.iter().enumerate().filter(|(_, step)| {
            self.fits(cell)
                && self.fits(self.moves.lattice.moved(cell, step.offset))
                && self.are_open(cell, &step.swept)
        });
        steps.fold(0, |mask, (index, _)| mask | 1 << index)
    }

    #[inline]
    fn are_open(&self, from: IVec2, offsets: &[IVec2]) -> bool {
        let lattice = &self.moves.lattice;
        (offsets.iter()).all(|&offset| self.get(lattice.moved(from, offset)).cost != 0)
    }
}
