//! An animated GIF or WebP as a sheet.

use stage_core::glam::UVec2;

use super::{AsepriteSheet, tags};
use crate::image::format::Format;
use crate::image::others::frames;
use crate::limits::check;
use crate::texture::bitmap::Bitmap;
use crate::texture::frames::FramePacker;
use crate::{Cause, Load};

/// `None` for a kind of image that has no frames.
pub(super) async fn load(
    load: &Load,
    format: Format,
    bytes: &[u8],
) -> Result<Option<AsepriteSheet>, Cause> {
    let Some((packer, seconds)) = pack(load, format, bytes)? else {
        return Ok(None);
    };
    let sheet = packer.finish().await?;
    let timed: Vec<_> = sheet.frames().iter().zip(seconds).collect();
    let sequences = tags::sequences(&[], &timed, load.limits(), drop)?;
    Ok(Some(AsepriteSheet::packed(sheet, sequences)))
}

fn pack<'a>(
    load: &'a Load,
    format: Format,
    bytes: &[u8],
) -> Result<Option<(FramePacker<'a>, Vec<f32>)>, Cause> {
    let Some(frames) = frames(format, bytes, load.limits())? else {
        return Ok(None);
    };
    let (mut packer, mut seconds, mut work) = (None, Vec::new(), 0);
    for frame in frames {
        let (image, milliseconds) = frame?;
        // A few bytes can repeat a large frame, which is composed again each time.
        work += image.pixels().len() as u64;
        check(work, "blended_pixels", load.limits().blended_pixels, || {
            format!("{work} pixels or more in its frames")
        })?;
        let count = seconds.len() as u64 + 1;
        check(count, "tag_frames", load.limits().tag_frames, || {
            format!("{count} frames or more")
        })?;
        let (size, pixels) = (image.size(), image.pixels().to_vec());
        let packer = packer.get_or_insert_with(|| FramePacker::new(load, size, false));
        packer.add(&Bitmap { size, pixels }, UVec2::ZERO)?;
        seconds.push(milliseconds as f32 / 1000.0);
    }
    let empty = || Cause::Invalid(format!("the {} has no frames", format.name()));
    Ok(Some((packer.ok_or_else(empty)?, seconds)))
}
