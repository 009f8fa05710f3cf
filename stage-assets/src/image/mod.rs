pub(crate) mod format;
#[cfg(feature = "gif")]
pub(crate) mod gif;
#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(feature = "jpeg")]
mod orientation;
#[cfg(feature = "image")]
pub(crate) mod others;
#[cfg(feature = "gif")]
mod palette;
#[cfg(feature = "png")]
pub(crate) mod png;

use stage_core::Image;

use self::format::Format;
use crate::{Cause, Limits, aseprite};

/// Decodes an image. The bytes say which kind it is, whatever the file is called.
///
/// PNG, JPEG and Aseprite's files have features of their own. The feature `image` adds GIF, BMP, TGA, QOI and WebP.
/// An animation gives its first frame. A photograph is turned upright as its camera noted, and
/// colour profiles and gamma are ignored.
pub fn decode_image(bytes: &[u8], limits: &Limits) -> Result<Image, Cause> {
    match Format::of(bytes) {
        _ if aseprite::image::is_own_file(bytes) => aseprite::image::decode(bytes, limits),
        #[cfg(feature = "png")]
        Some(Format::Png) => png::decode(bytes, limits),
        #[cfg(feature = "jpeg")]
        Some(Format::Jpeg) => jpeg::decode(bytes, limits),
        #[cfg(feature = "image")]
        Some(format) if format.feature() == "image" => others::decode(format, bytes, limits),
        Some(format) => Err(format.needs_feature()),
        None if bytes.is_empty() => Err(Cause::Empty),
        None if bytes.starts_with(b"version https://git-lfs") => Err(Cause::Invalid(
            "this is a Git LFS pointer, not the image; run `git lfs pull`".into(),
        )),
        None => Err(Cause::Invalid(
            "this is not a PNG, JPEG, GIF, BMP, TGA, QOI, WebP or Aseprite image".into(),
        )),
    }
}
