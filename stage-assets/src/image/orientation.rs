//! Cameras store a photograph as the sensor lay, and note in EXIF how to turn it.

use stage_core::glam::{BVec2, UVec2, Vec2Swizzles};
use stage_core::{Color, Image, ResourceError};

pub(super) fn upright(image: Image, exif: &[u8]) -> Result<Image, ResourceError> {
    let Some(orientation @ 2..=8) = orientation(exif) else {
        return Ok(image);
    };
    let transpose = |point: UVec2| if orientation >= 5 { point.yx() } else { point };
    let mirror = BVec2::new(
        matches!(orientation, 2 | 3 | 7 | 8),
        matches!(orientation, 3 | 4 | 6 | 7),
    );
    Image::from_fn(transpose(image.size()), |at| {
        let from = UVec2::select(mirror, image.size() - 1 - transpose(at), transpose(at));
        Color::from_bytes(image.pixel(from.x, from.y).unwrap_or_default())
    })
}

/// Tag 0x0112 of the first directory of a TIFF header.
fn orientation(exif: &[u8]) -> Option<usize> {
    let big_endian = exif.starts_with(b"MM");
    let number = |at: usize, width: usize| {
        let bytes = exif.get(at..at.checked_add(width)?)?.iter();
        let push = |value: usize, &byte: &u8| value << 8 | usize::from(byte);
        Some(if big_endian {
            bytes.fold(0, push)
        } else {
            bytes.rfold(0, push)
        })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + index * 12);
    number(
        entries.find(|&entry| number(entry, 2) == Some(0x0112))? + 8,
        2,
    )
}
