//! Reading one file at once: from the disk or, in a page, from what was packed with the game.

use std::io::Read;
use std::path::Path;

use stage_core::Image;

#[cfg(not(target_arch = "wasm32"))]
use crate::disk::{open, read};
#[cfg(target_arch = "wasm32")]
use crate::page::{open, read};
use crate::{AssetError, Limits, decode_image, decode_text};

/// The bytes of a file.
pub fn read_file(path: impl AsRef<Path>, limits: &Limits) -> Result<Vec<u8>, AssetError> {
    read(path.as_ref(), "file_bytes", limits.file_bytes).map_err(|cause| cause.at(path))
}

/// A file to read as a stream, whatever its length.
pub fn open_file(path: &Path) -> Result<impl Read + use<>, AssetError> {
    open(path).map_err(|cause| cause.at(path))
}

/// The text of a file: see [`decode_text`].
pub fn read_text(path: impl AsRef<Path>, limits: &Limits) -> Result<String, AssetError> {
    read(path.as_ref(), "text_bytes", limits.text_bytes)
        .and_then(|bytes| Ok(decode_text(&bytes, limits)?.into_owned()))
        .map_err(|cause| cause.at(path))
}

/// The image in a file: see [`decode_image`].
pub fn read_image(path: impl AsRef<Path>, limits: &Limits) -> Result<Image, AssetError> {
    decode_image(&read_file(&path, limits)?, limits).map_err(|cause| cause.at(path))
}
