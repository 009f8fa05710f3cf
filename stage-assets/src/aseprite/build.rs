//! From the export to regions and sequences.

use std::sync::Arc;

use stage_core::glam::{UVec2, uvec2, vec2};
use stage_core::{Rect, Region, ResourceError, Sequence, SequenceError, Sequences, Sheet};

use super::json::{self, Area, Frame, Tag};
use super::{AsepriteSheet, Slice};
use crate::limits::check;
use crate::path::root;
use crate::{Cause, Limits, Load};

/// What Aseprite gives a new frame.
const DEFAULT_MILLISECONDS: u32 = 100;

pub(crate) async fn load(load: Load) -> Result<AsepriteSheet, Cause> {
    let export = load.text().await.and_then(|text| json::parse(&text));
    let export = export.map_err(|cause| explain(load.path(), cause))?;
    let image = image(&load, export.meta.image.as_deref()).await?;
    let frames = export.frames.iter().enumerate();
    let regions = frames.map(|(index, frame)| region(index, frame, &image));
    let sheet = Sheet::new(regions.collect::<Result<Vec<_>, _>>()?)?;

    let durations = export.frames.iter().map(|frame| {
        let milliseconds = frame.duration.map_or(DEFAULT_MILLISECONDS, |whole| whole.0);
        milliseconds as f32 / 1000.0
    });
    let timed: Vec<_> = sheet.frames().iter().zip(durations).collect();
    let tags = export.meta.frame_tags.unwrap_or_default();
    Ok(AsepriteSheet {
        sequences: sequences(&tags, &timed, load.limits())?,
        slices: slices(&export.meta.slices.unwrap_or_default()),
        sheet,
    })
}

fn explain(path: &str, cause: Cause) -> Cause {
    let path = path.to_lowercase();
    let is_project = path.ends_with(".ase") || path.ends_with(".aseprite");
    match cause {
        Cause::Invalid(_) | Cause::Syntax { .. } if is_project => Cause::Invalid(
            "this is Aseprite's own file; load the JSON from its Export Sprite Sheet".into(),
        ),
        cause => cause,
    }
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

fn sequences(tags: &[Tag], frames: &[(&Region, f32)], limits: &Limits) -> Result<Sequences, Cause> {
    let mut named = Vec::new();
    let mut steps = 0_u64;
    let mut spend = |count: u64| {
        steps = steps.saturating_add(count);
        let found = || format!("{steps} frames in its tags");
        check(steps, "cells", limits.cells, found)?;
        check(steps, "tag_frames", limits.tag_frames, found)
    };
    for tag in tags {
        named.push((tag.name.as_str(), sequence(tag, frames, &mut spend)?));
    }
    named.push((
        AsepriteSheet::ALL_FRAMES,
        Sequence::timed(frames.iter().copied()),
    ));
    Sequences::new(named).map_err(|error| {
        Cause::Invalid(match error {
            SequenceError::Duplicate(name) => format!("the tag name {name:?} is taken; rename it"),
            error => error.to_string(),
        })
    })
}

fn sequence(
    tag: &Tag,
    all: &[(&Region, f32)],
    spend: &mut impl FnMut(u64) -> Result<(), Cause>,
) -> Result<Sequence, Cause> {
    let (name, from, to) = (&tag.name, tag.from.0 as usize, tag.to.0 as usize);
    let frames = all.get(from..=to).filter(|frames| !frames.is_empty());
    let frames = frames.ok_or_else(|| {
        let last = all.len() - 1;
        Cause::Invalid(format!(
            "the tag {name:?} runs from frame {from} to {to}, but the frames are 0 to {last}"
        ))
    })?;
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
    // Aseprite counts each way of a ping-pong as one repeat, and 0 as for ever.
    let passes = tag.repeat.map_or(0, |whole| whole.0);
    let (last, ping_pong) = (frames.len() as u64 - 1, ping_pong && frames.len() > 1);
    if ping_pong && passes % 2 == 1 {
        // A ping-pong always comes home, so one that ends at the far side is spelt out.
        let steps = u64::from(passes) * last + 1;
        spend(steps)?;
        let start = if reverse { 0 } else { last };
        let frame = |step: u64| frames[((step + start) % (2 * last)).abs_diff(last) as usize];
        return Ok(Sequence::timed((0..steps).map(frame)).once());
    }
    spend(last + 1)?;
    let mut sequence = Sequence::timed(frames.iter().copied());
    if reverse {
        sequence = sequence.reverse();
    }
    if ping_pong {
        sequence = sequence.ping_pong();
    }
    Ok(match passes {
        0 => sequence,
        _ if ping_pong => sequence.repeat(passes / 2),
        _ => sequence.repeat(passes),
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
