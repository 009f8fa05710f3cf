//! The textures that assets own.

#[cfg(feature = "aseprite-file")]
pub(crate) mod bitmap;
pub(crate) mod cut;
pub(crate) mod frame_map;
#[cfg(feature = "aseprite-file")]
pub(crate) mod frames;
#[cfg(feature = "aseprite-file")]
mod layout;
pub(crate) mod options;
pub(crate) mod pages;
pub(crate) mod placement;
