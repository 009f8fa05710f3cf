//! The renderer. It asks for no optional feature of a device, and keeps to the least limits.

mod bindings;
mod canvas;
mod copier;
mod geometry;
mod material;
mod painter;
mod presenter;
mod program;
mod recorder;
mod renderer;
mod scope;
mod screen;
mod source;
mod stream;
mod textures;
mod uniforms;

pub(crate) use recorder::begin_pass;
pub use renderer::WgpuRenderer;
pub(crate) use scope::catch;
