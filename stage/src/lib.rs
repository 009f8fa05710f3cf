//! A small 2D game framework whose games also run inside `cargo test`.
//!
//! Implement [`Game`], and hand it to an [`App`]. Each hook gets one [`Context`], which holds the
//! tree, the input and the textures.
//!
//! ```
//! use stage::prelude::*;
//!
//! struct Mover(NodeId);
//!
//! impl Game for Mover {
//!     fn ready(ctx: &mut Context) -> Result<Self> {
//!         Ok(Self(ctx.stage.root_add(Place::solid(vec2(8.0, 8.0), Color::RED))))
//!     }
//!
//!     fn update(&mut self, ctx: &mut Context) -> Result {
//!         if ctx.input.held(Key::Right) {
//!             ctx.stage.node_mut(self.0)?.move_by(Vec2::X);
//!         }
//!         Ok(())
//!     }
//! }
//!
//! // `run` would open a window. `start` leaves the driving to us.
//! let mut runtime = App::new("Mover").keys("Right:0-10".parse()?).start::<Mover>()?;
//! runtime.step(60)?;
//! assert_eq!(runtime.screenshot()?.pixel(10, 0), Some([255, 0, 0, 255]));
//! # Ok::<(), Error>(())
//! ```
//!
//! This crate only wires the others together. Each of them is re-exported as a module, and can be
//! used alone.
//!
//! | Feature, on by default | What it brings |
//! |---|---|
//! | `window` | a window and the GL renderer; without it a game can only run headless |
//! | `flags` | the standard command-line flags |
//! | `text`, `default-font` | labels and text; the embedded font |
//! | `bmfont`, `color-fonts` | BMFont files; colour fonts, such as those of emoji |
//! | `paint` | shapes, particles and immediate drawing; with `text`, the ready menu and the overlay of statistics |
//! | `ui` | layout, widgets, text fields and themes |
//! | `effects` | lights, shadows, fog and the ready-made effects; materials and groups in prefabs |
//! | `collide` | shapes, sensors, characters that slide, and paths |
//! | `script` | scripts for cutscenes and enemies |
//! | `sound`, `sound-device` | the mixer; its output to a device, which needs ALSA's headers on Linux |
//! | `wav`, `ogg`, `flac`, `mp3` | those sound formats |
//! | `gamepad` | gamepads, which need libudev's headers on Linux |
//! | `embed`, `zip` | a whole folder built into the executable; zip archives as sources of files |
//! | `save` | values kept between runs |
//! | `replay`, `clip` | recordings; GIFs and folders of frames |
//! | `snapshots` | saving and restoring a running game, rewinding, and `--check-rewind` |
//! | `level`, `ldtk` | tile layers and collision; LDtk's projects |
//! | `tiled`, `tiled-json`, `tiled-world` | Tiled's maps in XML; the same in JSON, and its project files; its worlds |
//! | `aseprite`, `aseprite-file`, `atlas` | Aseprite's JSON export; its own files; atlases from TexturePacker and its kin |
//! | `ron` | trees of nodes and themes in RON |
//! | `png`, `jpeg` | those image formats; `png` also writes screenshots |
//!
//! `portable` is all of them but the two that need headers. Four more features are off by default.
//! `image` reads GIF, BMP, TGA, QOI and WebP. `fluent` loads languages from `.ftl` files. `wgpu` brings
//! a second window and renderer, for Vulkan, Metal, DirectX 12 and Wayland. `physics` brings rigid bodies
//! and joints, on rapier.

#![forbid(unsafe_code)]

mod app;
mod context;
mod controller;
mod error;
mod fatal;
#[cfg(feature = "flags")]
mod flags;
#[cfg(feature = "text")]
mod font_files;
mod game;
mod hosts;
mod launch;
mod output;
mod platform;
pub mod prelude;
#[cfg(feature = "replay")]
mod recording;
mod runtime;
mod services;
mod settings;
#[cfg(feature = "snapshots")]
mod snapshots;
mod subsystems;
pub mod ui;

pub use stage_assets as assets;
#[cfg(feature = "sound")]
pub use stage_audio as audio;
#[cfg(feature = "collide")]
pub use stage_collide as collide;
pub use stage_core as tree;
pub use stage_core::{glam, math};
#[cfg(feature = "effects")]
pub use stage_effects as effects;
pub use stage_host as host;
pub use stage_input as input;
#[cfg(feature = "level")]
pub use stage_level as level;
pub use stage_loop as time;
#[cfg(feature = "paint")]
pub use stage_paint as paint;
#[cfg(feature = "physics")]
pub use stage_physics as physics;
pub use stage_render_soft as soft;
#[cfg(feature = "replay")]
pub use stage_replay as replay;
#[cfg(feature = "save")]
pub use stage_save as save;
pub use stage_scene as scene;
#[cfg(feature = "script")]
pub use stage_script as script;
#[cfg(feature = "text")]
pub use stage_text as text;

pub use app::{App, RendererKind};
pub use context::Context;
pub use context::shared::Shared;
pub use controller::{Controller, Scenes};
pub use error::{Error, Result};
#[cfg(feature = "flags")]
pub use flags::{Args, Flags};
pub use game::Game;
pub use launch::HostedApp;
pub use platform::warn;
pub use runtime::Runtime;
pub use runtime::telemetry::Telemetry;
#[cfg(feature = "snapshots")]
#[doc(hidden)]
pub use snapshots::SavedController;
#[cfg(feature = "snapshots")]
pub use snapshots::{History, Snapshot};
pub use stage_scene::Cloner;
#[cfg(feature = "paint")]
pub use ui::canvas::Canvas;
#[cfg(feature = "text")]
pub use ui::labels::LabelPool;
#[cfg(all(feature = "text", feature = "paint"))]
pub use ui::text_menu::MenuStyle;
