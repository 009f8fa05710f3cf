//! A frame as TexturePacker first wrote it, and as every other tool has since.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
pub(crate) struct Frame {
    pub(crate) filename: Option<Text>,
    pub(crate) frame: Area<Pixels>,
    pub(crate) rotated: Option<Text>,
    /// What was kept of the original. Packers that scale write fractions here, and negative offsets.
    pub(crate) sprite_source_size: Option<Area<Number>>,
    pub(crate) source_size: Option<Size>,
    /// In milliseconds.
    duration: Option<Whole>,
    #[cfg(feature = "atlas")]
    pub(crate) trimmed: Option<Text>,
    #[cfg(feature = "atlas")]
    pub(crate) pivot: Option<Point>,
    #[cfg(feature = "atlas")]
    pub(crate) anchor: Option<Point>,
    #[cfg(feature = "atlas")]
    pub(crate) borders: Option<crate::atlas::json::Borders>,
    /// Despite its name, this is the middle part of a nine-slice.
    #[cfg(feature = "atlas")]
    pub(crate) scale9_borders: Option<Area<Number>>,
    #[cfg(feature = "atlas")]
    pub(crate) triangles: Option<serde::de::IgnoredAny>,
}

impl Frame {
    pub(crate) fn name(&self) -> Option<&str> {
        self.filename.as_ref().map(|name| name.0.as_str())
    }

    /// How a message names it.
    pub(crate) fn label(&self, index: usize) -> String {
        match self.name() {
            Some(name) => format!("frame {index} ({name:?})"),
            None => format!("frame {index}"),
        }
    }

    /// How long it shows. By default, as long as a new frame in Aseprite.
    pub(crate) fn milliseconds(&self) -> u32 {
        self.duration.map_or(100, |whole| whole.0)
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.milliseconds() as f32 / 1000.0
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a rectangle")]
pub(crate) struct Area<T> {
    pub(crate) x: T,
    pub(crate) y: T,
    #[serde(alias = "width")]
    pub(crate) w: T,
    #[serde(alias = "height")]
    pub(crate) h: T,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a size")]
pub(crate) struct Size {
    #[serde(alias = "width")]
    pub(crate) w: Number,
    #[serde(alias = "height")]
    pub(crate) h: Number,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a point")]
pub(crate) struct Point {
    pub(crate) x: Number,
    pub(crate) y: Number,
}

/// 3, 3.0 or "3": Aseprite quotes some numbers, and scripts that rewrite the file add points.
#[derive(Clone, Copy)]
pub(crate) struct Whole(pub(crate) u32);

/// A finite number, quoted or not.
#[derive(Clone, Copy)]
pub(crate) struct Number(pub(crate) f32);

/// A place or a length in an image. Packers that scale write fractions.
#[derive(Clone, Copy)]
pub(crate) struct Pixels(pub(crate) f32);

impl<'de> Deserialize<'de> for Pixels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Number::deserialize(deserializer)?.0 {
            ..0.0 => Err(D::Error::custom("a number of pixels cannot be negative")),
            pixels => Ok(Self(pixels)),
        }
    }
}

/// A string, or a number or a flag as it is spelt. Tools differ in which of them they quote.
pub(crate) struct Text(pub(crate) String);

impl Text {
    pub(crate) fn is_true(&self) -> bool {
        !matches!(self.0.as_str(), "false" | "False" | "0" | "")
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextVisitor)
    }
}

struct TextVisitor;

impl Visitor<'_> for TextVisitor {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string, a number, true or false")
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Text, E> {
        Ok(Text(value.to_string()))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Text, E> {
        Ok(Text(value.to_string()))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Text, E> {
        Ok(Text(value.to_string()))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Text, E> {
        Ok(Text(value.into()))
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberVisitor)
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Number, E> {
        Ok(Number(value as f32))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Number, E> {
        Ok(Number(value as f32))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Number, E> {
        let finite = (value as f32).is_finite().then_some(Number(value as f32));
        finite.ok_or_else(|| E::invalid_value(Unexpected::Float(value), &self))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Number, E> {
        let parsed = serde_json::from_str(value);
        self.visit_f64(parsed.map_err(|_| E::invalid_value(Unexpected::Str(value), &Self))?)
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor)
    }
}

struct WholeVisitor;

impl Visitor<'_> for WholeVisitor {
    type Value = Whole;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from 0 to {}", u32::MAX)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Whole, E> {
        let wrong = |_| E::invalid_value(Unexpected::Unsigned(value), &self);
        value.try_into().map(Whole).map_err(wrong)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Whole, E> {
        let exact = (f64::from(value as u32) == value).then_some(Whole(value as u32));
        exact.ok_or_else(|| E::invalid_value(Unexpected::Float(value), &self))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Whole, E> {
        let wrong = |_| E::invalid_value(Unexpected::Str(value), &self);
        value.parse().map(Whole).map_err(wrong)
    }
}

/// Frames are numbered in the order of the file, so a hash is never read into a map.
pub(crate) fn hash_or_array<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Frame>, D::Error> {
    deserializer.deserialize_any(FramesVisitor)
}

struct FramesVisitor;

impl<'de> Visitor<'de> for FramesVisitor {
    type Value = Vec<Frame>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a hash or an array of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Vec<Frame>, A::Error> {
        std::iter::from_fn(|| array.next_element().transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Vec<Frame>, A::Error> {
        let mut frames = Vec::new();
        while let Some((name, frame)) = hash.next_entry()? {
            let filename = Some(name);
            frames.push(Frame { filename, ..frame });
        }
        Ok(frames)
    }
}
