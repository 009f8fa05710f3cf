//! A node's local pose, in two halves: moving a node, the commonest change, then costs no sine.

use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

use crate::math;

/// The point of a node that it turns about, and where that lies in its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(16))]
pub(crate) struct Pivot {
    pub(crate) pos: Vec2,
    pub(crate) origin: Vec2,
}

impl Pivot {
    #[inline(always)]
    pub(crate) fn to_vec4(self) -> Vec4 {
        Vec4::from((self.pos, self.origin))
    }

    /// This taken a share `back` of the way to `previous`.
    #[inline(always)]
    pub(crate) fn rewound(self, previous: Self, back: f32) -> Self {
        let both = self.to_vec4() - (self.to_vec4() - previous.to_vec4()) * back;
        Self {
            pos: both.xy(),
            origin: both.zw(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Basis {
    pub(crate) scale: Vec2,
    pub(crate) rotation: f32,
}

impl Basis {
    /// Its x axis, then its y axis.
    #[inline]
    pub(crate) fn axes(self) -> Vec4 {
        let (sin, cos) = math::sin_cos(self.rotation);
        self.axes_at(sin, cos)
    }

    /// As `axes`, given the sine and cosine of its rotation.
    #[inline(always)]
    pub(crate) fn axes_at(self, sin: f32, cos: f32) -> Vec4 {
        Vec4::new(cos, sin, -sin, cos) * Vec4::from((self.scale, self.scale)).xxyy()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub(crate) pivot: Pivot,
    pub(crate) basis: Basis,
}

impl Pose {
    /// This pose taken a share `back` of the way to `previous`.
    #[inline(always)]
    pub(crate) fn rewound(self, previous: Self, back: f32) -> Self {
        let (now, then) = (self.basis, previous.basis);
        let pivot = self.pivot.rewound(previous.pivot, back);
        let basis = Basis {
            scale: now.scale - (now.scale - then.scale) * back,
            rotation: now.rotation - math::shortest_turn(then.rotation, now.rotation) * back,
        };
        let mirrored = (now.scale * then.scale).cmplt(Vec2::ZERO).any();
        let all = pivot.to_vec4() + basis.scale.extend(basis.rotation).extend(0.0);
        if mirrored || !all.is_finite() {
            self
        } else {
            Self { pivot, basis }
        }
    }

    /// The pose with this origin that gives `local`, or `None` if `local` is a shear.
    pub(crate) fn matching(self, local: Affine2) -> Option<Self> {
        const SHEAR_TOLERANCE: f32 = 1e-4;
        let (x_axis, y_axis) = (local.matrix2.x_axis, local.matrix2.y_axis);
        if x_axis.dot(y_axis).abs() > SHEAR_TOLERANCE * x_axis.length() * y_axis.length() {
            return None;
        }
        // A mirrored node stays mirrored on the same axis where it can.
        let (Basis { scale, rotation }, origin) = (self.basis, self.pivot.origin);
        let heading = (x_axis * scale.x.signum())
            .try_normalize()
            .or_else(|| (-y_axis.perp() * scale.y.signum()).try_normalize())
            .unwrap_or_else(|| math::direction(rotation));
        Some(Self {
            pivot: Pivot {
                pos: local.transform_point2(origin),
                origin,
            },
            basis: Basis {
                scale: Vec2::new(x_axis.dot(heading), y_axis.dot(heading.perp())),
                rotation: math::atan2(heading.y, heading.x),
            },
        })
    }
}

/// A pose for each row.
#[derive(Debug, Default)]
pub(crate) struct Poses {
    pub(crate) pivots: Vec<Pivot>,
    pub(crate) bases: Vec<Basis>,
}

crate::clone_by_field!(Poses { pivots, bases });

impl Poses {
    #[inline(always)]
    pub(crate) fn get(&self, row: usize) -> Pose {
        Pose {
            pivot: self.pivots[row],
            basis: self.bases[row],
        }
    }

    pub(crate) fn set(&mut self, row: usize, pose: Pose) {
        (self.pivots[row], self.bases[row]) = (pose.pivot, pose.basis);
    }

    #[inline]
    pub(crate) fn push(&mut self, pose: Pose) {
        self.pivots.push(pose.pivot);
        self.bases.push(pose.basis);
    }

    pub(crate) fn reserve(&mut self, rows: usize) {
        self.pivots.reserve(rows);
        self.bases.reserve(rows);
    }

    #[inline]
    pub(crate) fn swap(&mut self, a: usize, b: usize) {
        self.pivots.swap(a, b);
        self.bases.swap(a, b);
    }

    pub(crate) fn truncate(&mut self, rows: usize) {
        self.pivots.truncate(rows);
        self.bases.truncate(rows);
    }
}
