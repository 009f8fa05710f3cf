//! The behaviour of `stage-host`, through its public API.

#![cfg(test)]

mod driver;
#[cfg(feature = "suite")]
mod suite;
mod window;
