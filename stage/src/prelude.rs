//! What nearly every game uses. The rest is in the modules.

pub use std::process::ExitCode;

pub use stage_core::glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use stage_core::{
    Color, Filter, Fit, Image, NodeId, Place, Rect, Region, Rng, Sheet, Stage, Texture, Tween,
};
pub use stage_input::{Key, MouseButton};
#[cfg(feature = "paint")]
pub use stage_paint::{Shape, StagePaint};
pub use stage_scene::{Cover, Scene};
#[cfg(feature = "text")]
pub use stage_text::TextStyle;

#[cfg(feature = "flags")]
pub use crate::Flags;
pub use crate::{App, Context, Error, Game, Result};
