//! The parts of a rich text, and how each differs from its label's style.

use std::ops::Range;

use stage_core::glam::Vec2;
use stage_core::{Color, Region, StateHash, StateHasher, Texture};

use crate::decoration::{check_length, check_size, reach};
use crate::{FontId, NonExhaustive, Shake, TextError, TextOutline, TextShadow, Wave};

/// Describes how a part of a [`RichText`](crate::RichText) differs from its label's style. Write
/// the fields that you need, and end with `..SpanStyle::default()`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpanStyle {
    /// Takes the place of the style's colour.
    pub color: Option<Color>,
    /// Takes the place of the style's font. Bold and italic are fonts of their own.
    pub font: Option<FontId>,
    /// The height of an em, in logical units.
    pub size: Option<f32>,
    /// Multiplies `size` or, without that, the style's size.
    pub scale: Option<f32>,
    /// What [`Label::link_at`](crate::Label::link_at) gives for a point on it. It changes no look.
    pub link: Option<String>,
    /// Draws a line under it, in its colour.
    pub underline: bool,
    /// Takes the place of the style's outline.
    pub outline: Option<TextOutline>,
    /// Takes the place of the style's shadow.
    pub shadow: Option<TextShadow>,
    /// Moves its picture up and down.
    pub wave: Option<Wave>,
    /// Makes its picture tremble.
    pub shake: Option<Shake>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl SpanStyle {
    /// Changes only the colour.
    pub fn colored(color: Color) -> Self {
        Self {
            color: Some(color),
            ..Self::default()
        }
    }

    /// An underlined link to `target`, which is any string that the game wants back.
    pub fn linked(target: impl Into<String>) -> Self {
        Self {
            link: Some(target.into()),
            underline: true,
            ..Self::default()
        }
    }

    /// This style where it lies inside `outer`.
    pub(crate) fn within(self, outer: &Self) -> Self {
        let outer_scale = outer.scale.filter(|_| self.size.is_none());
        let scales = [self.scale, outer_scale].into_iter().flatten();
        Self {
            color: self.color.or(outer.color),
            font: self.font.or(outer.font),
            size: self.size.or(outer.size),
            scale: scales.reduce(|a, b| (a * b).clamp(f32::MIN_POSITIVE, f32::MAX)),
            link: self.link.or_else(|| outer.link.clone()),
            underline: self.underline || outer.underline,
            outline: self.outline.or_else(|| outer.outline.clone()),
            shadow: self.shadow.or_else(|| outer.shadow.clone()),
            wave: self.wave.or_else(|| outer.wave.clone()),
            shake: self.shake.or_else(|| outer.shake.clone()),
            _non_exhaustive: NonExhaustive,
        }
    }

    pub(crate) fn moves(&self) -> bool {
        self.wave.is_some() || self.shake.is_some()
    }

    /// How far from their places its glyphs can be drawn.
    pub(crate) fn reach(&self) -> f32 {
        reach(self.outline.as_ref(), self.shadow.as_ref())
            + self.wave.as_ref().map_or(0.0, |wave| wave.amplitude)
            + self.shake.as_ref().map_or(0.0, |shake| shake.amplitude)
    }
}

impl StateHash for SpanStyle {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Self {
            color,
            font,
            size,
            scale,
            link,
            underline,
            outline,
            shadow,
            wave,
            shake,
            _non_exhaustive,
        } = self;
        hasher.add(&(color, font.map(|font| font.index), size, scale, link));
        hasher.add(&(underline, outline, shadow, wave, shake));
    }
}

/// A picture among the letters. It stands on the baseline, and wraps as a character does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct InlineImage {
    /// What it shows. The colour of the text does not tint it.
    pub region: Region,
    /// Its width and height, in logical units.
    pub size: Vec2,
}

impl InlineImage {
    /// One logical unit to each texel.
    pub fn new(region: impl Into<Region>) -> Self {
        let region = region.into();
        let size = region.size();
        Self { region, size }
    }

    /// Stretched to `size`.
    pub fn sized(region: impl Into<Region>, size: Vec2) -> Self {
        let region = region.into();
        Self { region, size }
    }
}

impl From<Region> for InlineImage {
    fn from(region: Region) -> Self {
        Self::new(region)
    }
}

impl From<&Region> for InlineImage {
    fn from(region: &Region) -> Self {
        Self::new(region)
    }
}

impl From<Texture> for InlineImage {
    fn from(texture: Texture) -> Self {
        Self::new(texture)
    }
}

/// A part of a [`RichText`](crate::RichText) that has a style of its own, or is an image.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Span {
    /// Its bytes in the [plain text](crate::RichText::plain_text).
    pub range: Range<usize>,
    /// How it differs from the label's style.
    pub style: SpanStyle,
    /// What it shows in place of text.
    pub image: Option<InlineImage>,
}

impl Span {
    pub(crate) fn check(&self) -> Result<(), TextError> {
        let style = &self.style;
        check_size("a span's size", style.size.unwrap_or(1.0))?;
        check_size("a span's scale", style.scale.unwrap_or(1.0))?;
        style.outline.iter().try_for_each(TextOutline::check)?;
        style.shadow.iter().try_for_each(TextShadow::check)?;
        style.wave.iter().try_for_each(Wave::check)?;
        style.shake.iter().try_for_each(Shake::check)?;
        let mut sides = self.image.iter().flat_map(|image| image.size.to_array());
        sides.try_for_each(|side| check_length("an image's size", side))
    }
}

impl StateHash for Span {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Self {
            range,
            style,
            image,
        } = self;
        let image = image.as_ref().map(|image| (&image.region, image.size));
        hasher.add(&(range.start, range.end, style, image));
    }
}

/// The index of the item whose range holds `offset`. The ranges ascend, and do not overlap.
pub(crate) fn index_at<T>(
    items: &[T],
    offset: usize,
    range: impl Fn(&T) -> &Range<usize>,
) -> Option<usize> {
    let index = items.partition_point(|item| range(item).end <= offset);
    range(items.get(index)?).contains(&offset).then_some(index)
}
