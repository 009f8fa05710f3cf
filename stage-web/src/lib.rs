//! The browser edge of stage: the scripts in `page/`, and safe calls into them.
//!
//! A game does not use this crate. The window, the mixer, the assets and the saves each do when
//! they are built for `wasm32-unknown-unknown`, and `stage-pack` puts the scripts beside the game.
//! It needs no wasm-bindgen, and on any other target it is empty.
//!
//! Its items serve the other crates of the same version, and may change with any release.

#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "only an import or an export can reach the page")]

#[doc(hidden)]
pub mod canvas;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod page;
#[doc(hidden)]
pub mod requests;
#[doc(hidden)]
pub mod sound;
#[doc(hidden)]
pub mod storage;
mod wire;
