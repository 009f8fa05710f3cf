//! Text, through its public API.
#![cfg(test)]
#![cfg_attr(
    not(all(feature = "default-font", feature = "color-fonts")),
    allow(dead_code)
)]

#[cfg(feature = "default-font")]
mod atlas;
#[cfg(feature = "default-font")]
mod bad_input;
#[cfg(feature = "bmfont")]
mod bmfont;
#[cfg(feature = "bmfont")]
mod bmfont_errors;
#[cfg(feature = "default-font")]
mod color_fallback;
mod color_font;
#[cfg(all(feature = "color-fonts", feature = "default-font"))]
mod color_glyphs;
#[cfg(feature = "default-font")]
mod crowding;
#[cfg(feature = "default-font")]
mod decoration;
#[cfg(feature = "default-font")]
mod geometry;
mod glyph_grid;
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
mod mutants;
#[cfg(feature = "default-font")]
mod paragraphs;
#[cfg(feature = "default-font")]
mod reveal;
#[cfg(feature = "default-font")]
mod rich;
#[cfg(feature = "default-font")]
mod sharpness;
#[cfg(feature = "color-fonts")]
mod silhouettes;
mod sketch;
#[cfg(feature = "default-font")]
mod still;
mod support;
mod tiny_font;
