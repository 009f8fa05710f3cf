//! What Aseprite's JSON export and atlases share: frames that were packed into an image.

pub(crate) mod cutting;
mod image;
pub(crate) mod json;
mod page;
pub(crate) mod picture;
