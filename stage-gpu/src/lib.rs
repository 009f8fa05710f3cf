//! Turns draw lists into vertex buffers and a few draw calls. This is the part of a GPU backend
//! that does not depend on a graphics library.
//!
//! A backend implements [`Device`] for its buffers, and keeps a [`ChunkCache`]. For each chunk of
//! a draw list, the cache uploads what changed and returns the [`DrawCall`]s to make. A [`TextureCache`]
//! does the same for textures. The backend supplies the shaders; [`Layout`] describes what they are given.
//!
//! [`CountingRenderer`] does the same work with no device, so a test can see what a frame would
//! ask of a GPU:
//!
//! ```
//! use stage_core::glam::{uvec2, vec2};
//! use stage_core::{Color, Filter, Frame, Image, Place, Renderer, Resources, Screen, Stage};
//! use stage_gpu::CountingRenderer;
//!
//! let (mut stage, mut resources) = (Stage::new(), Resources::new());
//! let art = resources.texture_add(Image::filled(uvec2(16, 16), Color::GREEN)?, Filter::Nearest);
//! for index in 0..100 {
//!     let enemy = stage.root_add(Place::sprite(art).at(vec2(index as f32, 0.0)));
//!     stage.node_add(Some(enemy), Place::solid(vec2(16.0, 2.0), Color::RED))?;
//! }
//!
//! let mut renderer = CountingRenderer::new();
//! renderer.begin_frame(&Frame::new(Screen::exact(uvec2(320, 180))))?;
//! renderer.draw(&stage.draw_list(), &resources)?;
//! let stats = renderer.end_frame()?;
//! assert_eq!((stats.batches, stats.draw_calls), (200, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What is merged
//!
//! Items are never reordered. Adjacent batches of a chunk share a call if they have the same blend
//! and, between them, at most [`MAX_TEXTURES`] textures. Solid colours use none of those. Clips are
//! cut into the geometry, so they end no call, and a short run of quads beside triangles is drawn
//! as triangles.
//!
//! Two kinds of batch share a call with no other texture, and so get the cheapest shader: a run of
//! 512 quads or more, and something large such as a backdrop. Large means at least 128 by 128 units,
//! and over an eighth of the area of all that its chunk draws.
//!
//! # Materials and passes
//!
//! Batches with a material are merged by the same rules, if it is the same material. The values of
//! single items travel in their vertices, as far as there is room, and shared ones are uniforms. Such
//! a call has a [`ShadedCall`]. A backend keeps its programs in a [`ProgramCache`], gets their
//! uniforms from [`CallInputs`], and copies the screen as [`ScreenLevels`] lays it out.
//!
//! [`Passes`] keeps the textures that groups, post effects and render targets are drawn into.

#![forbid(unsafe_code)]

mod buffers;
mod builder;
mod cache;
mod call;
mod clip;
mod counting;
mod merge;
mod passes;
mod quads;
mod shaded;
mod shrink;
mod style;
mod textures;
mod triangles;

pub use buffers::Device;
pub use cache::ChunkCache;
pub use call::{DrawCall, Layout, MAX_TEXTURES};
pub use counting::CountingRenderer;
pub use passes::Passes;
pub use shaded::{CallInputs, MAX_VECTORS, ProgramCache, ScreenLevels, ShadedCall, sampler_frame};
pub use shrink::shrink;
pub use textures::{TextureCache, TextureDevice, check_size, is_smooth};
