//! Shapes, nine-slices, repeating sprites, particles and immediate drawing, all as meshes.
//!
//! [`StagePaint`] adds each to a tree as one node, and a [`Painter`] draws for one frame.
//!
//! ```
//! use stage_core::glam::{Vec2, vec2};
//! use stage_core::{Color, Stage};
//! use stage_paint::{Emitter, Shape, StagePaint, advance_particles, refresh_particles, refresh_paint};
//!
//! let mut stage = Stage::new();
//! let disc = Shape::circle(Vec2::ZERO, 20.0).fill(Color::RED).stroke(2.0, Color::WHITE);
//! let ball = stage.shape_add(None, vec2(50.0, 50.0), disc)?;
//! let sparks = stage.emitter_add(Some(ball), Vec2::ZERO, Emitter { rate: 40.0, ..Emitter::default() })?;
//!
//! // Each tick:
//! advance_particles(&mut stage, 0.1);
//! // Before each frame is drawn:
//! refresh_particles(&mut stage, 1.0);
//! refresh_paint(&mut stage, 1.0);
//!
//! assert_eq!(stage.pick(vec2(60.0, 60.0)), Some(ball));
//! assert_eq!(stage.particles(sparks).map(|particles| particles.count()), Some(4));
//! # Ok::<(), stage_core::StageError>(())
//! ```

#![forbid(unsafe_code)]

mod hash;
mod nodes;
mod painter;
mod particle;
mod patch;
mod refresh;
mod shape;

pub use hash::{hash_particles, hash_shapes};
pub use nodes::StagePaint;
pub use painter::{Painter, Stamp};
pub use particle::emitter::{Emitter, SpawnArea};
pub use particle::particles::Particles;
pub use particle::{advance_particles, refresh_particles, refresh_visible_particles};
pub use patch::nine_slice::{BordersError, NineSlice};
pub use patch::repeat::Repeat;
pub use refresh::{refresh_paint, refresh_patches};
pub use shape::{Cap, Join, Shape};

use sealed::NonExhaustive;

mod sealed {
    /// Users cannot name this, so a descriptor that holds it can gain fields.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct NonExhaustive;

    /// Users cannot implement this, so a trait that needs it can gain methods.
    pub trait Sealed {}

    impl Sealed for stage_core::Stage {}
}
