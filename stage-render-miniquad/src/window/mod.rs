//! The window. Whatever sleeps, reads a clock or catches a panic is in the native modules.

mod control;
mod error;
mod handler;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod options;
#[cfg(target_arch = "wasm32")]
mod web;

pub use control::Window;
pub use error::{RunError, WindowError};
pub use handler::{FrameOutcome, Handler};
#[cfg(not(target_arch = "wasm32"))]
use native::System;
#[cfg(not(target_arch = "wasm32"))]
pub use native::run;
pub use options::WindowOptions;
#[cfg(target_arch = "wasm32")]
use web::System;
#[cfg(target_arch = "wasm32")]
pub use web::run;
