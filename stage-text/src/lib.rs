//! Text for a [`Stage`](stage_core::Stage): fonts, shaping, wrapping, labels and a glyph atlas.
//!
//! A game keeps one [`Fonts`]. A label is a node, and its size is known as soon as it is added.
//! Glyphs are rasterised only for a frame that is drawn, at the size that they have on the screen.
//!
//! ```
//! # #[cfg(feature = "default-font")] {
//! use stage_core::glam::{Vec2, vec2};
//! use stage_core::{Resources, Stage};
//! use stage_text::{Fonts, TextStyle};
//!
//! let (mut stage, mut resources, mut fonts) = (Stage::new(), Resources::new(), Fonts::new());
//! let style = TextStyle::sized(24.0).centered();
//! let score = fonts.label_add(&mut stage, None, vec2(160.0, 20.0), "Score 0", &style)?;
//!
//! // In a tick.
//! fonts.set_text(&mut stage, score, format_args!("Score {}", 120))?;
//! assert_eq!(stage.node(score)?.size().y, 28.0);
//!
//! // Before drawing, here with two pixels to each logical unit.
//! fonts.begin_frame(Vec2::splat(2.0));
//! fonts.prepare(&mut stage, &mut resources)?;
//! assert_eq!(fonts.stats().glyphs_rasterized, 8);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For colours, images and links in one label, see [`RichText`] and [`Markup`].
//!
//! All features are on by default. `default-font` embeds DejaVu Sans, `bmfont` reads BMFont files,
//! and `color-fonts` draws colour fonts, such as those of emoji.

#![forbid(unsafe_code)]

mod atlas;
mod attributes;
mod bitmap;
mod claims;
#[cfg(feature = "color-fonts")]
mod color;
mod crowding;
mod decoration;
mod emoji;
mod error;
mod family;
mod font;
mod font_run;
mod fonts;
mod geometry;
mod glyphs;
mod graphemes;
mod grid;
mod grow;
mod immediate;
mod label;
mod layout;
mod layout_cache;
mod library;
mod line_breaker;
mod markup;
mod outline;
mod painter;
mod paragraph_cache;
mod paragraphs;
mod picture;
mod prepare;
mod raster;
mod recent_keys;
mod reload;
mod reveal;
mod rich_label;
mod rich_text;
mod sfnt;
mod shaper;
mod sight;
mod span;
mod style;
mod undrawable;

#[cfg(feature = "bmfont")]
pub use bitmap::bmfont::BmFont;
pub use bitmap::grid::GlyphGrid;
pub use decoration::{Shake, TextOutline, TextShadow, Wave};
pub use error::{FontError, TextError};
#[cfg(feature = "default-font")]
pub use font::DEFAULT_FONT_LICENSE;
pub use font::Font;
pub use fonts::{FontId, Fonts, TextStats};
pub use geometry::{GlyphBox, LineBox, TextGeometry};
pub use label::{Label, hash_labels};
pub use layout::TextMetrics;
pub use markup::{Markup, MarkupCause, MarkupError, escape_markup, isolate_text};
pub use rich_label::Link;
pub use rich_text::RichText;
pub use span::{InlineImage, Span, SpanStyle};
pub use style::{Align, TextDirection, TextStyle};

use sealed::NonExhaustive;

mod sealed {
    /// Users cannot name this, so a descriptor that holds it can gain fields.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct NonExhaustive;
}
