//! What each tag and each value means.

use std::ops::RangeInclusive;

use stage_core::Color;
use stage_core::glam::vec2;

use super::tag::{MAIN, Tag};
use super::{Markup, MarkupCause};
use crate::{InlineImage, Shake, SpanStyle, TextOutline, TextShadow, Wave};

/// The numbers that a value may be, and how an error describes them.
type Bounds = (RangeInclusive<f32>, &'static str);

const SIZE: Bounds = (
    f32::MIN_POSITIVE..=65_536.0,
    "a number above 0, up to 65536",
);
const LENGTH: Bounds = (0.0..=65_536.0, "a number from 0 to 65536");
const OFFSET: Bounds = (-65_536.0..=65_536.0, "a number from -65536 to 65536");

/// With the values that Godot gives them.
const COLORS: [(&str, u32); 14] = [
    ("black", 0x000000),
    ("white", 0xffffff),
    ("gray", 0xbebebe),
    ("red", 0xff0000),
    ("green", 0x00ff00),
    ("blue", 0x0000ff),
    ("yellow", 0xffff00),
    ("cyan", 0x00ffff),
    ("magenta", 0xff00ff),
    ("orange", 0xffa500),
    ("purple", 0xa020f0),
    ("pink", 0xffc0cb),
    ("brown", 0xa52a2a),
    ("gold", 0xffd700),
];

impl Markup {
    /// Takes the values that the tag knows.
    pub(super) fn style_of(&self, tag: &mut Tag<'_>) -> Result<SpanStyle, MarkupCause> {
        let (own, mut style) = (self.styles.get(tag.name), SpanStyle::default());
        match tag.name {
            "color" => style.color = Some(self.color(&main_value(tag, "`=` and a colour")?)?),
            "font" => {
                let name = main_value(tag, "`=` and a font's name")?;
                let font = self.fonts.get(&name);
                style.font = Some(*font.ok_or_else(|| MarkupCause::unknown("font", &name))?);
            }
            "size" | "font_size" => {
                let value = main_value(tag, "`=` and a size")?;
                match value.strip_suffix('%') {
                    Some(percent) => style.scale = Some(number(percent, SIZE)? / 100.0),
                    None => style.size = Some(number(&value, SIZE)?),
                }
            }
            "url" => {
                let target = tag.take(MAIN);
                let missing = || MarkupCause::bad_value("", "`=` and a target");
                style = SpanStyle::linked(target.ok_or_else(missing)?);
            }
            "u" => style.underline = true,
            "outline" => {
                let width = option(tag, "size", LENGTH)?.unwrap_or(1.0);
                style.outline = Some(TextOutline::new(width, self.color_option(tag)?));
            }
            "shadow" => {
                let (x, y) = (option(tag, "x", OFFSET)?, option(tag, "y", OFFSET)?);
                let offset = vec2(x.unwrap_or(1.0), y.unwrap_or(1.0));
                style.shadow = Some(TextShadow::new(offset, self.color_option(tag)?));
            }
            "wave" => {
                let usual = Wave::default();
                style.wave = Some(Wave {
                    amplitude: option(tag, "amp", LENGTH)?.unwrap_or(usual.amplitude),
                    frequency: option(tag, "freq", LENGTH)?.unwrap_or(usual.frequency),
                    length: option(tag, "length", SIZE)?.unwrap_or(usual.length),
                });
            }
            "shake" => {
                let usual = Shake::default();
                style.shake = Some(Shake {
                    amplitude: option(tag, "level", LENGTH)?.unwrap_or(usual.amplitude),
                    rate: option(tag, "rate", LENGTH)?.unwrap_or(usual.rate),
                });
            }
            "img" => {}
            name if own.is_none() => return Err(MarkupCause::unknown("tag", name)),
            _ => {}
        }
        Ok(match own {
            Some(own) => style.within(own),
            None => style,
        })
    }

    /// Given one side, an image keeps its proportions.
    pub(super) fn image_of(
        &self,
        name: &str,
        tag: &mut Tag<'_>,
    ) -> Result<InlineImage, MarkupCause> {
        let image = self.images.get(name);
        let image = image.ok_or_else(|| MarkupCause::unknown("image", name))?;
        let sides = match tag.take(MAIN) {
            Some(value) => match value.split_once('x') {
                Some((width, height)) => (Some(number(width, SIZE)?), Some(number(height, SIZE)?)),
                None => (Some(number(&value, SIZE)?), None),
            },
            None => (option(tag, "width", SIZE)?, option(tag, "height", SIZE)?),
        };
        let size = match sides {
            (Some(width), Some(height)) => vec2(width, height),
            (Some(width), None) => vec2(width, image.size.y * width / image.size.x),
            (None, Some(height)) => vec2(image.size.x * height / image.size.y, height),
            (None, None) => image.size,
        };
        Ok(InlineImage::sized(&image.region, size))
    }

    fn color_option(&self, tag: &mut Tag<'_>) -> Result<Color, MarkupCause> {
        (tag.take("color")).map_or(Ok(Color::BLACK), |value| self.color(&value))
    }

    fn color(&self, value: &str) -> Result<Color, MarkupCause> {
        if let Some(digits) = value.strip_prefix('#') {
            let bad = || MarkupCause::bad_value(value, "3, 4, 6 or 8 hexadecimal digits");
            return hexadecimal(digits).ok_or_else(bad);
        }
        let usual = COLORS.iter().find(|(name, _)| *name == value);
        (self.colors.get(value).copied())
            .or(usual.map(|&(_, rgb)| Color::hex(rgb)))
            .ok_or_else(|| MarkupCause::unknown("colour", value))
    }
}

fn hexadecimal(digits: &str) -> Option<Color> {
    let digits: Option<Vec<_>> = digits.chars().map(|it| it.to_digit(16)).collect();
    let digits = digits?;
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut bytes = [u8::MAX; 4];
    for (byte, digits) in bytes.iter_mut().zip(digits.chunks(width)) {
        *byte = (digits[0] * 16 + digits[width - 1]) as u8;
    }
    Some(Color::from_bytes(bytes))
}

fn main_value(tag: &mut Tag<'_>, expected: &'static str) -> Result<String, MarkupCause> {
    (tag.take(MAIN).filter(|value| !value.is_empty()))
        .ok_or_else(|| MarkupCause::bad_value("", expected))
}

fn option(tag: &mut Tag<'_>, key: &str, bounds: Bounds) -> Result<Option<f32>, MarkupCause> {
    tag.take(key)
        .map(|value| number(&value, bounds))
        .transpose()
}

fn number(value: &str, (range, expected): Bounds) -> Result<f32, MarkupCause> {
    (value.parse().ok().filter(|number| range.contains(number)))
        .ok_or_else(|| MarkupCause::bad_value(value, expected))
}
