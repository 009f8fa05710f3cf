//! The behaviour of `stage-host`, through its public API.

#![cfg(test)]

mod driver;
mod keyboard;
#[cfg(feature = "suite")]
mod suite;
mod window;
