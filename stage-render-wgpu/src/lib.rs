//! A wgpu renderer for a 2D game's tree, and a winit window that runs a game with it.
//!
//! It draws with Vulkan, Metal or DirectX 12, and its window opens on Windows, macOS, X11 and
//! Wayland. On the web this crate is empty.
//!
//! To play a game with it, turn on the `wgpu` feature of `stage` and pass `--renderer wgpu`. That
//! runs a [`WgpuHost`]. Make one yourself to give it an [overlay](WgpuHost::overlay).
//!
//! # In a wgpu program of your own
//!
//! Make a [`WgpuRenderer`] on your device, draw a frame with it, and put that on your texture.
//!
//! ```no_run
//! use stage_core::glam::{uvec2, vec2};
//! use stage_core::{Color, Frame, Place, Renderer, Resources, Screen, Stage};
//! use stage_render_wgpu::{WgpuRenderer, wgpu};
//!
//! # fn example(device: &wgpu::Device, queue: &wgpu::Queue, texture: &wgpu::Texture) -> Result<(), stage_core::RenderError> {
//! let mut renderer = WgpuRenderer::new(device, queue)?;
//! let (mut hud, resources) = (Stage::new(), Resources::new());
//! hud.root_add(Place::solid(vec2(120.0, 8.0), Color::RED).at(vec2(16.0, 16.0)));
//!
//! // In each frame, once your own drawing is submitted:
//! let screen = Screen::exact(uvec2(texture.width(), texture.height()));
//! hud.set_screen_size(screen.logical_size());
//! renderer.begin_frame(&Frame { background: Color::CLEAR, ..Frame::new(screen) })?;
//! hud.render(&mut renderer, &resources, 1.0)?;
//! renderer.end_frame()?;
//! renderer.draw_over(&texture.create_view(&Default::default()), texture.format())?;
//! # Ok(())
//! # }
//! ```
//!
//! Name wgpu and winit through this crate, so that the versions agree. Their types are in its API, and
//! in that of no other crate of stage.

#![cfg(not(target_arch = "wasm32"))]

mod adapter;
mod host;
mod render;

pub use host::{Overlay, WgpuHost};
pub use render::WgpuRenderer;
pub use {wgpu, winit};
