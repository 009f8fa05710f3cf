//! The parts of the export that we read. Aseprite adds fields over time, so others are ignored.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use crate::Cause;

#[derive(Deserialize)]
#[serde(expecting = "an Aseprite sheet")]
pub(super) struct Export {
    #[serde(deserialize_with = "hash_or_array")]
    pub(super) frames: Vec<Frame>,
    #[serde(default)]
    pub(super) meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
pub(super) struct Frame {
    pub(super) filename: Option<String>,
    pub(super) frame: Area,
    pub(super) rotated: Option<bool>,
    pub(super) sprite_source_size: Option<Area>,
    pub(super) source_size: Option<Size>,
    /// In milliseconds.
    pub(super) duration: Option<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meta {
    pub(super) image: Option<String>,
    pub(super) frame_tags: Option<Vec<Tag>>,
    pub(super) slices: Option<Vec<Slice>>,
}

#[derive(Deserialize)]
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) from: Whole,
    pub(super) to: Whole,
    pub(super) direction: Option<String>,
    pub(super) repeat: Option<Whole>,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub(super) name: String,
    pub(super) data: Option<String>,
    pub(super) keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
pub(super) struct SliceKey {
    pub(super) frame: Whole,
    pub(super) bounds: Area<f32>,
    pub(super) center: Option<Area<f32>>,
    pub(super) pivot: Option<Point>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a rectangle")]
pub(super) struct Area<T = Whole> {
    pub(super) x: T,
    pub(super) y: T,
    pub(super) w: T,
    pub(super) h: T,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    pub(super) w: Whole,
    pub(super) h: Whole,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub(super) x: f32,
    pub(super) y: f32,
}

/// 3, 3.0 or "3": Aseprite quotes some numbers, and scripts that rewrite the file add points.
#[derive(Clone, Copy)]
pub(super) struct Whole(pub(super) u32);

pub(super) fn parse(text: &str) -> Result<Export, Cause> {
    crate::json_text::parse(text).map_err(|cause| match is_tiled_map(text) {
        true => Cause::Unsupported("a JSON map from Tiled (save it as .tmx)".into()),
        false => cause,
    })
}

/// Both tools write `.json`, so one's file is easily taken for the other's.
fn is_tiled_map(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Marks {
        layers: Option<serde::de::IgnoredAny>,
        tilewidth: Option<serde::de::IgnoredAny>,
    }
    serde_json::from_str(text).is_ok_and(|marks: Marks| marks.layers.and(marks.tilewidth).is_some())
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

/// Tags count frames in the order of the file, so a hash is never read into a map.
fn hash_or_array<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Frame>, D::Error> {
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
