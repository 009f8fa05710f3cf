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
        let (axes, anchor) = anchored::<SNAP>(pivot.pos, local, parent);
        Self::new(axes, anchor - snapped::<SNAP>(times(axes, pivot.origin)))
    }

    #[inline(always)]
    fn new(axes: Vec4, translation: Vec4) -> Self {
        Self {
            axes: axes.to_array(),
            translation: translation.xy(),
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

/// A node's world axes, and where its position lies in the world. That is never a negative zero.
#[inline(always)]
fn anchored<const SNAP: bool>(pos: Vec2, local: Vec4, parent: Option<&Transform>) -> (Vec4, Vec4) {
    // Snapping each offset on its own keeps a child steady on its parent.
    match parent {
        None => (local, snapped::<SNAP>(Vec4::from((pos, Vec2::ZERO)) + 0.0)),
        Some(parent) => (
            // The product of the two matrices, with one shuffle of the parent's.
            parent.axes() * local.xxww() + parent.axes().zwxy() * local.yyzz(),
            parent.translation4() + snapped::<SNAP>(times(parent.axes(), pos)),
        ),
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
///
/// `any_origin` may be false only if every origin among `pivots` is zero.
#[inline(always)]
pub(crate) fn compose<const SNAP: bool>(
    start: usize,
    any_origin: bool,
    pivots: &[Pivot],
    axes: &[Vec4],
    parents: &[u32],
    world: &mut [Transform],
) {
    let end = start + pivots.len();
    let block = Block {
        start,
        pivots,
        axes,
        parents: &parents[start..end],
        world: Cell::from_mut(&mut world[..end]).as_slice_of_cells(),
    };
    // Where no row has an origin, a quarter of the arithmetic only takes a zero from the anchor. That
    // changes no bit unless the axes are not finite, and then the block is done again.
    if any_origin || !block.compose::<SNAP, false>().is_finite() {
        block.compose::<SNAP, true>();
    }
}

/// Consecutive rows from `start`. `world` holds all the rows up to their end.
struct Block<'a> {
    start: usize,
    pivots: &'a [Pivot],
    axes: &'a [Vec4],
    parents: &'a [u32],
    world: &'a [Cell<Transform>],
}

impl Block<'_> {
    /// Without `ORIGINS`, it returns the sum of the world axes. Out of line, its loops keep
    /// everything in registers.
    #[inline(never)]
    fn compose<const SNAP: bool, const ORIGINS: bool>(&self) -> Vec4 {
        let (world, mut sum) = (self.world, Vec4::ZERO);
        let parent_in = |row: u32| world.get(row as usize).map(Cell::get);
        let rows = (world[self.start..].iter()).zip(self.pivots.iter().zip(self.axes));
        let mut place =
            |own: &Cell<Transform>, pivot: &Pivot, local: Vec4, parent: Option<&Transform>| {
                let transform = if ORIGINS {
                    Transform::of::<SNAP>(*pivot, local, parent)
                } else {
                    let (axes, anchor) = anchored::<SNAP>(pivot.pos, local, parent);
                    sum += axes;
                    Transform::new(axes, anchor)
                };
                own.set(transform);
                transform
            };
        match *self.parents {
            // Siblings, as a crowd mostly is, need their parent looked up only once.
            [first, .., last] if first == last && all_alike(self.parents) => match parent_in(first)
            {
                None => rows.for_each(|(own, (pivot, &axes))| _ = place(own, pivot, axes, None)),
                Some(parent) => rows
                    .for_each(|(own, (pivot, &axes))| _ = place(own, pivot, axes, Some(&parent))),
            },
            _ => {
                // For row 0, `last_row` is a number that no parent has.
                let mut last_row = (self.start as u64).wrapping_sub(1);
                let mut last = world[self.start.saturating_sub(1)].get();
                for ((own, (pivot, &axes)), &parent) in rows.zip(self.parents) {
                    // A first child takes its parent from registers, and need not wait for it to be stored.
                    last = if u64::from(parent) == last_row {
                        place(own, pivot, axes, Some(&last))
                    } else {
                        place(own, pivot, axes, parent_in(parent).as_ref())
                    };
                    last_row = last_row.wrapping_add(1);
                }
            }
        }
        sum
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
