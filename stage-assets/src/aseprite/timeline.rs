//! Puts the sprite's own frames together again from an export that split or skipped them.

use stage_core::glam::UVec2;

use super::numbering::Numbering;
use super::tags::Tag;
use crate::limits::check;
use crate::packed::picture::{Picture, Placed};
use crate::{Cause, Limits};

/// The whole sprite's frames and then those of each part, with tags that count them.
pub(super) struct Timeline {
    pub(super) tags: Vec<Tag>,
    pub(super) steps: Vec<Step>,
    /// What no single exported frame shows. They are numbered on from those.
    pub(super) pictures: Vec<Picture>,
    /// The first frame of the sprite that the export lacks, and so gives no duration for.
    pub(super) first_missing: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) picture: usize,
    /// The exported frame that gives its duration.
    pub(super) timed_by: usize,
    /// The exported frame that gives its slices.
    pub(super) frame: Option<u32>,
}

/// For each of so many frames, whether one of the tags has it.
pub(super) fn covered<'a>(tags: impl Iterator<Item = &'a Tag>, frames: usize) -> Vec<bool> {
    let mut ends = vec![0; frames];
    for tag in tags {
        if let Some(end) = ends.get_mut(tag.from) {
            *end = tag.to.saturating_add(1).max(*end);
        }
    }
    let mut reach = 0;
    let is_covered = |(frame, end): (usize, usize)| {
        reach = end.max(reach);
        frame < reach
    };
    ends.into_iter().enumerate().map(is_covered).collect()
}

pub(super) fn rebuild(
    numbering: &Numbering,
    placed: &[Placed],
    tags: &[Tag],
    limits: &Limits,
) -> Result<Timeline, Cause> {
    let parts = numbering.parts.len();
    let rows = if parts > 1 { parts + 1 } else { 1 };
    let length = tags
        .iter()
        .map(|tag| tag.to.saturating_add(1))
        .max()
        .unwrap_or(0);
    check_size(length, tags, &numbering.parts, limits)?;

    let mut exported = vec![Vec::new(); length];
    for (frame, spot) in numbering.spots.iter().enumerate() {
        if let Some((number, part)) = *spot
            && let Some(frames) = exported.get_mut(number)
        {
            frames.push((frame, part));
        }
    }
    let tags = exported_tags(tags, &numbering.exported_tags, &exported);
    let tagged = covered(tags.iter(), length);

    let cell_size = placed.first().map_or(UVec2::ONE, |frame| frame.size);
    let far_corner = |frame: &Placed| frame.size.saturating_add_signed(frame.cell);
    let size = placed.iter().map(far_corner).fold(UVec2::ONE, UVec2::max);
    let mut pictures = vec![Picture::new(&[], size), Picture::new(&[], cell_size)];
    let blank = |picture: usize, timed_by| Step {
        picture: placed.len() + picture,
        timed_by,
        frame: None,
    };
    let mut steps = vec![blank(0, 0); rows * length];
    let (mut timed_by, mut first_missing) = (0, None);
    for (number, frames) in exported.iter().enumerate() {
        // A frame that was left out took its duration with it, and borrows the last one's.
        timed_by = frames.first().map_or(timed_by, |first| first.0);
        let is_expected = tagged[number] || numbering.exported_tags.is_empty();
        if frames.is_empty() && is_expected {
            first_missing = first_missing.or(Some(number));
        }
        for row in 0..rows {
            steps[row * length + number] = blank(row.min(1), timed_by);
        }
        let mut layers = Vec::new();
        for &(frame, part) in frames {
            let step = &mut steps[(part + 1).min(rows - 1) * length + number];
            // Split Tags exports a frame once for each tag that has it.
            if step.frame.is_none() {
                (step.picture, step.frame) = (frame, Some(frame as u32));
                layers.push((placed[frame], placed[frame].cell));
            }
        }
        if parts > 1 && tagged[number] && !layers.is_empty() {
            steps[number].picture = placed.len() + pictures.len();
            steps[number].frame = Some(timed_by as u32);
            pictures.push(Picture::new(&layers, size));
        }
    }
    if first_missing.is_none() && parts == 1 {
        // Nothing shows the blanks, which would cost a texture.
        steps
            .iter_mut()
            .filter(|step| step.frame.is_none())
            .for_each(|step| step.picture = 0);
        pictures.clear();
    }
    Ok(Timeline {
        tags: with_parts(tags, &numbering.parts[..rows - 1], length),
        steps,
        pictures,
        first_missing,
    })
}

fn check_size(length: usize, tags: &[Tag], parts: &[String], limits: &Limits) -> Result<(), Cause> {
    let times = |a: usize, b: usize| (a as u64).saturating_mul(b as u64);
    let steps = times(length.max(tags.len()), parts.len() + 1);
    let found = || format!("{steps} frames in its tags");
    check(steps, "tag_frames", limits.tag_frames, found)?;
    let of_tags = times(tags.iter().map(|tag| tag.name.len()).sum(), parts.len());
    let bytes = of_tags.saturating_add(times(parts.iter().map(String::len).sum(), tags.len()));
    let found = || format!("{bytes} bytes in the names of its sequences");
    check(bytes, "text_bytes", limits.text_bytes, found)
}

/// An export of some tags lists them all. Another counts only if each of its frames is there.
fn exported_tags(tags: &[Tag], named: &[bool], exported: &[Vec<(usize, usize)>]) -> Vec<Tag> {
    let mut missing_before = vec![0];
    for (number, frames) in exported.iter().enumerate() {
        missing_before.push(missing_before[number] + usize::from(frames.is_empty()));
    }
    let is_whole = |tag: &Tag| missing_before.get(tag.from) == missing_before.get(tag.to + 1);
    let is_kept = |(index, tag): &(usize, &Tag)| named.get(*index) != Some(&false) || is_whole(tag);
    let kept = tags.iter().enumerate().filter(is_kept);
    kept.map(|(_, tag)| tag.clone()).collect()
}

/// The tags, and then each again for each part, as in `run (body)`.
fn with_parts(tags: Vec<Tag>, parts: &[String], length: usize) -> Vec<Tag> {
    let names = super::names::TagNames::new(&tags);
    let mut all = tags.clone();
    for (index, tag) in tags.iter().enumerate() {
        if names.find(&tag.name) == Some(index) {
            all.extend(parts.iter().zip(1..).map(|(part, row)| Tag {
                name: format!("{} ({part})", tag.name),
                from: tag.from.saturating_add(row * length),
                to: tag.to + row * length,
                ..*tag
            }));
        }
    }
    all
}
