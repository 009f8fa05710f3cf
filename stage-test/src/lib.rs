//! Plays, pictures and hears a game inside `cargo test`.
//!
//! A [`Harness`] runs a game with no window, no device and no real saves, so tests can run side by
//! side in threads. `RandomPlay` plays one with random input, to look for faults.
//!
//! ```
//! use stage::prelude::*;
//! use stage_test::Harness;
//!
//! struct Clicker {
//!     button: NodeId,
//!     clicks: u32,
//! }
//!
//! impl Game for Clicker {
//!     fn ready(ctx: &mut Context) -> Result<Self> {
//!         let button = Place::solid(vec2(80.0, 20.0), Color::BLUE).named("button");
//!         Ok(Self { button: ctx.stage.root_add(button), clicks: 0 })
//!     }
//!
//!     fn update(&mut self, ctx: &mut Context) -> Result {
//!         self.clicks += u32::from(ctx.stage.clicked(self.button) || ctx.input.pressed(Key::Space));
//!         Ok(())
//!     }
//! }
//!
//! let mut test = Harness::<Clicker>::start(App::new("Clicker"))?;
//! test.click_node("button")?.tap(Key::Space)?;
//! assert_eq!(test.game().clicks, 2);
//! assert_eq!(test.outline(), "button: solid 80x20 #0000ff\n");
//! assert_eq!(test.picture()?.pixel(0, 0), Some([0, 0, 255, 255]));
//! # Ok::<(), Error>(())
//! ```

#![forbid(unsafe_code)]

mod control;
mod harness;
mod keys;
mod outline;
mod picture;
mod pointer;
#[cfg(feature = "random-play")]
mod random_play;
#[cfg(feature = "sound")]
mod sound;
mod typing;
#[cfg(feature = "ui")]
mod ui;

pub use control::Pressable;
pub use harness::Harness;
pub use outline::outline;
pub use picture::PictureCheck;
#[cfg(feature = "random-play")]
pub use random_play::{Fault, Played, RandomPlay};
#[cfg(feature = "sound")]
pub use sound::Heard;
