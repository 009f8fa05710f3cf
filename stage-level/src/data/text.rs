use stage_core::Color;
use stage_core::glam::Vec2;

use crate::NonExhaustive;

/// Describes how the text of an [`Object`](crate::Object) looks. The defaults are Tiled's.
#[derive(Clone, Debug, PartialEq)]
pub struct TextFormat {
    /// The name of the font's family, such as "Liberation Sans". Empty for the game's default font.
    pub family: String,
    /// The height of an em. 16 by default.
    pub size: f32,
    /// Black by default.
    pub color: Color,
    /// Whether lines break to fit the object's width.
    pub wrap: bool,
    /// Where the text lies within the object, from (0, 0) at the top left to (1, 1).
    pub align: Vec2,
    /// Asks for the family's bold font.
    pub bold: bool,
    /// Asks for the family's italic font.
    pub italic: bool,
    /// Draws a line under the text.
    pub underline: bool,
    /// Draws a line through the text.
    pub strikeout: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for TextFormat {
    fn default() -> Self {
        Self {
            family: String::new(),
            size: 16.0,
            color: Color::BLACK,
            wrap: false,
            align: Vec2::ZERO,
            bold: false,
            italic: false,
            underline: false,
            strikeout: false,
            _non_exhaustive: NonExhaustive,
        }
    }
}
