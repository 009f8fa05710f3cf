//! Tests of the public API.
#![cfg(test)]

mod files;
#[cfg(all(feature = "png", feature = "jpeg"))]
mod images;
