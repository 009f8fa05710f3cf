//! The slices of a JSON export, with keys that count its frames.

use std::sync::Arc;

use stage_core::Rect;
use stage_core::glam::{Vec2, vec2};

use super::Slice;
use super::json::{self, SliceKey};
use super::numbering::Numbering;
use crate::limits::check;
use crate::packed::json::{Area, Number};
use crate::packed::picture::Placed;
use crate::{Cause, Limits};

pub(super) fn slices(
    slices: &[json::Slice],
    numbering: Option<&Numbering>,
    placed: &[Placed],
    limits: &Limits,
) -> Result<Vec<Slice>, Cause> {
    if numbering.is_some() {
        let keys = (slices.len() as u64).saturating_mul(placed.len() as u64);
        let found = || format!("{keys} frames in its slices");
        check(keys, "tag_frames", limits.tag_frames, found)?;
    }
    let mut all = Vec::new();
    for slice in slices {
        let name: Arc<str> = slice.name.as_str().into();
        let data: Arc<str> = slice.data.as_deref().unwrap_or("").into();
        let mut add = |frame: usize, key: Option<&SliceKey>, corner: Vec2| {
            all.push(Slice {
                name: Arc::clone(&name),
                frame,
                bounds: key.map_or(Rect::default(), |key| rect(key.bounds, corner)),
                center: key.and_then(|key| Some(rect(key.center?, Vec2::ZERO))),
                pivot: key.and_then(|key| key.pivot).map(|at| vec2(at.x.0, at.y.0)),
                data: Arc::clone(&data),
            });
        };
        let Some(numbering) = numbering else {
            for key in &slice.keys {
                add(key.frame.0 as usize, Some(key), Vec2::ZERO);
            }
            continue;
        };
        let keys = slice.keys.iter().enumerate();
        let mut starts: Vec<_> = keys.map(|(at, key)| (key.frame.0 as usize, at)).collect();
        starts.sort_unstable();
        let mut before = None;
        for (frame, (spot, placed)) in numbering.spots.iter().zip(placed).enumerate() {
            let begun = spot.map(|spot| starts.partition_point(|start| start.0 <= spot.0));
            let key = begun.and_then(|begun| Some(starts[begun.checked_sub(1)?].1));
            let now = key.map(|key| (key, placed.cell));
            if std::mem::replace(&mut before, now) != now {
                add(
                    frame,
                    key.map(|key| &slice.keys[key]),
                    placed.cell.as_vec2(),
                );
            }
        }
    }
    Ok(all)
}

fn rect(area: Area<Number>, corner: Vec2) -> Rect {
    Rect::new(area.x.0 - corner.x, area.y.0 - corner.y, area.w.0, area.h.0)
}
