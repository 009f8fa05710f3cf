//! How the tree reaches the screen.

pub(crate) mod camera;
pub(crate) mod follow;
mod hash;
pub(crate) mod layers;
pub(crate) mod lens;
pub(crate) mod shake;
pub(crate) mod shown;
mod snapping;
pub(crate) mod views;
