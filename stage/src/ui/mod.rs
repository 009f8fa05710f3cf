//! What joins text, paint and scenes: canvases, labels and the ready-made screens.

#[cfg(feature = "paint")]
pub(crate) mod canvas;
#[cfg(feature = "text")]
pub(crate) mod labels;
#[cfg(all(feature = "text", feature = "paint"))]
mod loading;
#[cfg(all(feature = "text", feature = "paint"))]
pub(crate) mod stats;
#[cfg(all(feature = "text", feature = "paint"))]
pub(crate) mod text_menu;
#[cfg(feature = "text")]
pub(crate) use labels::despite_full_atlas;
