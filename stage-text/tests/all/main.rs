//! Text, through its public API.
#![cfg(test)]
#![cfg_attr(not(feature = "default-font"), allow(dead_code))]

#[cfg(feature = "default-font")]
mod atlas;
#[cfg(feature = "default-font")]
mod bad_input;
#[cfg(feature = "default-font")]
mod crowding;
#[cfg(feature = "default-font")]
mod decoration;
#[cfg(feature = "default-font")]
mod geometry;
#[cfg(feature = "default-font")]
mod hyphens;
#[cfg(feature = "default-font")]
mod labels;
#[cfg(feature = "default-font")]
mod layout;
#[cfg(feature = "default-font")]
mod layout_cache;
mod loading;
#[cfg(feature = "default-font")]
mod markup;
#[cfg(feature = "default-font")]
mod paragraphs;
#[cfg(feature = "default-font")]
mod reveal;
#[cfg(feature = "default-font")]
mod rich;
#[cfg(feature = "default-font")]
mod sharpness;
#[cfg(feature = "default-font")]
mod still;
mod support;
mod tiny_font;
