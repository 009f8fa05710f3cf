use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use stage_core::Color;
use stage_core::glam::Vec2;

use crate::{FontId, NonExhaustive, TextError, TextOutline, TextShadow};

pub(crate) const LARGEST_SIZE: f32 = 65_536.0;
pub(crate) const LONGEST_LENGTH: f32 = 1e6;

/// Where each line lies across the text's box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Where its paragraph starts: on the left, or on the right for right-to-left text.
    #[default]
    Start,
    /// Where its paragraph ends.
    End,
    /// On the left, whatever its direction.
    Left,
    /// In the middle.
    Center,
    /// On the right, whatever its direction.
    Right,
    // A new one goes last: state hashes hold these by number.
}

/// The side that each paragraph starts on. It decides the order of a line's words where they mix
/// directions, and what [`Align::Start`] means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextDirection {
    /// That of the paragraph's first letter, or left to right if it has none.
    #[default]
    Auto,
    /// From the left, as in English.
    LeftToRight,
    /// From the right, as in Arabic and Hebrew.
    RightToLeft,
    // A new one goes last: state hashes hold these by number.
}

/// Describes how text looks. Write the fields that you need, and end with `..TextStyle::default()`.
///
/// Lengths are in logical units.
#[derive(Clone, Debug, PartialEq)]
pub struct TextStyle {
    /// `None` is the embedded font or, without one, the first that was added.
    pub font: Option<FontId>,
    /// The height of an em, 16 by default and at most 65,536. Unless it is positive, the text has
    /// an empty box and shows nothing.
    pub size: f32,
    /// White by default. A label keeps it as its node's colour, unless it has other colours too:
    /// from rich text, an outline, a shadow or a colour font. Its node is then white.
    pub color: Color,
    /// Where each line lies across the box.
    pub align: Align,
    /// Breaks lines to fit this width, which the box then has. Ignored unless positive and finite.
    pub wrap: Option<f32>,
    /// From one baseline to the next. The font's own, unless this is positive and finite.
    pub line_height: Option<f32>,
    /// If false, glyphs have hard edges and grow by whole pixels, for pixel fonts. True by default.
    pub smooth: bool,
    /// The point of the box that lies on the text's position: (0, 0) is the top left corner,
    /// which is the default, and (1, 1) the bottom right.
    pub anchor: Vec2,
    /// The side that each paragraph starts on.
    pub direction: TextDirection,
    /// A border around each glyph. It does not change the box.
    pub outline: Option<TextOutline>,
    /// A shadow under the text. It does not change the box.
    pub shadow: Option<TextShadow>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            font: None,
            size: 16.0,
            color: Color::WHITE,
            align: Align::Start,
            wrap: None,
            line_height: None,
            smooth: true,
            anchor: Vec2::ZERO,
            direction: TextDirection::Auto,
            outline: None,
            shadow: None,
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl TextStyle {
    /// The default style at another size.
    pub fn sized(size: f32) -> Self {
        Self {
            size,
            ..Self::default()
        }
    }

    /// The same in another colour.
    #[must_use]
    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The same with its lines centred, and the middle of its box on its position.
    #[must_use]
    pub fn centered(self) -> Self {
        Self {
            align: Align::Center,
            anchor: Vec2::splat(0.5),
            ..self
        }
    }

    /// The same with an outline that reaches `width` logical units from each glyph.
    #[must_use]
    pub fn outlined(self, width: f32, color: Color) -> Self {
        Self {
            outline: Some(TextOutline::new(width, color)),
            ..self
        }
    }

    /// The same with a shadow that lies `offset` from the text.
    #[must_use]
    pub fn shadowed(self, offset: Vec2, color: Color) -> Self {
        Self {
            shadow: Some(TextShadow::new(offset, color)),
            ..self
        }
    }

    pub(crate) fn check(&self) -> Result<(), TextError> {
        self.outline.iter().try_for_each(TextOutline::check)?;
        self.shadow.iter().try_for_each(TextShadow::check)
    }

    pub(crate) fn setting(&self) -> Setting {
        let usable = |length: &f32| *length > 0.0 && length.is_finite();
        Setting {
            font: self.font,
            size: if self.size >= f32::MIN_POSITIVE {
                self.size.min(LARGEST_SIZE)
            } else {
                0.0
            },
            align: self.align,
            wrap: self
                .wrap
                .filter(usable)
                .map(|wrap| wrap.min(LONGEST_LENGTH)),
            line_height: self
                .line_height
                .filter(usable)
                .map(|height| height.min(LONGEST_LENGTH)),
            smooth: self.smooth,
            direction: self.direction,
        }
    }
}

/// The part of a style that a layout depends on, with every number made usable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Setting {
    pub(crate) font: Option<FontId>,
    pub(crate) size: f32,
    pub(crate) align: Align,
    pub(crate) wrap: Option<f32>,
    pub(crate) line_height: Option<f32>,
    pub(crate) smooth: bool,
    pub(crate) direction: TextDirection,
}

impl Setting {
    /// Names a text in this setting. It is the same in every run, so that the counts of layouts
    /// are too.
    pub(crate) fn key_with(&self, text: impl Hash) -> u64 {
        let Self {
            font,
            size,
            align,
            wrap,
            line_height,
            smooth,
            direction,
        } = *self;
        let lengths = [Some(size), wrap, line_height].map(|length| length.map(f32::to_bits));
        let font = font.map(|font| font.index);
        let choices = [align as u8, smooth.into(), direction as u8];
        BuildHasherDefault::<DefaultHasher>::default().hash_one((text, font, lengths, choices))
    }
}
