use std::f32::consts::PI;

use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::{Color, NodeMut, math};

/// A field of a node that a tween can change. Its value fills the first lanes of a `Vec4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Property {
    Pos,
    Rotation,
    Scale,
    Origin,
    Size,
    Alpha,
    Color,
    Depth,
    Overlay,
    // A new one goes last: state hashes hold these by number.
}

impl Property {
    /// Those that are drawn between ticks.
    pub(super) const POSE: [Self; 4] = [Self::Pos, Self::Rotation, Self::Scale, Self::Origin];
    pub(super) const ALL: [Self; 9] = [
        Self::Pos,
        Self::Rotation,
        Self::Scale,
        Self::Origin,
        Self::Size,
        Self::Alpha,
        Self::Color,
        Self::Depth,
        Self::Overlay,
    ];

    /// Its bit in a set of properties.
    pub(super) const fn bit(self) -> u16 {
        1 << self as u8
    }

    pub(super) fn read(self, node: &NodeMut<'_>) -> Vec4 {
        match self {
            Self::Pos => pair(node.pos()),
            Self::Rotation => single(node.rotation()),
            Self::Scale => pair(node.scale()),
            Self::Origin => pair(node.origin()),
            Self::Size => pair(node.size()),
            Self::Alpha => single(node.alpha()),
            Self::Color => channels(node.color()),
            Self::Depth => single(node.depth()),
            Self::Overlay => channels(node.overlay()),
        }
    }

    pub(super) fn write(self, node: &mut NodeMut<'_>, value: Vec4) {
        match self {
            Self::Pos => node.set_pos(value.xy()),
            Self::Rotation => node.set_rotation(value.x),
            Self::Scale => node.set_scale(value.xy()),
            Self::Origin => node.set_origin(value.xy()),
            Self::Size => node.set_size(value.xy()),
            Self::Alpha => node.set_alpha(value.x),
            Self::Color => node.set_color(Color::rgba(value.x, value.y, value.z, value.w)),
            Self::Depth => node.set_depth(value.x),
            Self::Overlay => node.set_overlay(Color::rgba(value.x, value.y, value.z, value.w)),
        };
    }

    /// The ends between which the values on the way lie. A clear overlay has no colour of its own,
    /// so that a white one fades out without turning grey.
    pub(super) fn path(self, from: Vec4, to: Vec4) -> (Vec4, Vec4) {
        match self {
            Self::Overlay if from.w <= 0.0 => (to.with_w(0.0), to),
            Self::Overlay if to.w <= 0.0 => (from, from.with_w(0.0)),
            _ => (from, to),
        }
    }

    /// Whether two values look the same, as a whole turn does.
    pub(super) fn alike(self, a: Vec4, b: Vec4) -> bool {
        const ROUNDING: f32 = 1e-4;
        match self {
            Self::Rotation => math::shortest_turn(a.x, b.x).abs() < ROUNDING,
            _ => a.abs_diff_eq(b, ROUNDING),
        }
    }

    /// Whether frames between the two would turn the wrong way, which is the short one.
    pub(super) fn outruns_frames(self, before: impl FnOnce() -> Vec4, after: Vec4) -> bool {
        self == Self::Rotation && (after.x - before().x).abs() > PI
    }
}

pub(super) fn single(value: f32) -> Vec4 {
    Vec4::new(value, 0.0, 0.0, 0.0)
}

pub(super) fn pair(value: Vec2) -> Vec4 {
    Vec4::new(value.x, value.y, 0.0, 0.0)
}

pub(super) fn channels(color: Color) -> Vec4 {
    Vec4::new(color.r, color.g, color.b, color.a)
}
