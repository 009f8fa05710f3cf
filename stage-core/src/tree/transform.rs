//! The arithmetic that turns poses into world transforms, four lanes at a time.

use std::cell::Cell;

use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

use super::pose::{Pivot, Pose};
use crate::collections::scan::all_alike;
use crate::math;

/// Rows are composed at most this many at a time, which fit the nearest cache.
pub(crate) const BLOCK: usize = 256;

/// An [`Affine2`] without its eight bytes of padding.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Transform {
    axes: [f32; 4],
    translation: Vec2,
}

impl Transform {
    pub(crate) const IDENTITY: Self = Self {
        axes: [1.0, 0.0, 0.0, 1.0],
        translation: Vec2::ZERO,
    };

    /// The world transform of a node under `parent`. `SNAP` puts it on whole units.
    #[inline(always)]
    pub(crate) fn of<const SNAP: bool>(pivot: Pivot, local: Vec4, parent: Option<&Self>) -> Self {
        let Pivot { pos, origin } = pivot;
        // Snapping each offset on its own keeps a child steady on its parent.
        let (axes, anchor) = match parent {
            None => (local, snapped::<SNAP>(Vec4::from((pos, Vec2::ZERO)))),
            Some(parent) => (
                // The product of the two matrices, with one shuffle of the parent's.
                parent.axes() * local.xxww() + parent.axes().zwxy() * local.yyzz(),
                parent.translation4() + snapped::<SNAP>(times(parent.axes(), pos)),
            ),
        };
        Self {
            axes: axes.to_array(),
            translation: (anchor - snapped::<SNAP>(times(axes, origin))).xy(),
        }
    }

    #[inline(always)]
    pub(crate) fn axes(&self) -> Vec4 {
        Vec4::from_array(self.axes)
    }

    /// Where it takes `point`, with the same bits as [`affine`](Self::affine) gives.
    #[inline(always)]
    pub(crate) fn point(&self, point: Vec2) -> Vec2 {
        (times(self.axes(), point) + self.translation4()).xy()
    }

    #[inline(always)]
    pub(crate) fn affine(&self) -> Affine2 {
        Affine2::from_cols(self.axes().xy(), self.axes().zw(), self.translation)
    }

    #[inline(always)]
    pub(crate) fn translation(&self) -> Vec2 {
        self.translation
    }

    #[inline(always)]
    fn translation4(&self) -> Vec4 {
        Vec4::from((self.translation, Vec2::ZERO))
    }
}

impl Pose {
    /// The world transform of a node with this pose, under `parent`.
    #[inline]
    pub(crate) fn under(self, parent: Option<&Transform>) -> Transform {
        Transform::of::<false>(self.pivot, self.basis.axes(), parent)
    }
}

/// A matrix times a vector, in the first two lanes.
#[inline(always)]
fn times(axes: Vec4, vector: Vec2) -> Vec4 {
    let products = axes * Vec4::from((vector, vector)).xxyy();
    products + products.zwzw()
}

#[inline(always)]
fn snapped<const SNAP: bool>(offset: Vec4) -> Vec4 {
    if SNAP {
        Vec4::from((math::snap(offset.xy()), Vec2::ZERO))
    } else {
        offset
    }
}

/// Writes the world transforms of up to `BLOCK` rows from `start`, whose parents come earlier.
#[inline(always)]
pub(crate) fn compose<const SNAP: bool>(
    start: usize,
    pivots: &[Pivot],
    axes: &[Vec4],
    parents: &[u32],
    world: &mut [Transform],
) {
    let end = start + pivots.len();
    let (world, parents) = (&mut world[..end], &parents[start..end]);
    let locals = pivots.iter().zip(axes);
    let Some((&first, &final_parent)) = parents.first().zip(parents.last()) else {
        return;
    };
    if first == final_parent && all_alike(parents) {
        // Siblings, as a crowd mostly is, need their parent looked up only once.
        let parent = world.get(first as usize).copied();
        let siblings = world[start..].iter_mut().zip(locals);
        return match parent {
            None => siblings.for_each(|(world, (&pivot, &axes))| {
                *world = Transform::of::<SNAP>(pivot, axes, None);
            }),
            Some(parent) => siblings.for_each(|(world, (&pivot, &axes))| {
                *world = Transform::of::<SNAP>(pivot, axes, Some(&parent));
            }),
        };
    }
    compose_families::<SNAP>(start, pivots, axes, parents, world);
}

/// As `compose`, given just these rows' parents. By itself, its loop keeps everything in registers.
#[inline(never)]
fn compose_families<const SNAP: bool>(
    start: usize,
    pivots: &[Pivot],
    axes: &[Vec4],
    parents: &[u32],
    world: &mut [Transform],
) {
    let world = Cell::from_mut(world).as_slice_of_cells();
    let mut last = world[start.saturating_sub(1)].get();
    // For row 0 it is a number that no parent has.
    let mut last_row = (start as u64).wrapping_sub(1);
    let locals = pivots.iter().zip(axes).zip(parents);
    for (own, ((&pivot, &axes), &parent)) in world[start..].iter().zip(locals) {
        // A first child takes its parent from registers, and need not wait for it to be stored.
        last = if u64::from(parent) == last_row {
            Transform::of::<SNAP>(pivot, axes, Some(&last))
        } else {
            Transform::of::<SNAP>(
                pivot,
                axes,
                world.get(parent as usize).map(Cell::get).as_ref(),
            )
        };
        own.set(last);
        last_row = last_row.wrapping_add(1);
    }
}

/// The point that `transform` takes to `point`, unless it is flat or not finite.
#[inline]
pub(crate) fn untransform(transform: &Affine2, point: Vec2) -> Option<Vec2> {
    let (x_axis, y_axis) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
    let offset = point - transform.translation;
    let local =
        Vec2::new(offset.perp_dot(y_axis), x_axis.perp_dot(offset)) / x_axis.perp_dot(y_axis);
    local.is_finite().then_some(local)
}
