//! What can go wrong, and the checks that keep bad numbers from rapier.

use std::fmt;
use std::ops::RangeInclusive;

use stage_collide::CollideError;
use stage_core::glam::Vec2;
use stage_core::{NodeId, StageError};

use crate::JointId;

/// How far from the origin a point may be. Beyond it an `f32` cannot tell whole units apart.
pub(crate) const MAX_LENGTH: f32 = 1e7;
/// The largest speed, force or mass. Products of a few such numbers still fit an `f32`.
pub(crate) const MAX_AMOUNT: f32 = 1e12;

pub(crate) type Result<T = ()> = std::result::Result<T, PhysicsError>;

/// Why a call was refused. The world is then as it was.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PhysicsError {
    /// A value is not finite, or is out of range. The text names it.
    Invalid(String),
    /// The node has no body.
    NoBody(NodeId),
    /// The node has a body already.
    HasBody(NodeId),
    /// The joint was removed, or one of its bodies was.
    StaleJoint(JointId),
    /// A body could not follow its node or move it, and keeps its last good pose and shape.
    Body {
        /// Whose body it is.
        node: NodeId,
        /// What is wrong.
        cause: Box<PhysicsError>,
    },
    /// A shape could not be scaled as its node is.
    Shape(CollideError),
    /// The tree refused a call.
    Stage(StageError),
}

impl fmt::Display for PhysicsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(text) => f.write_str(text),
            Self::NoBody(node) => write!(f, "{node:?} has no body"),
            Self::HasBody(node) => write!(f, "{node:?} has a body already"),
            Self::StaleJoint(joint) => {
                write!(f, "{joint:?} was removed, or one of its bodies was")
            }
            Self::Body { node, cause } => write!(f, "the body of {node:?}: {cause}"),
            Self::Shape(error) => error.fmt(f),
            Self::Stage(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for PhysicsError {}

impl From<StageError> for PhysicsError {
    fn from(error: StageError) -> Self {
        Self::Stage(error)
    }
}

impl From<CollideError> for PhysicsError {
    fn from(error: CollideError) -> Self {
        Self::Shape(error)
    }
}

pub(crate) fn invalid<T>(text: impl Into<String>) -> Result<T> {
    Err(PhysicsError::Invalid(text.into()))
}

pub(crate) fn check_range(name: &str, value: f32, range: RangeInclusive<f32>) -> Result {
    if range.contains(&value) {
        return Ok(());
    }
    let (min, max) = range.into_inner();
    invalid(format!(
        "{name} must be from {min} to {max}, and is {value:?}"
    ))
}

pub(crate) fn check_amount(name: &str, value: f32) -> Result {
    check_range(name, value, -MAX_AMOUNT..=MAX_AMOUNT)
}

pub(crate) fn check_vector(name: &str, value: Vec2) -> Result {
    check_within(name, value, MAX_AMOUNT)
}

pub(crate) fn check_point(name: &str, value: Vec2) -> Result {
    check_within(name, value, MAX_LENGTH)
}

fn check_within(name: &str, value: Vec2, limit: f32) -> Result {
    if value.x.abs() <= limit && value.y.abs() <= limit {
        return Ok(());
    }
    invalid(format!(
        "{name} must be finite and within {limit} of zero, and is ({:?}, {:?})",
        value.x, value.y
    ))
}

/// The unit vector along `value`.
pub(crate) fn check_direction(name: &str, value: Vec2) -> Result<Vec2> {
    check_vector(name, value)?;
    let unit = value.try_normalize().filter(|unit| unit.is_normalized());
    unit.map_or_else(|| invalid(format!("{name} must not be zero")), Ok)
}
