//! The forward pass, and the start of a tick.

use super::derived::Inherited;
use super::nodes::Nodes;
use super::survey::Survey;
use super::transform::{Turner, compose};
use crate::Stage;

impl Stage {
    /// Computes the world transform of every node that changed, and of its descendants.
    ///
    /// Queries are right without it, only slower. Drawing and [`begin_tick`](Self::begin_tick)
    /// call it themselves.
    #[inline]
    pub fn compose(&mut self) {
        if self.nodes.uncomposed {
            self.nodes.compose(self.survey.get_mut());
        }
    }

    /// Remembers every pose and camera, so that frames can be drawn between this tick and the last.
    ///
    /// Call it before each tick changes anything. The runtime in `stage` does.
    pub fn begin_tick(&mut self) {
        self.compose();
        self.nodes.keep_poses();
        self.views.keep_cameras();
    }
}

impl Nodes {
    fn compose(&mut self, survey: &mut Survey) {
        self.marks.posed.union_with(&self.marks.turned);
        self.marks.moved.union_with(&self.marks.posed);
        self.marks.swung.union_with(&self.marks.turned);
        self.settle();
        survey.note(self);
        self.marks.resized.clear();
        self.marks.undrawn.union_with(&self.marks.posed);
        self.compose_transforms();
        self.compose_inheritance();
        self.revisions.world += 1;
        self.uncomposed = false;
    }

    fn compose_transforms(&mut self) {
        let Self {
            spans,
            marks,
            links,
            slots,
            poses,
            parents,
            derived,
            ..
        } = self;
        let mut turner = Turner::new();
        for rows in marks.turned.runs(slots.len()) {
            turner.turn(&poses.bases[rows.clone()], &mut derived.axes[rows]);
        }
        marks.turned.clear();
        spans.drain(&mut marks.posed, links, slots, |rows| {
            let (pivots, axes) = (&poses.pivots[rows.clone()], &derived.axes[rows.clone()]);
            compose::<false>(rows.start, pivots, axes, parents, &mut derived.world);
        });
    }

    fn compose_inheritance(&mut self) {
        let Self {
            spans,
            marks,
            links,
            slots,
            looks,
            parents,
            derived,
            ..
        } = self;
        spans.drain(&mut marks.restyled, links, slots, |rows| {
            for row in rows {
                let parent = derived.inherited.get(parents[row] as usize);
                derived.inherited[row] = Inherited::under(parent, row, parents, looks);
                marks.repainted.set(row);
            }
        });
    }

    fn keep_poses(&mut self) {
        for rows in self.marks.moved.runs(self.slots.len()) {
            self.previous.pivots[rows.clone()].copy_from_slice(&self.poses.pivots[rows]);
        }
        for rows in self.marks.swung.runs(self.slots.len()) {
            self.previous.bases[rows.clone()].copy_from_slice(&self.poses.bases[rows]);
        }
        // What was last drawn on its way has now arrived.
        self.marks
            .undrawn
            .union_except(&self.marks.moved, &self.marks.snapped);
        self.marks.moved.clear();
        self.marks.swung.clear();
        self.marks.snapped.clear();
    }
}
