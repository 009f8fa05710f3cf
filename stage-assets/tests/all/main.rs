//! Tests of the public API.
#![cfg(test)]

mod files;
#[cfg(all(feature = "png", feature = "jpeg"))]
mod images;
mod layers;
mod listing;
mod loaders;
mod more_images;
mod sources;
#[cfg(feature = "zip")]
mod zip;

#[cfg(all(feature = "png", feature = "aseprite", feature = "ron"))]
mod formats;
