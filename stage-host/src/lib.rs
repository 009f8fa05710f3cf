//! What a window owes a game, whatever library opens that window.
//!
//! A [`Host`] owns the window and the loop. It is handed a [`Driver`], which holds the game and does
//! all that is the same for every host: it reads gamepads, listens for Ctrl-C, decides when a frame
//! is due, and shuts the game down exactly once. The host is left with four jobs.
//!
//! ```
//! use std::time::Instant;
//!
//! use stage_core::Renderer;
//! use stage_host::{Driver, Host, HostError};
//! # use stage_core::glam::UVec2;
//! # struct MyWindow;
//! # impl MyWindow {
//! #     fn open(_: &stage_host::WindowSettings) -> std::io::Result<Self> { Ok(Self) }
//! #     fn pixel_size(&self) -> UVec2 { UVec2::ONE }
//! #     fn next_event(&mut self) -> Option<stage_input::Event> { None }
//! #     fn present(&mut self) {}
//! #     fn apply(&mut self, _: stage_host::Request) {}
//! # }
//!
//! struct MyHost<R>(R);
//!
//! impl<R: Renderer> Host for MyHost<R> {
//!     fn run(mut self, mut driver: Driver) -> Result<(), HostError> {
//!         // 1. Open a window as the game wants it.
//!         let mut window = MyWindow::open(driver.settings())?;
//!         driver.opened(window.pixel_size(), 1.0);
//!         let started = Instant::now();
//!         while !driver.is_over() {
//!             // 2. Pass on what the player does.
//!             while let Some(event) = window.next_event() {
//!                 driver.push(event);
//!             }
//!             // 3. Offer a frame, and show it if one was drawn.
//!             let turn = driver.frame(started.elapsed(), &mut self.0)?;
//!             if turn.drawn {
//!                 window.present();
//!             }
//!             // 4. Do what the game has asked.
//!             while let Some(request) = driver.next_request() {
//!                 window.apply(request);
//!             }
//!             std::thread::sleep(turn.wait);
//!         }
//!         driver.finish(&mut self.0)
//!     }
//! }
//! ```
//!
//! The other side is a [`Guest`], which the runtime of `stage` implements. A game makes its
//! requests through a [`WindowControl`].
//!
//! A [`CrashReporter`] tells a player with no terminal why a game has stopped.
//!
//! The `gamepad` feature reads gamepads on a desktop, and `suite` has cases that check a host.

mod console;
#[cfg(not(target_arch = "wasm32"))]
mod crash;
mod cursor;
mod demand;
mod driver;
mod dropped;
mod error;
#[cfg_attr(
    any(not(feature = "gamepad"), target_arch = "wasm32"),
    path = "no_gamepads.rs"
)]
mod gamepads;
mod guest;
mod host;
#[cfg_attr(target_arch = "wasm32", path = "no_interrupt.rs")]
mod interrupt;
mod keyboard;
mod reporter;
mod request;
mod settings;
#[cfg(all(feature = "suite", not(target_arch = "wasm32")))]
pub mod suite;
mod window;

pub use console::{attach_console, close_own_console, warn};
pub use cursor::{Cursor, CursorImage, CursorShape};
pub use demand::Demand;
pub use driver::{Driver, Turn};
pub use error::{HostError, RequestError};
pub use guest::Guest;
pub use host::{Headless, Host};
pub use keyboard::{KeyLabel, Keyboard};
pub use reporter::CrashReporter;
pub use request::{Request, Rumble};
pub use settings::{WindowSettings, WindowSize};
pub use window::WindowControl;
