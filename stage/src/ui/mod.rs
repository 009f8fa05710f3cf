//! Layout, widgets and focus: all of `stage-ui`, with the `ui` feature.

#[cfg(feature = "paint")]
pub(crate) mod canvas;
#[cfg(feature = "text")]
pub(crate) mod labels;
#[cfg(feature = "fluent")]
pub(crate) mod languages;
#[cfg(all(feature = "text", feature = "paint"))]
mod loading;
#[cfg(feature = "ui")]
mod messages;
#[cfg(all(feature = "ui", feature = "sound"))]
mod sounds;
#[cfg(all(feature = "text", feature = "paint"))]
pub(crate) mod stats;
#[cfg(all(feature = "text", feature = "paint"))]
pub(crate) mod text_menu;
#[cfg(all(feature = "ui", feature = "ron"))]
pub(crate) mod themes;
#[cfg(feature = "ui")]
pub(crate) mod wiring;

#[cfg(feature = "text")]
pub(crate) use labels::despite_full_atlas;
#[cfg(feature = "ui")]
pub use stage_ui::*;
