//! A node's local pose, and the arithmetic that turns poses into world transforms.

use glam::{Affine2, Mat2, Vec2, Vec4, Vec4Swizzles};

use crate::math::{self, POLYNOMIAL_RANGE};

/// Poses are composed this many at a time, so that their sines vectorise.
pub(crate) const BLOCK: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Pose {
    pub(crate) pos: Vec2,
    pub(crate) rotation: f32,
    pub(crate) scale: Vec2,
    pub(crate) origin: Vec2,
}

impl Pose {
    /// The world transform of a node with this pose, under `parent`.
    #[inline]
    pub(crate) fn under(&self, parent: Option<&Affine2>) -> Affine2 {
        let (sin, cos) = math::sin_cos(self.rotation);
        self.turned_under::<false>(sin, cos, parent)
    }

    #[inline(always)]
    fn turned_under<const SNAP: bool>(
        &self,
        sin: f32,
        cos: f32,
        parent: Option<&Affine2>,
    ) -> Affine2 {
        let scale = Vec4::from((self.scale, self.scale)).xxyy();
        let local = Mat2::from_cols_array(&(Vec4::new(cos, sin, -sin, cos) * scale).to_array());
        let snapped = |offset| if SNAP { math::snap(offset) } else { offset };
        // Snapping each offset on its own keeps a child steady on its parent.
        let (matrix2, anchor) = match parent {
            Some(parent) => (
                parent.matrix2 * local,
                parent.translation + snapped(parent.matrix2 * self.pos),
            ),
            None => (local, snapped(self.pos)),
        };
        Affine2 {
            matrix2,
            translation: anchor - snapped(matrix2 * self.origin),
        }
    }

    /// This pose taken a share `back` of the way to `previous`.
    #[inline(always)]
    pub(crate) fn rewound(&self, previous: &Self, back: f32) -> Self {
        let (shape, old_shape) = (
            Vec4::from((self.scale, self.origin)),
            Vec4::from((previous.scale, previous.origin)),
        );
        let pos = self.pos - (self.pos - previous.pos) * back;
        let rotation = self.rotation - math::shortest_turn(previous.rotation, self.rotation) * back;
        let mirrored = (shape * old_shape).cmplt(Vec4::ZERO).bitmask() & 0b11 != 0;
        let shape = shape - (shape - old_shape) * back;
        if mirrored || !(shape + pos.extend(rotation).extend(0.0)).is_finite() {
            return *self;
        }
        Self {
            pos,
            rotation,
            scale: shape.xy(),
            origin: shape.zw(),
        }
    }

    /// The pose with this origin that gives `local`, or `None` if `local` is a shear.
    pub(crate) fn matching(&self, local: Affine2) -> Option<Self> {
        const SHEAR_TOLERANCE: f32 = 1e-4;
        let (x_axis, y_axis) = (local.matrix2.x_axis, local.matrix2.y_axis);
        if x_axis.dot(y_axis).abs() > SHEAR_TOLERANCE * x_axis.length() * y_axis.length() {
            return None;
        }
        // A mirrored node stays mirrored on the same axis where it can.
        let heading = (x_axis * self.scale.x.signum())
            .try_normalize()
            .or_else(|| (-y_axis.perp() * self.scale.y.signum()).try_normalize())
            .unwrap_or_else(|| math::direction(self.rotation));
        Some(Self {
            pos: local.transform_point2(self.origin),
            rotation: math::atan2(heading.y, heading.x),
            scale: Vec2::new(x_axis.dot(heading), y_axis.dot(heading.perp())),
            origin: self.origin,
        })
    }
}

/// Composes runs of poses. It holds the working memory for one block.
pub(crate) struct Composer {
    sines: [f32; BLOCK],
    cosines: [f32; BLOCK],
}

impl Composer {
    pub(crate) fn new() -> Self {
        Self {
            sines: [0.0; BLOCK],
            cosines: [0.0; BLOCK],
        }
    }

    /// Writes the world transforms of up to `BLOCK` rows from `start`, whose parents come earlier.
    #[inline]
    pub(crate) fn compose<const SNAP: bool>(
        &mut self,
        start: usize,
        poses: &[Pose],
        parents: &[u32],
        world: &mut [Affine2],
    ) {
        self.turn(poses);
        let world = &mut world[..start + poses.len()];
        let inputs = poses
            .iter()
            .zip(&parents[start..])
            .zip(self.sines.iter().zip(&self.cosines));
        for (row, ((pose, &parent), (&sin, &cos))) in (start..world.len()).zip(inputs) {
            world[row] = pose.turned_under::<SNAP>(sin, cos, world.get(parent as usize));
        }
    }

    #[inline]
    fn turn(&mut self, poses: &[Pose]) {
        const LANES: usize = 4;
        for (angle, pose) in self.sines.iter_mut().zip(poses) {
            *angle = pose.rotation;
        }
        // Whole vectors, so that a short run has no scalar tail. Spare lanes hold old sines.
        let lanes = poses.len().next_multiple_of(LANES).min(BLOCK);
        let mut out_of_range = false;
        for (sin, cos) in self.sines[..lanes]
            .iter_mut()
            .zip(&mut self.cosines[..lanes])
        {
            out_of_range |= sin.abs() > POLYNOMIAL_RANGE;
            (*sin, *cos) = math::polynomial_sin_cos(*sin);
        }
        if out_of_range {
            for ((sin, cos), pose) in self.sines.iter_mut().zip(&mut self.cosines).zip(poses) {
                (*sin, *cos) = math::sin_cos(pose.rotation);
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
