//! The forward pass, and the start of a tick.

use std::ops::Range;

use glam::Vec4;

use super::axes::AxesBuilder;
use super::derived::{Columns, Inherited};
use super::nodes::Nodes;
use super::pose::Poses;
use super::transform::{BLOCK, Transform, compose};
use crate::collections::bits::{Bits, ones};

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
        self.derive();
    }

    /// As `compose`, for changes that are no motion within this tick. A row whose basis is flagged must
    /// have its pose flagged too.
    pub(crate) fn derive(&mut self) {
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
        let mut composer = Composer {
            poses: &self.poses,
            origins_in_use: &self.origins_in_use,
            parents: &self.parents,
            turned: &self.dirty.basis_changed_since_compose,
            axes: &mut self.derived.axes,
            world: &mut self.derived.world,
            axes_builder: AxesBuilder::new(),
            scattered: [0; SCATTERED + SHORT],
            scattered_count: 0,
        };
        let changed = &mut self.dirty.pose_changed_since_compose;
        (self.spans).spread(changed, &self.links, &self.slots, |rows| composer.add(rows));
        composer.compose_scattered();
    }

    fn compose_inheritance(&mut self) {
        let (dirty, inherited) = (&mut self.dirty, &mut self.derived.inherited);
        let changed = &mut dirty.inherited_changed_since_compose;
        let columns = Columns {
            slots: &self.slots,
            parents: &self.parents,
            looks: &self.looks,
            effects: &self.effects,
        };
        self.spans
            .spread(changed, &self.links, &self.slots, |rows| {
                for row in rows {
                    let parent = inherited.get(self.parents[row] as usize);
                    let new = Inherited::under(parent, row, columns);
                    if !std::mem::replace(&mut inherited[row], new).looks_like(&new) {
                        dirty.look_changed_since_draw.set(row);
                    }
                }
            });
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

/// A range of no more rows is composed together with others.
const SHORT: usize = 16;
/// So many such rows are composed at a time.
const SCATTERED: usize = 64;

/// Writes the world transforms of ranges of rows, which come in ascending order.
struct Composer<'a> {
    poses: &'a Poses,
    origins_in_use: &'a Bits,
    parents: &'a [u32],
    turned: &'a Bits,
    axes: &'a mut [Vec4],
    world: &'a mut [Transform],
    axes_builder: AxesBuilder,
    /// The rows of short ranges wait here. Taken together, their sines vectorise and their cache
    /// misses overlap.
    scattered: [u32; SCATTERED + SHORT],
    scattered_count: usize,
}

impl Composer<'_> {
    #[inline]
    fn add(&mut self, rows: Range<usize>) {
        if rows.len() > SHORT || self.scattered_count + rows.len() > SCATTERED {
            self.compose_scattered();
        }
        if rows.len() > SHORT {
            return self.compose_range(rows);
        }
        // Writing too many takes no branch on the length.
        let places = &mut self.scattered[self.scattered_count..][..SHORT];
        (places.iter_mut().zip(rows.start as u32..)).for_each(|(place, row)| *place = row);
        self.scattered_count += rows.len();
    }

    #[inline(never)]
    fn compose_scattered(&mut self) {
        let rows = &self.scattered[..std::mem::take(&mut self.scattered_count)];
        let (mut turned, mut count) = ([0; SCATTERED], 0);
        for &row in rows {
            turned[count % SCATTERED] = row;
            count += usize::from(self.turned.get(row as usize));
        }
        (self.axes_builder).build_at(&turned[..count], &self.poses.bases, self.axes);
        for row in rows.iter().map(|&row| row as usize) {
            let parent = self.world.get(self.parents[row] as usize);
            self.world[row] =
                Transform::of::<false>(self.poses.pivots[row], self.axes[row], parent);
        }
    }

    /// A block at a time, so that its new axes are still in the cache when they are used.
    #[inline(never)]
    fn compose_range(&mut self, rows: Range<usize>) {
        let mut has_axes = rows.start;
        for start in rows.clone().step_by(BLOCK) {
            let block = start..rows.end.min(start + BLOCK);
            if has_axes < block.end {
                has_axes = self.build_axes(has_axes..rows.end, block.end);
            }
            let any_origin = self.origins_in_use.first_set(block.clone()).is_some();
            let (pivots, axes) = (&self.poses.pivots[block.clone()], &self.axes[block]);
            compose::<false>(start, any_origin, pivots, axes, self.parents, self.world);
        }
    }

    /// Brings the axes of `rows` up to date, at least as far as `needed`. Returns how far it went.
    #[inline]
    fn build_axes(&mut self, rows: Range<usize>, needed: usize) -> usize {
        let first = rows.start..needed;
        if self.turned.first_run(first.clone()) == Some(first.clone()) {
            (self.axes_builder).build(&self.poses.bases[first.clone()], &mut self.axes[first]);
            return needed;
        }
        // Where few turned, it looks ahead for a block's worth, so that their sines fill the vectors.
        let (mut turned, mut count, mut end) = ([0; BLOCK], 0, rows.start);
        while end < needed || (end < rows.end && count + Bits::WORD <= BLOCK) {
            let window = end..(end + Bits::WORD).min(if end < needed { needed } else { rows.end });
            for bit in ones(self.turned.window(window.clone())) {
                (turned[count], count) = ((end + bit) as u32, count + 1);
            }
            end = window.end;
        }
        (self.axes_builder).build_at(&turned[..count], &self.poses.bases, self.axes);
        end
    }
}
