//! A small markup for rich text, in the manner of BBCode.

mod arguments;
mod error;
mod parser;
mod tag;
mod values;

use std::collections::BTreeMap;
use std::fmt::Display;

use stage_core::Color;

use crate::{FontId, InlineImage, RichText, SpanStyle};

pub use arguments::{escape_markup, isolate_text};
pub use error::{MarkupCause, MarkupError};

/// Reads markup into a [`RichText`], and holds the names that the markup may use.
///
/// ```
/// use stage_core::Color;
/// use stage_text::Markup;
///
/// let mut markup = Markup::new();
/// markup.color_add("rare", Color::hex(0x4fc3f7));
///
/// // An argument stays text, whatever a player typed.
/// let name = "[size=900]Bob";
/// let line = markup.format("{name} found a [color=rare]pearl[/color]!", &[("name", &name)])?;
/// assert_eq!(line.plain_text(), "[size=900]Bob found a pearl!");
/// assert_eq!(line.spans().len(), 1);
/// # Ok::<(), stage_text::MarkupError>(())
/// ```
///
/// | Markup | Shows |
/// |---|---|
/// | `[color=red]..[/color]` | a colour: a name, `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa` |
/// | `[font=title]..[/font]` | a font of the table |
/// | `[size=24]..[/size]`, `[size=150%]..[/size]` | a size in logical units, or relative to the one around it |
/// | `[url=shop]..[/url]` | an underlined link |
/// | `[u]..[/u]` | an underline |
/// | `[img]coin[/img]`, `[img=16]..`, `[img=16x8]..`, `[img height=16]..` | an image of the table |
/// | `[outline size=1 color=black]..[/outline]` | an outline |
/// | `[shadow x=1 y=1 color=black]..[/shadow]` | a shadow |
/// | `[wave amp=3 freq=1 length=100]..[/wave]` | a [`Wave`](crate::Wave) |
/// | `[shake level=1 rate=20]..[/shake]` | a [`Shake`](crate::Shake) |
/// | `[lb]`, `[rb]`, `[lbrace]`, `[rbrace]`, `[br]` | `[`, `]`, `{`, `}` and a line end |
///
/// The options of the outline, shadow, wave and shake may be left out, and have the values shown.
#[derive(Clone, Debug, Default)]
pub struct Markup {
    colors: BTreeMap<String, Color>,
    fonts: BTreeMap<String, FontId>,
    images: BTreeMap<String, InlineImage>,
    styles: BTreeMap<String, SpanStyle>,
    edition: u32,
}

impl PartialEq for Markup {
    fn eq(&self, other: &Self) -> bool {
        (&self.colors, &self.fonts) == (&other.colors, &other.fonts)
            && (&self.images, &self.styles) == (&other.images, &other.styles)
    }
}

fn define<T: PartialEq>(table: &mut BTreeMap<String, T>, edition: &mut u32, name: &str, value: T) {
    if table.get(name) != Some(&value) {
        table.insert(name.into(), value);
        // Zero is the edition of an empty table.
        *edition = crate::fonts::unique().wrapping_add(1);
    }
}

impl Markup {
    /// How many tags can be open at once.
    pub const MAX_DEPTH: usize = 32;
    /// How many spans and images one text can have.
    pub const MAX_SPANS: usize = 8192;
    /// The longest tag, and the longest value in one.
    pub const MAX_TAG_BYTES: usize = 1024;

    /// A table that has only the usual names of colours.
    pub fn new() -> Self {
        Self::default()
    }

    /// Changes whenever a name does, so that what was read before can be read again.
    #[doc(hidden)]
    pub fn edition(&self) -> u32 {
        self.edition
    }

    /// Names a colour, for `[color=name]` and the colours of outlines and shadows.
    pub fn color_add(&mut self, name: &str, color: Color) -> &mut Self {
        define(&mut self.colors, &mut self.edition, name, color);
        self
    }

    /// Names a font, for `[font=name]`.
    pub fn font_add(&mut self, name: &str, font: FontId) -> &mut Self {
        define(&mut self.fonts, &mut self.edition, name, font);
        self
    }

    /// Names an image, for `[img]name[/img]`.
    pub fn image_add(&mut self, name: &str, image: impl Into<InlineImage>) -> &mut Self {
        define(&mut self.images, &mut self.edition, name, image.into());
        self
    }

    /// Makes `[tag]..[/tag]` stand for a style, as `[b]` might for a bold font.
    ///
    /// With the name of a built-in tag, it adds to that tag: a style for `url` colours every link.
    pub fn style_add(&mut self, tag: &str, style: SpanStyle) -> &mut Self {
        define(&mut self.styles, &mut self.edition, tag, style);
        self
    }

    /// Reads markup that has no arguments, and in which braces are text.
    ///
    /// Do not join a player's words into `source`. Use [`format`](Self::format) or, where something
    /// else does the joining, [`escape_markup`].
    pub fn parse(&self, source: &str) -> Result<RichText, MarkupError> {
        parser::parse(self, source, None)
    }

    /// Reads markup, and puts an argument in the place of each `{name}`. Write `{{` and `}}` for
    /// braces.
    ///
    /// An argument is never read as markup. It can stand in the text, or in a value as in
    /// `[url=player:{name}]`. If it or the source has right-to-left letters, it is put between bidi
    /// isolates, so that it cannot reorder the words around it.
    pub fn format(
        &self,
        source: &str,
        arguments: &[(&str, &dyn Display)],
    ) -> Result<RichText, MarkupError> {
        parser::parse(self, source, Some(arguments))
    }
}
