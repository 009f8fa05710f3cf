//! Turns a host's frames into a game's ticks.
//!
//! The host tells a [`GameLoop`] the time once a frame, and the loop calls the game's
//! [`LoopHooks`]. Time adds up in integers, so 60 Hz is exactly 60 ticks in every second however
//! the frames fall. Nothing here reads a clock or sleeps.
//!
//! ```
//! use std::time::Duration;
//! use stage_loop::{FrameTime, GameLoop, LoopHooks, LoopOptions};
//!
//! struct Ball {
//!     x: f32,
//! }
//!
//! impl LoopHooks for Ball {
//!     fn simulate(&mut self, dt: f32, _tick: u64) {
//!         self.x += 60.0 * dt;
//!     }
//!
//!     fn render(&mut self, _time: FrameTime, _frame: &mut ()) {
//!         println!("at {}", self.x);
//!     }
//! }
//!
//! let mut ball = Ball { x: 0.0 };
//! let mut game_loop = GameLoop::new(LoopOptions::default())?;
//! for millis in [0, 7, 45, 100] {
//!     game_loop.frame(Duration::from_millis(millis), &mut ball);
//! }
//! assert_eq!((game_loop.tick(), ball.x), (6, 6.0));
//! # Ok::<(), stage_loop::LoopError>(())
//! ```
//!
//! [`FramePacer`] thins frames to a rate, and [`Timers`] fire on game time or real time. The `serde`
//! feature serialises timers and their ids.

#![forbid(unsafe_code)]

mod cadence;
mod error;
mod game_loop;
mod hooks;
mod options;
mod pacer;
mod rate;
mod seconds;
mod simulation;
mod time;
mod timers;

pub use error::LoopError;
pub use game_loop::{FrameReport, GameLoop};
pub use hooks::LoopHooks;
pub use options::{LoopOptions, Step};
pub use pacer::{FramePacer, PacerReport};
pub use time::{FrameTime, LoopPosition, TickTime};
pub use timers::{TimerId, Timers};
