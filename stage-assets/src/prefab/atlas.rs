//! A frame or a sequence of an atlas, as it is written.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use stage_core::Region;

use super::Play;
use super::build::start;
use super::content::{Reference, options};
use super::values::FilterText;
use crate::ron_text::Finite;
use crate::{Atlas, Cause, TextureOptions};

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename = "Atlas", deny_unknown_fields)]
pub(super) struct AtlasText {
    pub(super) file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) suffix: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) frame: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) play: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) speed: Option<Finite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) paused: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) filter: Option<FilterText>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) pack: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mask: Option<u8>,
}

impl AtlasText {
    pub(super) fn reference(&self, inherited: &TextureOptions) -> Reference<'_> {
        let options = options(inherited, self.filter, self.pack, self.mask);
        (&self.file, options, None)
    }

    /// The frame to start on, and what to play.
    pub(super) fn show<'a>(
        &self,
        atlas: &'a Atlas,
    ) -> Result<(&'a Region, Option<Arc<Play>>), Cause> {
        let playing = (&self.play, self.speed, self.paused);
        match (
            start(atlas.sequences(), playing, self.frame.is_some())?,
            &self.frame,
        ) {
            (Some((first, play)), _) => Ok((first, Some(play))),
            (None, Some(name)) => Ok((frame(atlas, &self.file, name)?, None)),
            (None, None) => Err(Cause::Invalid("give `frame` or `play`".into())),
        }
    }
}

pub(super) fn frame<'a>(atlas: &'a Atlas, file: &str, name: &str) -> Result<&'a Region, Cause> {
    atlas
        .frame(name)
        .map_err(|error| Cause::Invalid(format!("{file}: {error}")))
}
