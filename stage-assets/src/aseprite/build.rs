//! From the export to regions and sequences.

use std::sync::Arc;

use stage_core::glam::{UVec2, uvec2, vec2};
use stage_core::{Rect, Region, ResourceError, Sheet};

use super::json::{self, Area, Frame};
use super::tags::{Tag, sequences};
use super::{AsepriteSheet, Slice};
use crate::path::root;
use crate::{Cause, Load};

/// What Aseprite gives a new frame.
const DEFAULT_MILLISECONDS: u32 = 100;

pub(crate) async fn load(load: &Load, text: &str) -> Result<AsepriteSheet, Cause> {
    let export = json::parse(text)?;
    let image = image(load, export.meta.image.as_deref()).await?;
    let frames = export.frames.iter().enumerate();
    let regions = frames.map(|(index, frame)| region(index, frame, &image));
    let sheet = Sheet::new(regions.collect::<Result<Vec<_>, _>>()?)?;

    let durations = export.frames.iter().map(|frame| {
        let milliseconds = frame.duration.map_or(DEFAULT_MILLISECONDS, |whole| whole.0);
        milliseconds as f32 / 1000.0
    });
    let timed: Vec<_> = sheet.frames().iter().zip(durations).collect();
    let tags = export.meta.frame_tags.unwrap_or_default();
    let tags = tags.iter().map(tag).collect::<Result<Vec<_>, _>>()?;
    Ok(AsepriteSheet {
        sequences: sequences(&tags, &timed, load.limits(), drop)?,
        slices: slices(&export.meta.slices.unwrap_or_default()),
        sheet,
        file: Default::default(),
    })
}

async fn image(load: &Load, named: Option<&str>) -> Result<Arc<Region>, Cause> {
    fn file_name(path: &str) -> &str {
        path.rsplit(['/', '\\']).next().unwrap_or(path)
    }
    match named {
        // Old versions wrote where the image was on the artist's machine.
        Some(path) if !root(path).is_empty() => Ok(load.asset(file_name(path)).await?),
        Some(path) if !path.is_empty() => Ok(load.asset(path).await?),
        _ => {
            let name = file_name(load.path());
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            let guessed = load.asset(&format!("{stem}.png")).await;
            // The name is our guess, so its letter case is not the user's mistake.
            if let Err(error) = &guessed
                && let Cause::WrongCase(existing) = &error.cause
            {
                return Ok(load.asset(file_name(&existing.to_string_lossy())).await?);
            }
            Ok(guessed?)
        }
    }
}

fn region(index: usize, frame: &Frame, image: &Region) -> Result<Region, Cause> {
    let label = || match &frame.filename {
        Some(name) => format!("frame {index} ({name:?})"),
        None => format!("frame {index}"),
    };
    if frame.rotated == Some(true) {
        return Err(Cause::Unsupported(format!("the rotated {}", label())));
    }
    cut(frame, image).map_err(|error| Cause::Invalid(format!("{}: {error}", label())))
}

fn cut(frame: &Frame, image: &Region) -> Result<Region, ResourceError> {
    let corner_and_size = |area: Area| (uvec2(area.x.0, area.y.0), uvec2(area.w.0, area.h.0));
    let (pos, size) = corner_and_size(frame.frame);
    let (offset, kept) = frame
        .sprite_source_size
        .map_or((UVec2::ZERO, size), corner_and_size);
    // Inner padding counts in `frame`, and not in `spriteSourceSize`.
    let padding = size.saturating_sub(kept) / 2;
    let part = image.part(pos.saturating_add(padding), size - padding * 2)?;
    match frame.source_size {
        Some(whole) => part.trimmed(offset, uvec2(whole.w.0, whole.h.0)),
        None => Ok(part),
    }
}

fn tag(tag: &json::Tag) -> Result<Tag, Cause> {
    let name = tag.name.clone();
    let (reverse, ping_pong) = match tag.direction.as_deref().unwrap_or("forward") {
        "forward" => (false, false),
        "reverse" => (true, false),
        "pingpong" => (false, true),
        "pingpong_reverse" => (true, true),
        other => {
            let what = format!("the direction {other:?} of the tag {name:?}");
            return Err(Cause::Unsupported(what));
        }
    };
    Ok(Tag {
        name,
        from: tag.from.0 as usize,
        to: tag.to.0 as usize,
        reverse,
        ping_pong,
        repeat: tag.repeat.map_or(0, |whole| whole.0),
    })
}

fn slices(slices: &[json::Slice]) -> Vec<Slice> {
    let rect = |area: Area<f32>| Rect::new(area.x, area.y, area.w, area.h);
    let mut keys = Vec::new();
    for slice in slices {
        let name: Arc<str> = slice.name.as_str().into();
        let data: Arc<str> = slice.data.as_deref().unwrap_or("").into();
        keys.extend(slice.keys.iter().map(|key| Slice {
            name: Arc::clone(&name),
            frame: key.frame.0 as usize,
            bounds: rect(key.bounds),
            center: key.center.map(rect),
            pivot: key.pivot.map(|point| vec2(point.x, point.y)),
            data: Arc::clone(&data),
        }));
    }
    keys
}
