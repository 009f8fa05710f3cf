//! Conversions between our vectors and rapier's, which come from another version of glam.
//!
//! Units and axes are the same on both sides, so nothing is scaled or flipped.

use rapier2d::math::{Pose, Rotation, Vector};
use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::math;

/// Our vector as rapier's.
pub fn to_vector(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

/// Rapier's vector as ours.
pub fn from_vector(vector: Vector) -> Vec2 {
    vec2(vector.x, vector.y)
}

/// Rapier's pose as the transform from a body's space to the world.
pub fn from_pose(pose: &Pose) -> Affine2 {
    let x_axis = facing(pose);
    Affine2::from_cols(x_axis, x_axis.perp(), from_vector(pose.translation))
}

/// The pose whose +x is the unit vector `x_axis`.
pub(crate) fn pose_facing(pos: Vec2, x_axis: Vec2) -> Pose {
    let rotation = Rotation::from_cos_sin_unchecked(x_axis.x, x_axis.y);
    Pose::from_parts(to_vector(pos), rotation)
}

pub(crate) fn facing(pose: &Pose) -> Vec2 {
    vec2(pose.rotation.re, pose.rotation.im)
}

pub(crate) fn angle_of(direction: Vec2) -> f32 {
    math::atan2(direction.y, direction.x)
}
