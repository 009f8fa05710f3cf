//! Sprite sheets from Aseprite: its own files, and its JSON export.

#[cfg(feature = "image")]
mod animated_image;
#[cfg(feature = "aseprite")]
mod build;
#[cfg(feature = "aseprite-file")]
pub(crate) mod file;
#[cfg(feature = "aseprite")]
mod full_export;
pub(crate) mod image;
#[cfg(feature = "aseprite")]
mod json;
#[cfg(feature = "aseprite")]
mod names;
#[cfg(feature = "aseprite")]
mod numbering;
pub(crate) mod options;
pub(crate) mod slice;
#[cfg(feature = "aseprite")]
mod slice_keys;
#[cfg(feature = "aseprite")]
mod sprites;
#[cfg(any(feature = "aseprite", feature = "aseprite-file"))]
mod tags;
#[cfg(feature = "aseprite")]
mod timeline;

use std::sync::{Arc, OnceLock};

use stage_core::{Region, Sequences, Sheet};

use self::image::{check_no_choice, is_own_file};
use self::slice::Slice;
use crate::image::format::Format;
use crate::{Cause, Load};

pub(crate) async fn load(load: Load) -> Result<AsepriteSheet, Cause> {
    let bytes = load.bytes().await?;
    if is_own_file(&bytes) {
        #[cfg(feature = "aseprite-file")]
        return file::load_sheet(&load, &bytes).await;
        #[cfg(not(feature = "aseprite-file"))]
        return Err(image::needs_feature());
    }
    check_no_choice(&load)?;
    if let Some(format) = Format::of(&bytes) {
        #[cfg(feature = "image")]
        if let Some(sheet) = animated_image::load(&load, format, &bytes).await? {
            return Ok(sheet);
        }
        return Err(match format {
            Format::Gif | Format::WebP if cfg!(not(feature = "image")) => format.needs_feature(),
            _ => Cause::Invalid(format!(
                "a {} has no frames; load it as a `Region`, or cut it with `load_grid`",
                format.name()
            )),
        });
    }
    let text = crate::decode_text(&bytes, load.limits());
    let is_json = text
        .as_ref()
        .is_ok_and(|text| text.trim_start().starts_with('{'));
    if !is_json && image::is_named_as_own_file(load.path()) {
        // This fails, and says what the file is instead, such as a pointer of Git LFS.
        crate::decode_image(&bytes, load.limits())?;
    }
    #[cfg(feature = "aseprite")]
    return build::load(&load, &text?).await;
    #[cfg(not(feature = "aseprite"))]
    Err(Cause::Unsupported(
        "an Aseprite sheet without the `aseprite` feature".into(),
    ))
}

/// The frames, tags and slices of a `.aseprite` file, or of a JSON file from Aseprite's Export
/// Sprite Sheet. With the feature `image`, an animated GIF or WebP loads as one too, with no tags.
///
/// When a `.aseprite` file reloads, every copy of its sheet and of its sequences follows.
///
/// ```
/// use stage_assets::{AsepriteSheet, Assets};
/// use stage_core::{Place, Resources, Stage};
///
/// fn add_hero(assets: &mut Assets, resources: &mut Resources, stage: &mut Stage)
///     -> Result<(), Box<dyn std::error::Error>>
/// {
///     let art: &AsepriteSheet = assets.load_now("hero.aseprite", resources)?;
///     let hero = stage.root_add(Place::default());
///     stage.play(hero, art.sequences(), "run")?;
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct AsepriteSheet {
    sheet: Sheet,
    sequences: Sequences,
    slices: Vec<Slice>,
    file: PackedFile,
}

/// What only a sheet has whose frames were packed as it loaded.
#[derive(Clone, Debug, Default)]
struct PackedFile {
    /// The sheet from the next save. That packs its frames anew into the same textures, after which
    /// this one's regions would show nonsense.
    successor: Option<Arc<OnceLock<AsepriteSheet>>>,
    #[cfg(feature = "aseprite-file")]
    details: Option<Arc<file::details::Details>>,
}

impl PartialEq for PackedFile {
    fn eq(&self, other: &Self) -> bool {
        #[cfg(feature = "aseprite-file")]
        if self.details != other.details {
            return false;
        }
        self.successor.is_some() == other.successor.is_some()
    }
}

impl AsepriteSheet {
    /// The name of the sequence that loops through every frame in order.
    pub const ALL_FRAMES: &str = "*";

    /// The frames in the order of the file.
    pub fn frames(&self) -> &[Region] {
        self.sheet().frames()
    }

    /// The frames as a [`Sheet`].
    pub fn sheet(&self) -> &Sheet {
        &self.latest().sheet
    }

    /// A sequence for each tag, and then [`ALL_FRAMES`](Self::ALL_FRAMES).
    pub fn sequences(&self) -> &Sequences {
        &self.latest().sequences
    }

    /// Every key of every slice, in the order of the file.
    pub fn slices(&self) -> &[Slice] {
        &self.latest().slices
    }

    /// A sheet whose frames came from a `FramePacker`.
    #[cfg(feature = "aseprite-file")]
    fn packed(sheet: Sheet, sequences: Sequences) -> Self {
        let mut file = PackedFile::default();
        file.successor.get_or_insert_default();
        Self {
            sheet,
            sequences,
            slices: Vec::new(),
            file,
        }
    }

    /// Whether its textures are its own, and no image's.
    pub(crate) fn is_packed(&self) -> bool {
        self.file.successor.is_some()
    }

    #[cfg(feature = "ron")]
    pub(crate) fn is_aseprite_file(&self) -> bool {
        #[cfg(feature = "aseprite-file")]
        return self.file.details.is_some();
        #[cfg(not(feature = "aseprite-file"))]
        false
    }

    /// If it is packed, makes every copy of it and of its sequences stand for `newer`.
    pub(crate) fn supersede(&self, newer: &Self) {
        if let Some(successor) = &self.file.successor {
            successor.get_or_init(|| newer.clone());
            self.sequences.supersede(&newer.sequences);
        }
    }

    fn latest(&self) -> &Self {
        let mut sheet = self;
        while let Some(newer) = sheet.file.successor.as_deref().and_then(OnceLock::get) {
            sheet = newer;
        }
        sheet
    }
}
