//! Colliders from layers and objects, for `stage-collide` and what builds on it.
//!
//! A layer's collider has a `ColliderGrid` as node data, which each edit of the layer changes at once.

mod followers;
mod objects;
pub(crate) mod tiles;
pub(crate) mod values;

pub use followers::LayerChild;
pub(crate) use followers::before_edit;

use stage_collide::{CellShape, CollideError, CollisionShape};
use stage_core::glam::Vec2;

use crate::{LevelError, Solidity};

impl From<CollideError> for LevelError {
    fn from(error: CollideError) -> Self {
        match error {
            CollideError::Stage(error) => Self::Stage(error),
            other => Self::Invalid(other.to_string()),
        }
    }
}

/// What a cell holds for a shape. A one-way shape stops what comes from above.
fn cell_shape(
    shape: &CollisionShape,
    solidity: Solidity,
) -> Result<Option<CellShape>, CollideError> {
    match solidity {
        Solidity::Open => Ok(None),
        Solidity::Solid => CellShape::solid(shape).map(Some),
        Solidity::OneWay => CellShape::one_way(shape, Vec2::NEG_Y).map(Some),
    }
}

/// Several shapes as one, with none twice. `None` if there are none.
fn combined(mut shapes: Vec<CellShape>) -> Result<Option<CellShape>, CollideError> {
    shapes.dedup();
    match shapes.len() {
        0 | 1 => Ok(shapes.pop()),
        _ => CellShape::combined(shapes).map(Some),
    }
}
