//! The parts of an atlas's file that we read. Each tool adds fields, so others are ignored.

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny};
use serde_json::Value;

use crate::json_text::first_key_among;
use crate::packed::json::{Frame, Number, Pixels, Size, hash_or_array};

#[derive(Deserialize)]
#[serde(expecting = "an atlas")]
pub(super) struct File {
    #[serde(default, deserialize_with = "some_frames")]
    pub(super) frames: Option<Vec<Frame>>,
    /// Phaser's form, with several pages in one file.
    pub(super) textures: Option<Vec<Page>>,
    /// Pixi's lists of names. Other tools keep things of their own under this key.
    #[serde(default)]
    pub(super) animations: Value,
    pub(super) meta: Option<Meta>,
}

#[derive(Deserialize)]
#[serde(expecting = "a page")]
pub(super) struct Page {
    pub(super) image: Option<String>,
    pub(super) size: Option<Size>,
    pub(super) scale: Option<Number>,
    #[serde(deserialize_with = "hash_or_array")]
    pub(super) frames: Vec<Frame>,
    /// Its file has other pages too.
    #[serde(skip)]
    pub(super) has_siblings: bool,
}

#[derive(Default, Deserialize)]
pub(super) struct Meta {
    pub(super) image: Option<String>,
    pub(super) size: Option<Size>,
    pub(super) scale: Option<Number>,
    #[serde(alias = "relatedMultiPacks")]
    pub(super) related_multi_packs: Option<Vec<String>>,
    #[serde(rename = "frameTags")]
    pub(super) frame_tags: Option<Vec<IgnoredAny>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "the borders of a nine-slice")]
pub(crate) struct Borders {
    pub(super) left: Pixels,
    pub(super) top: Pixels,
    pub(super) right: Pixels,
    pub(super) bottom: Pixels,
}

fn some_frames<'de, D: Deserializer<'de>>(frames: D) -> Result<Option<Vec<Frame>>, D::Error> {
    hash_or_array(frames).map(Some)
}

/// Whether it has frames, and nothing that only an Aseprite sheet would keep.
pub(super) fn is_atlas(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Marks {
        meta: Value,
    }
    let is_sheet = |Marks { meta }| {
        let app = meta["app"].as_str().unwrap_or_default();
        app.contains("aseprite") || meta["frameTags"].is_array() || meta["slices"].is_array()
    };
    match first_key_among(text, &["frames", "textures"]) {
        Some("frames") => !serde_json::from_str(text).is_ok_and(is_sheet),
        found => found.is_some(),
    }
}
