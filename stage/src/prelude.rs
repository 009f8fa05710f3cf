//! What nearly every game uses. The rest is in the modules.

pub use std::process::ExitCode;

pub use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
pub use stage_core::{Color, Filter, Fit, NodeId, Place, Rect, Stage, Texture, Tween};
pub use stage_input::{Key, MouseButton};
#[cfg(feature = "paint")]
pub use stage_paint::{Shape, StagePaint};
pub use stage_scene::Scene;
#[cfg(feature = "text")]
pub use stage_text::TextStyle;

#[cfg(feature = "flags")]
pub use crate::Flags;
pub use crate::{App, Context, Error, Game, Result};
