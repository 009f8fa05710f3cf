//! Telling kinds of image apart by their bytes.

use crate::Cause;

/// A kind of image file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Png,
    Jpeg,
    Gif,
    Bmp,
    Tga,
    Qoi,
    WebP,
}

impl Format {
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        Some(match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0xff, 0xd8, ..] => Self::Jpeg,
            [b'G', b'I', b'F', b'8', ..] => Self::Gif,
            [b'q', b'o', b'i', b'f', ..] => Self::Qoi,
            [b'R', b'I', b'F', b'F', _, _, _, _, rest @ ..] if rest.starts_with(b"WEBP") => {
                Self::WebP
            }
            // Two letters could start any text, so the size of the header must be small too.
            [b'B', b'M', rest @ ..] if matches!(rest.get(13..16), None | Some([0, 0, 0])) => {
                Self::Bmp
            }
            _ if is_tga(bytes) => Self::Tga,
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Gif => "GIF",
            Self::Bmp => "BMP",
            Self::Tga => "TGA",
            Self::Qoi => "QOI",
            Self::WebP => "WebP",
        }
    }

    pub(crate) fn needs_feature(self) -> Cause {
        let (name, feature) = (self.name(), self.feature());
        Cause::Unsupported(format!("a {name} without the `{feature}` feature"))
    }

    /// The cargo feature that reads it.
    pub(crate) fn feature(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpeg",
            _ => "image",
        }
    }
}

/// A TGA has no signature, so it is known by a header whose fields agree.
fn is_tga(bytes: &[u8]) -> bool {
    let Some(header) = bytes.first_chunk::<18>() else {
        return false;
    };
    let (has_palette, kind, depth) = (header[1], header[2], header[16]);
    let has_size = header[12..14] != [0, 0] && header[14..16] != [0, 0];
    has_size
        && matches!(
            (has_palette, kind, depth),
            (1, 1 | 9, 8 | 16) | (0 | 1, 2 | 10, 15 | 16 | 24 | 32) | (0 | 1, 3 | 11, 8 | 16)
        )
}
