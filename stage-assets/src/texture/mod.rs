//! The textures that assets own.

#[cfg(any(feature = "aseprite", feature = "aseprite-file", feature = "atlas"))]
#[cfg_attr(not(feature = "aseprite-file"), allow(dead_code))]
pub(crate) mod bitmap;
pub(crate) mod cut;
pub(crate) mod frame_map;
#[cfg(feature = "aseprite-file")]
pub(crate) mod frames;
#[cfg(any(feature = "aseprite", feature = "aseprite-file", feature = "atlas"))]
pub(crate) mod layout;
pub(crate) mod options;
pub(crate) mod pages;
pub(crate) mod placement;
