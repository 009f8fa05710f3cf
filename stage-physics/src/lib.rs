//! Rigid bodies and joints that move the nodes of a tree, simulated by [rapier].
//!
//! [`StagePhysics`] adds the methods to a [`Stage`](stage_core::Stage). The world lives in that tree, so a
//! clone of the tree is a snapshot of it. Lengths are in the game's units, and y points down.
//!
//! ```
//! use stage_collide::CollisionShape;
//! use stage_core::glam::vec2;
//! use stage_core::{Place, Rect, Stage};
//! use stage_physics::{Body, StagePhysics, step_physics};
//!
//! let mut stage = Stage::new();
//! let floor = stage.root_add(Place::default());
//! let slab = Rect::from_pos_size(vec2(-100.0, 50.0), vec2(200.0, 20.0));
//! stage.body_add(floor, Body::fixed(CollisionShape::rect(slab)?))?;
//! let ball = stage.root_add(Place::default());
//! stage.body_add(ball, Body::dynamic(CollisionShape::circle(vec2(0.0, 0.0), 8.0)?))?;
//!
//! // The runtime in `stage` makes these two calls itself.
//! for _ in 0..60 {
//!     stage.begin_tick();
//!     step_physics(&mut stage, 1.0 / 60.0)?;
//! }
//! assert_eq!(stage.node(ball)?.pos().round(), vec2(0.0, 42.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod bodies;
mod body;
mod body_access;
mod body_state;
mod colliders;
mod contacts;
pub mod convert;
mod debug;
mod error;
mod hash;
mod joint;
mod joint_access;
mod one_way;
mod outline;
mod placement;
mod query;
mod settings;
mod shape;
mod step;
mod tiles;
mod tree;
mod view;
mod world;

/// The engine, for what this crate does not wrap. Its vectors are not ours: see [`convert`].
pub use rapier2d as rapier;

pub use body::{Body, BodyKind};
pub use body_access::{BodyMut, BodyRef};
pub use contacts::{BodyContact, ContactEvent, ContactPhase};
pub use error::PhysicsError;
pub use hash::hash_physics;
pub use joint::{Joint, JointId, Motor};
pub use joint_access::{JointMut, JointRef};
pub use query::BodyFilter;
pub use settings::PhysicsSettings;
pub use step::step_physics;
pub use tree::StagePhysics;
pub use view::Physics;

use sealed::{NonExhaustive, Sealed};

mod sealed {
    /// Users cannot name this, so a descriptor that holds it can gain fields.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct NonExhaustive;

    /// Users cannot implement a trait that asks for this, so it can gain methods.
    pub trait Sealed {}

    impl Sealed for stage_core::Stage {}
}
