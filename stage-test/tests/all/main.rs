//! Tests of the public API.
#![cfg(all(test, feature = "sound", feature = "text"))]

mod harness;
mod pictures;
