//! Tests of the public API.
#![cfg(test)]
#![cfg(all(feature = "sound", feature = "text"))]

mod harness;
#[cfg(feature = "ui")]
mod interfaces;
mod pictures;
#[cfg(feature = "random-play")]
mod random_play;
mod typing;
