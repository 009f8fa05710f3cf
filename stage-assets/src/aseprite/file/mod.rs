//! Aseprite's own files, as its `docs/ase-file-specs.md` describes them.
//!
//! `read` makes a document of the bytes, `plan` orders and counts the work of the chosen layers,
//! `paint` does it, and `sheet` packs the frames.

mod blend;
mod choice;
mod chunks;
mod cursor;
pub(crate) mod details;
mod document;
mod paint;
mod palette;
mod plan;
mod read;
mod sheet;
pub(crate) mod user_data;

use stage_core::Image;
use stage_core::glam::{UVec2, uvec2};

use self::paint::Painter;
pub(super) use self::sheet::load as load_sheet;
use crate::texture::bitmap::{Bitmap, CLEAR};
use crate::{AsepriteOptions, Cause, Limits};

/// The chosen frame or, with `all_frames`, every frame row by row in a square of cells.
pub(super) fn decode(
    bytes: &[u8],
    options: &AsepriteOptions,
    all_frames: bool,
    limits: &Limits,
) -> Result<Image, Cause> {
    let document = read::read(bytes, limits)?;
    let (frame, last) = (options.frame, document.frames.len() - 1);
    if frame > last {
        return Err(Cause::Invalid(format!(
            "it has frames 0 to {last}, and no frame {frame}"
        )));
    }
    let frames = if all_frames {
        0..last + 1
    } else {
        frame..frame + 1
    };
    let columns = (frames.len() as u32 - 1).isqrt() + 1;
    let size = document.size * columns;
    limits.check_image(size.x, size.y)?;
    let drawn = choice::drawn(&document.details.layers, options)?;
    let plan = plan::plan(&document, &drawn, frames, limits)?;

    let mut painter = Painter::new(&document, plan.uses, limits);
    let painted = plan.pictures.iter().map(|picture| painter.paint(picture));
    let painted = painted.collect::<Result<Vec<_>, _>>()?;
    let mut image = Bitmap::filled(size, CLEAR);
    for (frame, &picture) in (0..).zip(&plan.frames) {
        let cell = uvec2(frame % columns, frame / columns) * document.size;
        let pos = cell + plan.pictures[picture].area.pos;
        image.paste(UVec2::ZERO, &painted[picture], pos);
    }
    Ok(image.into_image()?)
}
