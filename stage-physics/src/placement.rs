//! Splits a node's transform into a rigid pose, which a body can have, and a stretch of its shape.

use rapier2d::math::Pose;
use stage_core::glam::{Affine2, Mat2, Vec2, vec2};
use stage_core::{NodeId, Stage, StageError, math};

use crate::convert::{angle_of, facing, from_vector, pose_facing};
use crate::error::{Result, check_point};

/// Two stretches that differ by less than this share differ only by rounding.
const ROUNDING: f32 = 1e-5;

/// Where a node is. Two of these are compared to tell whether the game has moved it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub(crate) parent: Affine2,
    pos: Vec2,
    rotation: f32,
    /// Its axes in the world.
    axes: Mat2,
}

impl Placement {
    pub(crate) fn of(stage: &Stage, node: NodeId) -> Result<Self> {
        let own = stage.node(node)?;
        Ok(Self {
            parent: parent_transform(stage, node)?,
            pos: own.pos(),
            rotation: own.rotation(),
            axes: stage.world_transform(node)?.matrix2,
        })
    }

    pub(crate) fn has_pose_of(&self, other: &Self) -> bool {
        (self.parent, self.pos, self.rotation) == (other.parent, other.pos, other.rotation)
    }

    pub(crate) fn with_pose_of(&self, other: &Self) -> Self {
        Self {
            axes: self.axes,
            ..*other
        }
    }

    /// The body lies at the node's origin, and faces where the node's rotation points.
    pub(crate) fn pose(&self, node: NodeId) -> Result<Pose> {
        let pos = self.parent.transform_point2(self.pos);
        check_point("the position of a body's node", pos)?;
        let x_axis = (self.parent.matrix2 * math::direction(self.rotation)).try_normalize();
        let x_axis = x_axis.filter(|unit| unit.is_normalized());
        Ok(pose_facing(
            pos,
            x_axis.ok_or(StageError::NotInvertible(node))?,
        ))
    }

    /// From the shape's space to the body's. The node's own scale is all in this, so a negative one
    /// mirrors the shape without turning the body.
    pub(crate) fn stretch(&self, node: NodeId) -> Result<Mat2> {
        let x_axis = facing(&self.pose(node)?);
        if !self.axes.determinant().is_normal() {
            return Err(StageError::NotInvertible(node).into());
        }
        let unturn = Mat2::from_cols(x_axis, x_axis.perp()).transpose();
        Ok(without_rounding(unturn * self.axes))
    }
}

pub(crate) fn parent_transform(stage: &Stage, node: NodeId) -> Result<Affine2> {
    Ok(match stage.parent(node)? {
        Some(parent) => stage.world_transform(parent)?,
        None => Affine2::IDENTITY,
    })
}

/// Keeps a box a box and a circle a circle, however their node is turned.
fn without_rounding(stretch: Mat2) -> Mat2 {
    let mut scale = vec2(stretch.x_axis.x, stretch.y_axis.y);
    let shear = vec2(stretch.x_axis.y, stretch.y_axis.x);
    if shear.abs().cmpgt(scale.abs() * ROUNDING).any() {
        return stretch;
    }
    let near = |a: f32, b: f32| (a.abs() - b.abs()).abs() <= b.abs() * ROUNDING;
    if near(scale.x, 1.0) {
        scale.x = scale.x.signum();
    }
    if near(scale.y, scale.x) {
        scale.y = scale.x.copysign(scale.y);
    }
    Mat2::from_diagonal(scale)
}

pub(crate) fn same_stretch(a: Mat2, b: Mat2) -> bool {
    let near = |a: Vec2, b: Vec2| a.abs_diff_eq(b, b.abs().max_element() * ROUNDING);
    near(a.x_axis, b.x_axis) && near(a.y_axis, b.y_axis)
}

/// Puts a node where its body is. Its rotation is left alone unless `turn` is set.
pub(crate) fn move_node(stage: &mut Stage, node: NodeId, pose: &Pose, turn: bool) -> Result {
    let (mut pos, mut x_axis) = (from_vector(pose.translation), facing(pose));
    if let Some(parent) = stage.parent(node)? {
        pos = stage.to_local(parent, pos)?;
        let axes = stage.world_transform(parent)?.matrix2;
        // The inverse of the parent's axes, but for a positive factor.
        x_axis = vec2(x_axis.perp_dot(axes.y_axis), axes.x_axis.perp_dot(x_axis))
            * axes.determinant().signum();
    }
    let mut node = stage.node_mut(node)?;
    node.set_pos(pos);
    if turn {
        node.set_rotation(angle_of(x_axis));
    }
    Ok(())
}
