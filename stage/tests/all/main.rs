//! Tests of the public API.
#![cfg(all(test, feature = "flags", feature = "default-font", feature = "paint"))]

mod drawing;
mod flags;
mod probe;
mod runtime;
mod scenes;
