//! Where each node is drawn: between two ticks, and perhaps on whole pixels.

use std::ops::Range;

use glam::Vec4;

use crate::tree::axes::AxesBuilder;
use crate::tree::nodes::Nodes;
use crate::tree::pose::{Basis, Pivot};
use crate::tree::transform::{Transform, compose};

/// One turning node costs the whole of its block the sines, so blocks are small.
const BLOCK: usize = 64;

/// The working memory for one block of rows.
pub(super) struct Interpolator {
    /// How far back into the tick.
    back: f32,
    snap: bool,
    axes_builder: AxesBuilder,
    pivots: [Pivot; BLOCK],
    bases: [Basis; BLOCK],
    axes: [Vec4; BLOCK],
}

impl Interpolator {
    pub(super) fn new(back: f32, snap: bool) -> Self {
        Self {
            back,
            snap,
            axes_builder: AxesBuilder::new(),
            pivots: [Pivot::default(); BLOCK],
            bases: [Basis::default(); BLOCK],
            axes: [Vec4::ZERO; BLOCK],
        }
    }

    /// Writes `drawn` for these rows, whose parents are among them or already there.
    pub(super) fn place(&mut self, nodes: &Nodes, rows: Range<usize>, drawn: &mut [Transform]) {
        let snap = self.snap;
        for start in rows.clone().step_by(BLOCK) {
            let block = start..rows.end.min(start + BLOCK);
            let any_origin = nodes.origins_in_use.first_set(block.clone()).is_some();
            let (pivots, axes) = self.locals(nodes, block);
            if snap {
                compose::<true>(start, any_origin, pivots, axes, &nodes.parents, drawn);
            } else {
                compose::<false>(start, any_origin, pivots, axes, &nodes.parents, drawn);
            }
        }
    }

    /// The pivots and axes of a block, by the cheapest way that gives the same bits.
    #[inline]
    fn locals<'a>(&'a mut self, nodes: &'a Nodes, rows: Range<usize>) -> (&'a [Pivot], &'a [Vec4]) {
        let (len, axes) = (rows.len(), &nodes.derived.axes[rows.clone()]);
        if self.back == 0.0 {
            return (&nodes.poses.pivots[rows], axes);
        }
        if nodes
            .dirty
            .basis_changed_this_tick
            .first_set(rows.clone())
            .is_none()
            && self.slide(nodes, rows.clone())
        {
            return (&self.pivots[..len], axes);
        }
        for ((pivot, basis), row) in self.pivots.iter_mut().zip(&mut self.bases).zip(rows) {
            let pose = nodes.pose_rewound(row, self.back);
            (*pivot, *basis) = (pose.pivot, pose.basis);
        }
        self.axes_builder
            .build(&self.bases[..len], &mut self.axes[..len]);
        (&self.pivots[..len], &self.axes[..len])
    }

    /// Rewinds the pivots alone. Returns whether they all came out finite.
    #[inline]
    fn slide(&mut self, nodes: &Nodes, rows: Range<usize>) -> bool {
        let ends =
            (nodes.poses.pivots[rows.clone()].iter()).zip(&nodes.previous.pivots[rows.clone()]);
        let (back, mut sum) = (self.back, Vec4::ZERO);
        for (pivot, (now, &then)) in self.pivots.iter_mut().zip(ends) {
            *pivot = now.rewound(then, back);
            sum += pivot.to_vec4();
        }
        let mut rest = rows.clone();
        while let Some(row) = nodes.dirty.snapped_this_tick.first_set(rest.clone()) {
            self.pivots[row - rows.start] = nodes.poses.pivots[row];
            rest.start = row + 1;
        }
        sum.is_finite()
    }
}
