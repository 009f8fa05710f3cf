//! Scenes that check a renderer against the software one.
//!
//! ```
//! use stage_render_soft::{SoftRenderer, suite};
//!
//! let mut renderer = SoftRenderer::new(); // Yours goes here.
//! if let Err(report) = suite::check(&mut renderer) {
//!     panic!("{report}");
//! }
//! ```
//!
//! Each premultiplied channel must be within [`TOLERANCE`] of the software picture. A pixel whose
//! centre is within 1/32 of a pixel of an edge, of a shape or of a texel, may show either side or
//! anything between. A crack between two shapes is therefore still a failure.

mod reference;
mod report;
mod scene;
mod scenes;

use stage_core::Renderer;
use stage_core::glam::{UVec2, uvec2};

pub use report::{Failure, Fault, Report};
pub use scene::Scene;

/// The size in pixels of every frame of every scene.
pub const SIZE: UVec2 = uvec2(192, 128);

/// How far a channel may be from the software renderer's.
pub const TOLERANCE: u8 = 2;

/// Every scene, from the plainest on.
pub fn scenes() -> &'static [Scene] {
    scenes::ALL
}

/// Runs `renderer` through every scene. It must be able to [read pixels](Renderer::read_pixels).
pub fn check(renderer: &mut dyn Renderer) -> Result<(), Report> {
    let failures: Vec<_> = scenes()
        .iter()
        .filter_map(|scene| scene.check(renderer).err())
        .collect();
    if failures.is_empty() {
        Ok(())
    } else {
        Err(Report { failures })
    }
}
