//! Numbers and colours.

use std::fmt;

use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use stage_core::Color;

/// A finite number. ron itself takes `NaN`, and turns `1e99` into infinity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Finite(pub f32);

/// `"#rrggbb"`, `"#rrggbbaa"`, or three or four numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ColorText(pub Color);

impl<'de> Deserialize<'de> for Finite {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Some(Self(f32::deserialize(deserializer)?)).filter(|value| value.0.is_finite());
        value.ok_or_else(|| Error::custom("a number must be finite, and at most 3.4e38"))
    }
}

impl Serialize for ColorText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (color, bytes) = (self.0, self.0.to_bytes());
        if Color::from_bytes(bytes) != color {
            return (color.r, color.g, color.b, color.a).serialize(serializer);
        }
        let digits = format!("#{:08x}", u32::from_be_bytes(bytes));
        serializer.serialize_str(digits.strip_suffix("ff").unwrap_or(&digits))
    }
}

impl<'de> Deserialize<'de> for ColorText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ColorVisitor).map(Self)
    }
}

struct ColorVisitor;

impl<'de> Visitor<'de> for ColorVisitor {
    type Value = Color;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r##"a colour such as "#ff8000", "#ff800080", (1, 0.5, 0) or (1, 0.5, 0, 0.5)"##)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Color, E> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| !digits.starts_with('+'));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Color::hex(rgb)),
            Some((8, Ok(rgba))) => Ok(Color::from_bytes(rgba.to_be_bytes())),
            _ => Err(E::invalid_value(Unexpected::Str(text), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Color, A::Error> {
        let mut channels = Vec::new();
        while let Some(Finite(channel)) = numbers.next_element()? {
            channels.push(channel);
        }
        match channels[..] {
            [r, g, b] => Ok(Color::rgb(r, g, b)),
            [r, g, b, a] => Ok(Color::rgba(r, g, b, a)),
            _ => Err(Error::invalid_length(channels.len(), &self)),
        }
    }
}
