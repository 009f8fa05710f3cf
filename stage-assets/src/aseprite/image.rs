//! A `.aseprite` file where an image is wanted.

use std::sync::Arc;

use stage_core::{Image, Region};

use crate::{AsepriteOptions, AssetError, Cause, Limits, Load};

/// The [`Load::part`] that asks for every frame in one image.
const ALL_FRAMES: &str = "*";

/// Its mark follows its length, which can spell another format's mark, so ask this first. The
/// length is under a gigabyte, which no JPEG or WebP that has the mark by chance seems to be.
pub(crate) fn is_own_file(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, ..0x40, 0xe0, 0xa5, ..])
}

pub(super) fn is_named_as_own_file(path: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or_default();
    ["ase", "aseprite"]
        .iter()
        .any(|own| extension.eq_ignore_ascii_case(own))
}

/// The first frame, with the layers that are visible.
pub(crate) fn decode(bytes: &[u8], limits: &Limits) -> Result<Image, Cause> {
    decode_chosen(bytes, &AsepriteOptions::default(), false, limits)
}

/// The image that a load asked for; `None` if the file is another kind of image.
pub(crate) fn of_load(load: &Load, bytes: &[u8]) -> Result<Option<Image>, Cause> {
    if !is_own_file(bytes) {
        return check_no_choice(load).map(|()| None);
    }
    let options = load.key.aseprite.clone().unwrap_or_default();
    decode_chosen(
        bytes,
        &options,
        load.part() == Some(ALL_FRAMES),
        load.limits(),
    )
    .map(Some)
}

pub(super) fn check_no_choice(load: &Load) -> Result<(), Cause> {
    let fault = "it is not one of Aseprite's own files, so it has no layers or frames to choose";
    (load.key.aseprite.as_ref()).map_or(Ok(()), |_| Err(Cause::Invalid(fault.into())))
}

#[cfg(feature = "aseprite-file")]
use super::file::decode as decode_chosen;

#[cfg(not(feature = "aseprite-file"))]
fn decode_chosen(_: &[u8], _: &AsepriteOptions, _: bool, _: &Limits) -> Result<Image, Cause> {
    Err(needs_feature())
}

#[cfg(not(feature = "aseprite-file"))]
pub(super) fn needs_feature() -> Cause {
    Cause::Unsupported("Aseprite's own file without the `aseprite-file` feature".into())
}

impl Load {
    /// An image as LDtk sees it. That is the `Region` of any file but Aseprite's, whose frames it
    /// lays out row by row in the smallest square of cells that holds them.
    #[doc(hidden)]
    pub fn region_of_all_frames(
        &self,
        path: &str,
    ) -> impl Future<Output = Result<Arc<Region>, AssetError>> + Send + use<> {
        let mut key = self.key_of::<Region>(path, self.texture_options());
        key.part = is_named_as_own_file(path).then(|| ALL_FRAMES.into());
        self.asset_by_key(key)
    }
}
