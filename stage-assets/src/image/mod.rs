#[cfg(feature = "gif")]
pub(crate) mod gif;
#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(feature = "jpeg")]
mod orientation;
#[cfg(feature = "gif")]
mod palette;
#[cfg(feature = "png")]
pub(crate) mod png;

use stage_core::Image;

use crate::{Cause, Limits, aseprite};

/// Decodes a PNG or a JPEG. The bytes say which it is, whatever the file is called.
///
/// A JPEG is turned upright as its camera noted. Colour profiles and gamma are ignored.
pub fn decode_image(bytes: &[u8], limits: &Limits) -> Result<Image, Cause> {
    let unsupported = |what: &str| Err(Cause::Unsupported(what.into()));
    match bytes {
        [] => Err(Cause::Empty),
        _ if aseprite::image::is_own_file(bytes) => aseprite::image::decode(bytes, limits),
        #[cfg(feature = "png")]
        [0x89, b'P', b'N', b'G', ..] => png::decode(bytes, limits),
        #[cfg(not(feature = "png"))]
        [0x89, b'P', b'N', b'G', ..] => unsupported("a PNG without the `png` feature"),
        #[cfg(feature = "jpeg")]
        [0xff, 0xd8, ..] => jpeg::decode(bytes, limits),
        #[cfg(not(feature = "jpeg"))]
        [0xff, 0xd8, ..] => unsupported("a JPEG without the `jpeg` feature"),
        [b'G', b'I', b'F', b'8', ..] => unsupported("a GIF image"),
        [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'E',
            b'B',
            b'P',
            ..,
        ] => unsupported("a WebP image"),
        _ if bytes.starts_with(b"version https://git-lfs") => Err(Cause::Invalid(
            "this is a Git LFS pointer, not the image; run `git lfs pull`".into(),
        )),
        _ => Err(Cause::Invalid("this is neither a PNG nor a JPEG".into())),
    }
}
