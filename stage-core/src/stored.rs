//! The stored forms of rectangles, colours and random numbers. Users' saves hold them.

use glam::Vec2;
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Color, Rect, Rng};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rect", deny_unknown_fields)]
struct StoredRect {
    min: Vec2,
    max: Vec2,
}

impl Serialize for Rect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { min, max } = *self;
        StoredRect { min, max }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredRect { min, max } = StoredRect::deserialize(deserializer)?;
        // Infinite corners are sound: `Rect::NOTHING` has them.
        if min.is_nan() || max.is_nan() {
            return Err(Error::custom("a corner of a rectangle cannot be NaN"));
        }
        Ok(Self { min, max })
    }
}

/// Floats, since bytes would round a colour and so change the state hash.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Color", deny_unknown_fields)]
struct StoredColor {
    r: f32,
    g: f32,
    b: f32,
    a: f32,
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { r, g, b, a } = *self;
        StoredColor { r, g, b, a }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredColor { r, g, b, a } = StoredColor::deserialize(deserializer)?;
        // A channel beyond 0 to 1 is sound: an easing that overshoots gives one.
        if ![r, g, b, a].into_iter().all(f32::is_finite) {
            return Err(Error::custom("each channel of a colour must be finite"));
        }
        Ok(Self { r, g, b, a })
    }
}

/// Text, since some formats and tools round or refuse an integer of 64 bits.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rng", deny_unknown_fields)]
struct StoredRng {
    state: String,
}

impl Serialize for Rng {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let state = format!("{:016x}", self.state);
        StoredRng { state }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rng {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredRng { state } = StoredRng::deserialize(deserializer)?;
        match u64::from_str_radix(&state, 16) {
            Ok(bits) if state.len() == 16 && !state.starts_with('+') => Ok(Self::new(bits)),
            _ => Err(Error::invalid_value(
                Unexpected::Str(&state),
                &"the state of an Rng, as 16 hexadecimal digits",
            )),
        }
    }
}
