use std::fmt;

use stage_core::StageError;
use stage_core::glam::{Affine2, Vec2};

use crate::{ColliderId, CollisionShape};

/// Why a call was refused. What it was called on is then as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CollideError {
    /// A shape has no area, or a value is not finite or is out of its range. The text says which.
    Invalid(String),
    /// The collider was removed.
    StaleCollider(ColliderId),
    /// The tree refused a call.
    Stage(StageError),
}

impl fmt::Display for CollideError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(cause) => f.write_str(cause),
            Self::StaleCollider(collider) => write!(f, "{collider:?} was removed, or its node was"),
            Self::Stage(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for CollideError {}

impl From<StageError> for CollideError {
    fn from(error: StageError) -> Self {
        Self::Stage(error)
    }
}

/// `what` is their owner, as in "a circle".
#[inline]
pub(crate) fn check_points(what: impl fmt::Display, points: &[Vec2]) -> Result<(), CollideError> {
    const MAX: f32 = CollisionShape::MAX_COORDINATE;
    match points
        .iter()
        .find(|point| !point.abs().cmple(Vec2::splat(MAX)).all())
    {
        None => Ok(()),
        Some(point) => Err(CollideError::Invalid(format!(
            "{what} needs coordinates that are finite and within {MAX:e} of zero, and was given {point}"
        ))),
    }
}

#[inline]
pub(crate) fn check_transform(
    what: impl fmt::Display,
    transform: Affine2,
) -> Result<(), CollideError> {
    let Affine2 {
        matrix2,
        translation,
    } = transform;
    check_points(&what, &[translation])?;
    if !matrix2.is_finite() {
        return Err(CollideError::Invalid(format!(
            "{what} needs a finite rotation and scale"
        )));
    }
    if !matrix2.determinant().is_normal() {
        return Err(CollideError::Invalid(format!(
            "{what} is scaled to nothing, or beyond all bounds"
        )));
    }
    Ok(())
}
