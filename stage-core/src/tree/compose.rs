//! The forward pass, and the start of a tick.

use super::axes::AxesBuilder;
use super::derived::Inherited;
use super::nodes::Nodes;
use super::transform::{BLOCK, Transform, compose};

impl Nodes {
    /// Leaves every row that it reached set in the flags "since compose", for the caches to read.
    /// The caller then clears those.
    pub(crate) fn compose(&mut self) {
        self.dirty
            .pose_changed_since_compose
            .union_with(&self.dirty.basis_changed_since_compose);
        self.dirty
            .pose_changed_this_tick
            .union_with(&self.dirty.pose_changed_since_compose);
        self.dirty
            .basis_changed_this_tick
            .union_with(&self.dirty.basis_changed_since_compose);
        self.settle();
        self.dirty
            .pose_changed_since_draw
            .union_with(&self.dirty.pose_changed_since_compose);
        self.compose_transforms();
        self.compose_inheritance();
        self.journal.get_mut().since_pick.insert_everything();
        self.uncomposed = false;
    }

    fn compose_transforms(&mut self) {
        let Self {
            spans,
            dirty,
            links,
            slots,
            poses,
            parents,
            derived,
            ..
        } = self;
        let mut axes_builder = AxesBuilder::new();
        spans.spread(
            &mut dirty.pose_changed_since_compose,
            links,
            slots,
            |rows| {
                if rows.len() == 1 {
                    let (row, pose) = (rows.start, poses.get(rows.start));
                    let parent = derived.world.get(parents[row] as usize);
                    let axes = pose.basis.axes();
                    derived.world[row] = Transform::of::<false>(pose.pivot, axes, parent);
                    derived.axes[row] = axes;
                    return;
                }
                // A block at a time, so that its new axes are still in the cache when they are used.
                for start in rows.clone().step_by(BLOCK) {
                    let block = start..rows.end.min(start + BLOCK);
                    let (bases, axes) = (
                        &poses.bases[block.clone()],
                        &mut derived.axes[block.clone()],
                    );
                    axes_builder.build_some(
                        dirty.basis_changed_since_compose.window(block.clone()),
                        bases,
                        axes,
                    );
                    let pivots = &poses.pivots[block];
                    compose::<false>(start, pivots, axes, parents, &mut derived.world);
                }
            },
        );
    }

    fn compose_inheritance(&mut self) {
        let Self {
            spans,
            dirty,
            links,
            slots,
            looks,
            parents,
            derived,
            ..
        } = self;
        spans.spread(
            &mut dirty.inherited_changed_since_compose,
            links,
            slots,
            |rows| {
                for row in rows {
                    let parent = derived.inherited.get(parents[row] as usize);
                    derived.inherited[row] = Inherited::under(parent, row, parents, looks);
                    dirty.look_changed_since_draw.set(row);
                }
            },
        );
    }

    pub(crate) fn keep_poses(&mut self) {
        for rows in self.dirty.pose_changed_this_tick.runs(self.slots.len()) {
            self.previous.pivots[rows.clone()].copy_from_slice(&self.poses.pivots[rows]);
        }
        for rows in self.dirty.basis_changed_this_tick.runs(self.slots.len()) {
            self.previous.bases[rows.clone()].copy_from_slice(&self.poses.bases[rows]);
        }
        // What was last drawn on its way has now arrived.
        self.dirty.pose_changed_since_draw.union_except(
            &self.dirty.pose_changed_this_tick,
            &self.dirty.snapped_this_tick,
        );
        self.dirty.pose_changed_this_tick.clear();
        self.dirty.basis_changed_this_tick.clear();
        self.dirty.snapped_this_tick.clear();
    }
}
