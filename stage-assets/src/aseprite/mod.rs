//! Sprite sheets as Aseprite exports them.

#[cfg(feature = "aseprite")]
mod build;
#[cfg(feature = "aseprite")]
mod json;
#[cfg(any(feature = "aseprite", feature = "aseprite-file"))]
mod tags;

use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_core::{Rect, Region, Sequences, Sheet};

#[cfg(feature = "aseprite")]
pub(crate) use self::build::load;

#[cfg(not(feature = "aseprite"))]
pub(crate) async fn load(_: crate::Load) -> Result<AsepriteSheet, crate::Cause> {
    let what = "an Aseprite sheet without the `aseprite` feature";
    Err(crate::Cause::Unsupported(what.into()))
}

/// The frames, tags and slices of a JSON file from Aseprite's Export Sprite Sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct AsepriteSheet {
    sheet: Sheet,
    sequences: Sequences,
    slices: Vec<Slice>,
}

/// A named rectangle of an [`AsepriteSheet`], from one frame until the next of the same name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// Its name.
    pub name: Arc<str>,
    /// The first frame that it applies to.
    pub frame: usize,
    /// Where it lies in the untrimmed frame. Empty where the slice is hidden.
    pub bounds: Rect,
    /// The middle part of a nine-slice, from the corner of `bounds`.
    pub center: Option<Rect>,
    /// Its pivot, from the corner of `bounds`.
    pub pivot: Option<Vec2>,
    /// The text that the artist gave it as user data.
    pub data: Arc<str>,
}

impl AsepriteSheet {
    /// The name of the sequence that loops through every frame in order.
    pub const ALL_FRAMES: &str = "*";

    /// The frames in the order of the file.
    pub fn frames(&self) -> &[Region] {
        self.sheet.frames()
    }

    /// The frames as a [`Sheet`].
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// A sequence for each tag, and then [`ALL_FRAMES`](Self::ALL_FRAMES).
    pub fn sequences(&self) -> &Sequences {
        &self.sequences
    }

    /// Every key of every slice, in the order of the file.
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    /// A slice as it is on a frame. `None` if there is none, or it is hidden there.
    pub fn slice(&self, name: &str, frame: usize) -> Option<&Slice> {
        let begun = |slice: &&Slice| *slice.name == *name && slice.frame <= frame;
        let latest = self
            .slices
            .iter()
            .filter(begun)
            .max_by_key(|slice| slice.frame);
        latest.filter(|slice| !slice.bounds.is_empty())
    }
}
