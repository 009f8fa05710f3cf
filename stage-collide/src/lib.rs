//! Deterministic 2D collision: shapes, sensors, tiles, characters that slide, and paths.

#![forbid(unsafe_code)]

mod error;
mod grid;
mod lattice;
mod shape;
mod world;

pub use error::CollideError;
pub use grid::ColliderGrid;
pub use lattice::{Lattice, Shifted};
#[doc(hidden)]
pub use shape::Convex;
pub use shape::{CollisionShape, Contact, Hit, Nearest, PlacedShape};
pub use world::{
    Collider, ColliderId, ColliderInfo, CollisionWorld, ContactPair, QueryFilter, SensorEvent,
    SensorEventKind,
};

use sealed::NonExhaustive;

mod sealed {
    /// Users cannot name this, so a descriptor that holds it can gain fields.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct NonExhaustive;
}
