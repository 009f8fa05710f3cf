//! A window, and a batching OpenGL renderer that draws in it.
//!
//! [`GlHost`] runs a game in it, and [`embed`] puts the renderer in a miniquad program of your own.
//! With neither, [`run`] opens the window and calls a [`Handler`] until it quits.
//!
//! ```no_run
//! use std::error::Error;
//! use std::time::Duration;
//!
//! use stage_core::glam::{uvec2, vec2};
//! use stage_core::{Color, Fit, Frame, NodeId, Place, Renderer, Resources, Screen, Stage};
//! use stage_render_miniquad::{FrameOutcome, Handler, Window, WindowOptions, run};
//!
//! struct Spinner {
//!     stage: Stage,
//!     resources: Resources,
//!     square: NodeId,
//! }
//!
//! impl Handler for Spinner {
//!     type Error = Box<dyn Error>;
//!
//!     fn frame(&mut self, window: &mut Window, now: Duration) -> Result<FrameOutcome, Self::Error> {
//!         self.stage.node_mut(self.square)?.set_rotation(now.as_secs_f32());
//!
//!         let screen = Screen::new(uvec2(800, 600), window.pixel_size(), Fit::Letterbox);
//!         let renderer = window.renderer();
//!         renderer.begin_frame(&Frame::new(screen))?;
//!         renderer.draw(&self.stage.draw_list(), &self.resources)?;
//!         renderer.end_frame()?;
//!         Ok(FrameOutcome::Drawn)
//!     }
//! }
//!
//! let options = WindowOptions { title: "Spinner".into(), ..WindowOptions::default() };
//! run(options, |_window| {
//!     let mut stage = Stage::new();
//!     let square = Place::solid(vec2(99.0, 99.0), Color::RED).centered().at(vec2(400.0, 300.0));
//!     let square = stage.node_add(None, square)?;
//!     Ok(Spinner { stage, resources: Resources::new(), square })
//! })?;
//! # Ok::<(), Box<dyn Error>>(())
//! ```

pub mod embed;
mod gl;
mod host;
mod window;

pub use stage_host::Request;
pub use stage_input::{Event, Input, Key, MouseButton, TouchPhase};

pub use gl::GlRenderer;
pub use host::GlHost;
pub use window::{FrameOutcome, Handler, RunError, Window, WindowError, WindowOptions, run};
