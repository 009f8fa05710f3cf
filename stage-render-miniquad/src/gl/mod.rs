//! The renderer. It keeps to GLSL 100, 16-bit indices and RGBA8, which WebGL 1 has too.

#[cfg(target_os = "linux")]
mod blit;
mod buffers;
mod copier;
mod device;
mod embedded;
mod painter;
mod pipelines;
mod program;
mod renderer;
mod sampling;
mod shaded;
mod target;
mod textures;

pub use embedded::{BoundRenderer, EmbeddedRenderer};
pub(crate) use renderer::Drawing;
pub use renderer::GlRenderer;
