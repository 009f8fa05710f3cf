//! Atlases from TexturePacker and the tools that write its formats.

#[cfg(feature = "atlas")]
mod build;
#[cfg(feature = "atlas")]
mod files;
pub(crate) mod index;
#[cfg(feature = "atlas")]
pub(crate) mod json;
mod names;
#[cfg(feature = "atlas")]
mod runs;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::{Arc, OnceLock};

use stage_core::glam::Vec2;
use stage_core::{Place, Region, Sequence, Sequences, Sheet};

#[cfg(feature = "atlas")]
pub(crate) use self::build::load;

#[cfg(not(feature = "atlas"))]
pub(crate) async fn load(_: crate::Load) -> Result<Atlas, crate::Cause> {
    let what = "an atlas without the `atlas` feature";
    Err(crate::Cause::Unsupported(what.into()))
}

/// Named frames that a tool packed into one image or several, and described in a JSON file.
///
/// Every frame is an ordinary [`Region`]: upright however it was packed, and as large as it was
/// before it was trimmed.
///
/// ```
/// # use stage_assets::{Assets, Atlas, Memory, encode_png};
/// # use stage_core::{Color, Image, Resources, Stage, glam::uvec2};
/// # let files = Memory::new();
/// # files.insert("hero.png", encode_png(&Image::filled(uvec2(16, 8), Color::RED)?)?);
/// files.insert("hero.json", r#"{"frames": {
///     "walk_1.png": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}},
///     "walk_2.png": {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}}
/// }}"#);
/// let (mut assets, mut stage) = (Assets::new(files), Stage::new());
/// let atlas: &Atlas = assets.load_now("hero.json", &mut Resources::new())?;
///
/// let hero = stage.root_add(atlas.sprite("walk_1")?);
/// stage.play(hero, atlas.sequences(), "walk")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [`Assets::load_part`](crate::Assets::load_part) cuts the same frames from other images. With the
/// part `"_n"`, `hero_n.png` takes the place of `hero.png`.
///
/// Clones share their data, and follow when the file reloads.
#[derive(Clone, Debug)]
pub struct Atlas(Arc<Version>);

/// An atlas as it was packed once.
#[derive(Debug)]
struct Version {
    /// The next packing. It fills the same textures, after which these regions show nonsense.
    successor: OnceLock<Atlas>,
    sheet: Sheet,
    entries: Vec<AtlasEntry>,
    /// Each name as `names::key` spells it, with and without its extension.
    by_name: HashMap<String, usize>,
    /// The frames of each sequence.
    runs: BTreeMap<String, Vec<usize>>,
    sequences: Sequences,
    scale: f32,
}

/// A frame of an [`Atlas`], with all that the file says of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasEntry {
    /// The name as the file has it, or the frame's number if it has none.
    pub name: String,
    /// What it shows.
    pub region: Region,
    /// Its pivot or anchor, in pixels from the top left corner of the untrimmed frame.
    pub pivot: Option<Vec2>,
    /// The left, top, right and bottom borders of a nine-slice, as `NineSlice::new` takes them.
    pub borders: Option<[u32; 4]>,
}

/// An [`Atlas`] has no frame or no sequence of this name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownName {
    /// The name that was asked for.
    pub name: String,
    /// Up to three names that it has, with the most alike first.
    pub similar: Vec<String>,
    kind: &'static str,
}

impl Atlas {
    /// The name of the sequence that loops through every frame in the order of the file.
    pub const ALL_FRAMES: &str = crate::AsepriteSheet::ALL_FRAMES;

    /// A frame by its name. An image's extension may be given or left out, whichever the file has.
    pub fn frame(&self, name: &str) -> Result<&Region, UnknownName> {
        self.entry(name).map(|entry| &entry.region)
    }

    /// A node that shows a frame, with its origin on the frame's pivot if it has one.
    pub fn sprite(&self, name: &str) -> Result<Place, UnknownName> {
        self.entry(name).map(|entry| Place {
            origin: entry.pivot.unwrap_or_default(),
            ..Place::sprite(&entry.region)
        })
    }

    /// As [`frame`](Self::frame), with the pivot and the borders.
    pub fn entry(&self, name: &str) -> Result<&AtlasEntry, UnknownName> {
        let known = self
            .latest()
            .entries
            .iter()
            .map(|entry| entry.name.as_str());
        (self.find(name)).ok_or_else(|| UnknownName::new("frame", name, known))
    }

    /// As [`entry`](Self::entry), for a frame that may well be missing. It spends no time on
    /// looking for similar names.
    pub fn find(&self, name: &str) -> Option<&AtlasEntry> {
        self.latest().find(name)
    }

    /// Every frame with its name, in the order of [`frames`](Self::frames).
    pub fn entries(&self) -> &[AtlasEntry] {
        &self.latest().entries
    }

    /// The frames in the order of the file, and then those of the files that it lists as related.
    pub fn frames(&self) -> &[Region] {
        self.latest().sheet.frames()
    }

    /// The frames as a [`Sheet`].
    pub fn sheet(&self) -> &Sheet {
        &self.latest().sheet
    }

    /// A loop for each of the file's animations and each set of numbered names, and then
    /// [`ALL_FRAMES`](Self::ALL_FRAMES). `walk_2.png` and `walk_10.png` make `walk`, in that order.
    ///
    /// They show ten frames a second, unless the file gives durations.
    pub fn sequences(&self) -> &Sequences {
        &self.latest().sequences
    }

    /// The frames of one of the [`sequences`](Self::sequences) at `rate` frames a second, to make a
    /// set of your own from. Such a set does not follow a reload.
    pub fn sequence(&self, name: &str, rate: f32) -> Result<Sequence, UnknownName> {
        let known = self.latest().runs.keys().map(String::as_str);
        let run = self.latest().runs.get(name);
        let run = run.ok_or_else(|| UnknownName::new("sequence", name, known))?;
        let frames = run.iter().map(|&index| self.latest().sheet.frame(index));
        Ok(Sequence::new(frames, rate))
    }

    /// How much the packer scaled the art: 0.5 for half its size. Sizes here are those of the
    /// packed pixels, so scale a node by the inverse to show the original size.
    pub fn scale(&self) -> f32 {
        self.latest().scale
    }

    /// Whether a JSON file has frames, and is better loaded as an atlas than as an
    /// [`AsepriteSheet`](crate::AsepriteSheet). This is for a program that opens any file.
    #[cfg(feature = "atlas")]
    pub fn recognizes(text: &str) -> bool {
        json::is_atlas(text)
    }

    /// Makes every copy of it and of its sequences stand for `newer`.
    pub(crate) fn supersede(&self, newer: &Self) {
        self.0.successor.get_or_init(|| newer.clone());
        self.0.sequences.supersede(&newer.0.sequences);
    }

    fn latest(&self) -> &Version {
        let versions = std::iter::successors(Some(self), |atlas| atlas.0.successor.get());
        &versions.last().unwrap_or(self).0
    }
}

impl PartialEq for Atlas {
    fn eq(&self, other: &Self) -> bool {
        (self.entries(), self.sequences()) == (other.entries(), other.sequences())
    }
}

impl Version {
    fn find(&self, name: &str) -> Option<&AtlasEntry> {
        names::find(&self.by_name, name).map(|index| &self.entries[index])
    }
}

impl UnknownName {
    fn new<'a>(kind: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        Self {
            name: name.into(),
            similar: names::similar(name, known),
            kind,
        }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the atlas has no {} named {:?}", self.kind, self.name)?;
        for (index, name) in self.similar.iter().enumerate() {
            let lead = if index == 0 { "; did you mean" } else { " or" };
            write!(f, "{lead} {name:?}")?;
        }
        f.write_str(if self.similar.is_empty() { "" } else { "?" })
    }
}

impl std::error::Error for UnknownName {}
