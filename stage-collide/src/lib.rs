//! Deterministic 2D collision: shapes, sensors, tiles, characters that slide, and paths.
//!
//! Everything here is plain data that a game owns and can clone. It needs no window and no tree,
//! though a collider can follow a node of one.
//!
//! ```
//! use stage_collide::{Character, Collider, CollisionShape, CollisionWorld, QueryFilter};
//! use stage_core::glam::{Vec2, vec2};
//!
//! let mut world = CollisionWorld::new();
//! world.collider_add(Collider::new(CollisionShape::segment(vec2(50.0, -99.0), vec2(50.0, 99.0))?))?;
//! let body = world.collider_add(Collider::new(CollisionShape::circle(Vec2::ZERO, 5.0)?))?;
//!
//! // The hero sees the wall, runs into it at an angle, and slides along it.
//! let (_, hit) = world.ray(Vec2::ZERO, Vec2::X, 100.0, QueryFilter::new().ignoring(body)).unwrap();
//! assert_eq!(hit.distance, 50.0);
//! let mut hero = Character::top_down(body);
//! hero.velocity = vec2(90.0, 30.0);
//! hero.move_and_slide(&mut world, 1.0)?;
//! assert_eq!(hero.pos(&world)?.round(), vec2(45.0, 30.0));
//! # Ok::<(), stage_collide::CollideError>(())
//! ```
//!
//! | For | Use |
//! |---|---|
//! | overlaps, sweeps, rays and nearest points of two shapes | [`CollisionShape`] and [`PlacedShape`] |
//! | many colliders, layers and sensors | [`CollisionWorld`] and [`Collider`] |
//! | tiles that collide as one surface | [`ColliderGrid`] on a [`Lattice`] |
//! | walking, slopes and platforms | [`Character`], and [`Crowd`] to keep many apart |
//! | finding the way | [`PathGrid`], with [`PathSearch`] over several ticks or a [`FlowField`] for a crowd |
//! | seeing any of these | [`DebugDraw`] |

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
