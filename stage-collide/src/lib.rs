//! Deterministic 2D collision: shapes, sensors, tiles, characters that slide, and paths.

#![forbid(unsafe_code)]

mod character;
mod crowd;
mod debug;
mod error;
mod grid;
mod lattice;
mod path;
mod shape;
mod world;

pub use character::{Character, Surface};
pub use crowd::Crowd;
pub use debug::DebugDraw;
pub use debug::line::{DebugKind, DebugLine};
pub use debug::painter::DebugPainter;
pub use error::CollideError;
pub use grid::{CellShape, ColliderGrid};
#[doc(hidden)]
pub use grid::{GridChunk, GridEdge, GridOutline, GridWork};
pub use lattice::{Lattice, Shifted};
pub use path::budget::Budget;
pub use path::field::FlowField;
pub use path::grid::PathGrid;
pub use path::query::{NoPath, PathQuery};
pub use path::route::Path;
pub use path::search::PathSearch;
pub use shape::{CollisionShape, Contact, Hit, Nearest, PlacedShape};
#[doc(hidden)]
pub use shape::{Convex, Detail, Part};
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
