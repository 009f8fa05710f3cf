//! From tags to sequences, whichever kind of file they were read from.

use std::collections::HashSet;

use stage_core::{Region, Sequence, Sequences};

use super::AsepriteSheet;
use crate::limits::check;
use crate::{Cause, Limits};

/// A picture, and how many seconds it shows for.
pub(super) type Timed<'a> = (&'a Region, f32);

/// A picture, its seconds, and its number among the sheet's frames if it is one of them.
pub(super) type Step<'a> = (&'a Region, f32, Option<u32>);

/// A named run of frames.
#[derive(Clone, Debug)]
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) from: usize,
    /// The last frame, which is part of the run.
    pub(super) to: usize,
    pub(super) reverse: bool,
    pub(super) ping_pong: bool,
    /// Aseprite counts each way of a ping-pong as one repeat, and 0 as for ever.
    pub(super) repeat: u32,
}

impl Tag {
    /// A ping-pong always comes home, so one that ends at the far side has every pass spelt out.
    fn is_spelt_out(&self) -> bool {
        self.ping_pong && self.to > self.from && self.repeat % 2 == 1
    }

    /// How many steps its sequence holds. `from` must not be after `to`.
    pub(super) fn step_count(&self) -> u64 {
        let passes = if self.is_spelt_out() { self.repeat } else { 1 };
        (self.to - self.from) as u64 * u64::from(passes) + 1
    }
}

/// Refuses this many steps in all of a sheet's tags if they are too many.
pub(super) fn check_steps(steps: u64, limits: &Limits) -> Result<(), Cause> {
    let found = || format!("{steps} frames in its tags");
    check(steps, "cells", limits.cells, found)?;
    check(steps, "tag_frames", limits.tag_frames, found)
}

/// A sequence for each tag, and then [`AsepriteSheet::ALL_FRAMES`]. Of two with one name the
/// first wins, as it does in Aseprite, and `warn` is told.
pub(super) fn sequences(
    tags: &[Tag],
    frames: &[Timed<'_>],
    limits: &Limits,
    warn: impl FnMut(String),
) -> Result<Sequences, Cause> {
    let frames = steps(frames);
    sequences_over(tags, &frames, &frames, limits, warn)
}

pub(super) fn steps<'a>(frames: &[Timed<'a>]) -> Vec<Step<'a>> {
    let step = |(&(region, seconds), number)| (region, seconds, Some(number));
    frames.iter().zip(0..).map(step).collect()
}

/// As [`sequences`], for tags that count the steps of a `timeline`, and not the sheet's `frames`.
pub(super) fn sequences_over(
    tags: &[Tag],
    timeline: &[Step<'_>],
    frames: &[Step<'_>],
    limits: &Limits,
    mut warn: impl FnMut(String),
) -> Result<Sequences, Cause> {
    let mut steps = 0_u64;
    let mut spend = |count: u64| {
        steps = steps.saturating_add(count);
        check_steps(steps, limits)
    };
    let mut taken = HashSet::from([AsepriteSheet::ALL_FRAMES]);
    let mut named = Vec::new();
    for tag in tags {
        let Tag { name, from, to, .. } = tag;
        if taken.insert(name) {
            named.push((name.as_str(), sequence(tag, timeline, &mut spend)?));
        } else {
            warn(format!(
                "the tag name {name:?} is taken, so the tag on frames {from} to {to} is left out; rename it"
            ));
        }
    }
    let all = of_steps(frames.iter().copied());
    named.push((AsepriteSheet::ALL_FRAMES, all));
    Sequences::new(named).map_err(|error| Cause::Invalid(error.to_string()))
}

fn of_steps<'a>(steps: impl Iterator<Item = Step<'a>> + Clone) -> Sequence {
    Sequence::timed(steps.clone().map(|step| (step.0, step.1))).numbered(steps.map(|step| step.2))
}

fn sequence(
    tag: &Tag,
    all: &[Step<'_>],
    spend: &mut impl FnMut(u64) -> Result<(), Cause>,
) -> Result<Sequence, Cause> {
    let Tag { name, from, to, .. } = tag;
    let frames = all.get(*from..=*to).filter(|frames| !frames.is_empty());
    let frames = frames.ok_or_else(|| {
        let last = all.len().saturating_sub(1);
        Cause::Invalid(format!(
            "the tag {name:?} runs from frame {from} to {to}, but the frames are 0 to {last}"
        ))
    })?;
    let (last, passes) = (frames.len() as u64 - 1, tag.repeat);
    let ping_pong = tag.ping_pong && frames.len() > 1;
    let steps = tag.step_count();
    spend(steps)?;
    if tag.is_spelt_out() {
        let start = if tag.reverse { 0 } else { last };
        let frame = |step: u64| frames[((step + start) % (2 * last)).abs_diff(last) as usize];
        return Ok(of_steps((0..steps).map(frame)).once());
    }

    let mut sequence = of_steps(frames.iter().copied());
    if tag.reverse {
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
