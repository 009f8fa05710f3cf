//! What sort of file a path names.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::IgnoredAny;
use stage::assets::{Atlas, Limits, read_file, read_text};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Image,
    Sheet,
    Atlas,
    Tree,
    TiledMap,
    TiledWorld,
    Ldtk,
    Sound,
}

impl Kind {
    /// A file that cannot be read gets its likeliest kind, whose loader then says what is wrong.
    pub(crate) fn of(path: &str, limits: &Limits) -> Self {
        let extension = Path::new(path).extension().unwrap_or_default();
        match &*extension.to_string_lossy().to_lowercase() {
            "ase" | "aseprite" => Self::Sheet,
            "json" => Self::of_json(&read_text(path, limits).unwrap_or_default()),
            "ron" => Self::Tree,
            "tmx" | "tmj" | "tsx" | "tsj" | "tx" | "tj" => Self::TiledMap,
            "world" => Self::TiledWorld,
            "ldtk" | "ldtkl" => Self::Ldtk,
            "wav" | "wave" | "ogg" | "oga" | "flac" | "mp3" | "opus" | "m4a" => Self::Sound,
            _ => match read_file(path, limits).unwrap_or_default().first_chunk() {
                // A GIF or a WebP may move.
                Some(b"GIF8" | b"RIFF") => Self::Sheet,
                _ => Self::Image,
            },
        }
    }

    /// Many tools write `.json`.
    fn of_json(text: &str) -> Self {
        let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).unwrap_or_default();
        let has = |names: &[&str]| names.iter().any(|&name| keys.contains_key(name));
        if Atlas::recognizes(text) {
            Self::Atlas
        } else if has(&["frames"]) {
            Self::Sheet
        } else if has(&["jsonVersion"]) {
            Self::Ldtk
        } else if has(&["layers", "tilewidth"]) {
            Self::TiledMap
        } else if has(&["maps", "patterns"]) {
            Self::TiledWorld
        } else {
            Self::Sheet
        }
    }
}
