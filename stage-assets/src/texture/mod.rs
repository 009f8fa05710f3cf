//! The textures that assets own.

pub(crate) mod cut;
pub(crate) mod options;
pub(crate) mod pages;
pub(crate) mod placement;
