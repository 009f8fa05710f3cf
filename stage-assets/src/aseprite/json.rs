//! The parts of the export that we read. Aseprite adds fields over time, so others are ignored.

use serde::Deserialize;

use crate::Cause;
use crate::json_text::first_key_among;
use crate::packed::json::{Area, Frame, Number, Point, Text, Whole, hash_or_array};

#[derive(Deserialize)]
#[serde(expecting = "an Aseprite sheet")]
pub(super) struct Export {
    #[serde(deserialize_with = "hash_or_array")]
    pub(super) frames: Vec<Frame>,
    #[serde(default)]
    pub(super) meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meta {
    pub(super) app: Option<Text>,
    pub(super) version: Option<Text>,
    pub(super) image: Option<String>,
    pub(super) frame_tags: Option<Vec<Tag>>,
    pub(super) layers: Option<Vec<Layer>>,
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
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    pub(super) blend_mode: Option<Text>,
    pub(super) cels: Option<Vec<Cel>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cel {
    pub(super) z_index: Option<Number>,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub(super) name: String,
    pub(super) data: Option<String>,
    #[serde(default)]
    pub(super) keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
pub(super) struct SliceKey {
    pub(super) frame: Whole,
    pub(super) bounds: Area<Number>,
    pub(super) center: Option<Area<Number>>,
    pub(super) pivot: Option<Point>,
}

pub(super) fn parse(text: &str) -> Result<Export, Cause> {
    // Many tools write `.json`, so one's file is easily taken for another's.
    let other = |what: &str| Cause::Invalid(format!("this is no sheet from Aseprite, but {what}"));
    crate::json_text::parse(text).map_err(|cause| {
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        match first_key_among(text, &["frames", "textures", "tilewidth"]).filter(|_| is_json) {
            Some("textures") => other("an atlas; load it as an `Atlas`"),
            Some("tilewidth") => other("a JSON map or tileset from Tiled; load a map as a `Level`"),
            _ => cause,
        }
    })
}
