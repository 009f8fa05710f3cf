//! Lights, shadows, fog and ready-made effects, built from the tree's materials and passes. Each
//! takes one call, and looks the same in a window, in a page and in a test.
//!
//! ```
//! use stage_core::glam::{uvec2, vec2};
//! use stage_core::{Color, Place, Resources, Stage};
//! use stage_effects::{Fog, Outline, StageEffects};
//! use stage_render_soft::render_stage;
//!
//! let mut stage = Stage::new();
//! let chest = stage.root_add(Place::solid(vec2(8.0, 8.0), Color::RED).at(vec2(4.0, 4.0)));
//! stage.effect_add(chest, Outline::new(Color::WHITE, 1.0))?;
//! stage.post_add(.., Fog::new(Color::BLUE, 0.2))?;
//!
//! let image = render_stage(&mut stage, &Resources::new(), uvec2(16, 16), Color::BLACK)?;
//! assert_eq!(image.pixel(3, 8), Some([204, 204, 255, 255]));
//! assert_eq!(image.pixel(4, 8), Some([204, 0, 51, 255]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | Use |
//! |---|---|
//! | one node | [`StageEffects`], with [`Outline`], [`Shadow`], [`PaletteSwap`] and [`Dissolve`] |
//! | layers, a group, a view or the screen | [`Stage::post_add`](stage_core::Stage::post_add), with [`Blur`], [`Bloom`], [`Fog`], [`ColorGrade`], [`ColorLut`], [`Vignette`], [`Pixelate`] and [`Crt`] |
//! | a change of scenes | [`Wipe`] |
//! | light and shadow | [`Lighting`], and [`StageLights`] with [`Light`] and [`Occluder`] |
//!
//! A setting outside its range is clamped, and a NaN counts as 0. Sizes are never in pixels of the
//! surface, so an effect looks the same in a window of any size.

#![forbid(unsafe_code)]

mod error;
mod light;
mod limit;
mod node;
mod post;
mod wipe;

pub use error::EffectError;
pub use light::grid::OccluderGrid;
pub use light::lighting::Lighting;
pub use light::nodes::{StageLights, hash_lights};
pub use light::occluder::Occluder;
#[doc(hidden)]
pub use light::outline_source::OutlineSource;
pub use light::source::{Falloff, Light, Shadows};
pub use node::NodeEffect;
pub use node::dissolve::Dissolve;
pub use node::outline::Outline;
pub use node::palette::PaletteSwap;
pub use node::shadow::Shadow;
pub use node::stage_effects::StageEffects;
pub use post::bloom::Bloom;
pub use post::blur::Blur;
pub use post::crt::Crt;
pub use post::fog::Fog;
pub use post::grade::ColorGrade;
pub use post::lut::ColorLut;
pub use post::pixelate::Pixelate;
pub use post::vignette::Vignette;
pub use wipe::{Wipe, WipeShape};

use sealed::NonExhaustive;

mod sealed {
    /// Users cannot name this, so a descriptor that holds it can gain fields.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct NonExhaustive;

    /// Users cannot implement this, so a trait that needs it can gain methods.
    pub trait Sealed {}

    impl Sealed for stage_core::Stage {}
}
