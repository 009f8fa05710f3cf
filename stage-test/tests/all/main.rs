//! Tests of the public API.
#![cfg(test)]
#![cfg(all(feature = "sound", feature = "text"))]

mod harness;
mod pictures;
mod typing;
