//! The arithmetic that turns poses into world transforms, four lanes at a time.

use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

use super::pose::{Basis, Pivot};
use crate::math::{self, POLYNOMIAL_RANGE};

/// Bases are turned into axes this many at a time, so that their sines vectorise.
pub(crate) const BLOCK: usize = 64;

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
        let pivot = pivot.to_vec4();
        // Snapping each offset on its own keeps a child steady on its parent.
        let (axes, anchor) = match parent {
            None => (local, snapped::<SNAP>(pivot)),
            Some(parent) => (
                // The product of the two matrices, with one shuffle of the parent's.
                parent.axes() * local.xxww() + parent.axes().zwxy() * local.yyzz(),
                parent.translation4() + snapped::<SNAP>(times(parent.axes(), pivot.xxyy())),
            ),
        };
        Self {
            axes: axes.to_array(),
            translation: (anchor - snapped::<SNAP>(times(axes, pivot.zzww()))).xy(),
        }
    }

    #[inline(always)]
    pub(crate) fn axes(&self) -> Vec4 {
        Vec4::from_array(self.axes)
    }

    /// Where it takes `point`, with the same bits as [`affine`](Self::affine) gives.
    #[inline(always)]
    pub(crate) fn point(&self, point: Vec2) -> Vec2 {
        (times(self.axes(), Vec4::from((point, point)).xxyy()) + self.translation4()).xy()
    }

    #[inline(always)]
    pub(crate) fn affine(&self) -> Affine2 {
        Affine2::from_cols(self.axes().xy(), self.axes().zw(), self.translation)
    }

    /// Bits of its first and last numbers, which may lie in two cache lines.
    #[inline(always)]
    pub(crate) fn end_bits(&self) -> u32 {
        self.axes[0].to_bits() ^ self.translation.y.to_bits()
    }

    #[inline(always)]
    fn translation4(&self) -> Vec4 {
        Vec4::from((self.translation, Vec2::ZERO))
    }
}

/// A matrix times the vector given as `(x, x, y, y)`, in the first two lanes.
#[inline(always)]
fn times(axes: Vec4, vector: Vec4) -> Vec4 {
    let products = axes * vector;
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

/// Writes the world transforms of the rows from `start` on, whose parents come earlier.
#[inline(always)]
pub(crate) fn compose<const SNAP: bool>(
    start: usize,
    pivots: &[Pivot],
    axes: &[Vec4],
    parents: &[u32],
    world: &mut [Transform],
) {
    let world = &mut world[..start + pivots.len()];
    let inputs = pivots.iter().zip(axes).zip(&parents[start..]);
    let Some(mut last) = world.get(start.saturating_sub(1)).copied() else {
        return;
    };
    for (row, ((&pivot, &axes), &parent)) in (start..world.len()).zip(inputs) {
        // A first child takes its parent from registers, and need not wait for it to be stored.
        last = if u64::from(parent) + 1 == row as u64 {
            Transform::of::<SNAP>(pivot, axes, Some(&last))
        } else {
            Transform::of::<SNAP>(pivot, axes, world.get(parent as usize))
        };
        world[row] = last;
    }
}

/// Turns runs of bases into axes. It holds the working memory for one block.
pub(crate) struct Turner {
    sines: [f32; BLOCK],
    cosines: [f32; BLOCK],
}

impl Turner {
    pub(crate) fn new() -> Self {
        Self {
            sines: [0.0; BLOCK],
            cosines: [0.0; BLOCK],
        }
    }

    #[inline]
    pub(crate) fn turn(&mut self, bases: &[Basis], axes: &mut [Vec4]) {
        if let ([basis], [axes]) = (bases, &mut *axes) {
            *axes = basis.axes();
            return;
        }
        for (bases, axes) in bases.chunks(BLOCK).zip(axes.chunks_mut(BLOCK)) {
            self.turn_block(bases, axes);
        }
    }

    fn turn_block(&mut self, bases: &[Basis], axes: &mut [Vec4]) {
        const LANES: usize = 4;
        for (angle, basis) in self.sines.iter_mut().zip(bases) {
            *angle = basis.rotation;
        }
        // Whole vectors, so that a short run has no scalar tail. Spare lanes hold old sines.
        let lanes = bases.len().next_multiple_of(LANES).min(BLOCK);
        let mut out_of_range = false;
        for (sin, cos) in self.sines[..lanes]
            .iter_mut()
            .zip(&mut self.cosines[..lanes])
        {
            out_of_range |= sin.abs() > POLYNOMIAL_RANGE;
            (*sin, *cos) = math::polynomial_sin_cos(*sin);
        }
        let each = axes.iter_mut().zip(bases);
        if out_of_range {
            each.for_each(|(axes, basis)| *axes = basis.axes());
        } else {
            for ((axes, basis), (&sin, &cos)) in each.zip(self.sines.iter().zip(&self.cosines)) {
                *axes = basis.axes_at(sin, cos);
            }
        }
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
