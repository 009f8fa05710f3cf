//! From a document to a sheet: its frames on pages, and its tags as sequences.

use std::sync::Arc;

use super::document::Document;
use super::paint::Painter;
use super::plan::plan;
use super::{choice, read};
use crate::aseprite::tags::{self, Tag};
use crate::texture::frames::FramePacker;
use crate::{AsepriteSheet, Cause, Load};

pub(crate) async fn load(load: &Load, bytes: &[u8]) -> Result<AsepriteSheet, Cause> {
    let (options, limits) = (load.key.aseprite.clone().unwrap_or_default(), load.limits());
    let document = read::read(bytes, limits)?;
    let tags = playable_tags(&document, load);
    // Making the sequences checks this too, but by then a reload has replaced the textures.
    let steps = tags.iter().map(Tag::step_count);
    tags::check_steps(steps.fold(0, u64::saturating_add), limits)?;
    let drawn = choice::drawn(&document.details.layers, &options)?;
    let plan = plan(&document, &drawn, 0..document.frames.len(), limits)?;

    let mut packer = FramePacker::new(load, document.size, options.untrimmed);
    let mut painter = Painter::new(&document, plan.uses, limits);
    for (frame, &picture) in plan.frames.iter().enumerate() {
        match &plan.pictures[picture] {
            new if new.frame == frame => packer.add(&painter.paint(new)?, new.area.pos)?,
            known => packer.repeat(known.frame)?,
        }
    }
    let sheet = packer.finish().await?;

    let seconds = (document.frames.iter()).map(|frame| f32::from(frame.milliseconds) / 1000.0);
    let timed: Vec<_> = sheet.frames().iter().zip(seconds).collect();
    let sequences = tags::sequences(&tags, &timed, limits, |message| load.warn(message))?;
    document
        .warnings
        .iter()
        .for_each(|message| load.warn(message));
    let mut sheet = AsepriteSheet::packed(sheet, sequences);
    sheet.slices = document.slices;
    sheet.file.details = Some(Arc::new(document.details));
    Ok(sheet)
}

/// Aseprite opens a file whose tags reach past its last frame, so that is no error here.
fn playable_tags(document: &Document<'_>, load: &Load) -> Vec<Tag> {
    let last = document.frames.len() - 1;
    let tags = document.details.tags.iter().filter_map(|tag| {
        let (name, (from, to)) = (&tag.name, tag.frames.clone().into_inner());
        let is_playable = from <= to.min(last);
        if !is_playable || to > last {
            let fate = if is_playable { "cut short" } else { "left out" };
            load.warn(format!(
                "the tag {name:?} is {fate}: it runs from frame {from} to {to}, and the last is {last}"
            ));
        }
        is_playable.then(|| Tag {
            name: name.clone(),
            from,
            to: to.min(last),
            reverse: tag.reverse,
            ping_pong: tag.ping_pong,
            repeat: tag.repeat,
        })
    });
    tags.collect()
}
