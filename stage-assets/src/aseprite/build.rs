//! From the export to regions and sequences.

use stage_core::{ResourceError, Sheet};

use super::AsepriteSheet;
use super::json::{self, Export};
use super::numbering::{self, Numbering};
use super::slice_keys::slices;
use super::tags::{Tag, sequences, sequences_over, steps};
use super::timeline::{self, Timeline};
use crate::packed::cutting::{Cutting, Wanted};
use crate::packed::picture::{CLIPPED, Placed};
use crate::path::file_name;
use crate::{Cause, Load};

pub(crate) async fn load(load: &Load, text: &str) -> Result<AsepriteSheet, Cause> {
    let export = json::parse(text)?;
    let (Export { frames, meta }, limits) = (&export, load.limits());
    if frames.is_empty() {
        return Err(ResourceError::EmptySheet.into());
    }
    let tags = meta.frame_tags.iter().flatten().map(tag);
    let mut tags = tags.collect::<Result<Vec<_>, _>>()?;
    let placed: Vec<_> = frames.iter().map(Placed::of).collect();
    let numbering = numbering::work_out(&export, &placed, &tags, load)?;
    let keys = meta.slices.as_deref().unwrap_or_default();
    let slices = slices(keys, numbering.as_ref(), &placed, limits)?;
    let offsets = numbering.as_ref().map_or(&[][..], |own| &own.tag_offsets);
    for (tag, offset) in tags.iter_mut().zip(offsets) {
        (tag.from, tag.to) = (tag.from + offset, tag.to + offset);
    }
    if !offsets.is_empty() && !keys.is_empty() {
        load.warn("it seems to hold several sprites, and each is given the slices of them all");
    }
    let numbering = numbering.filter(|numbering| !numbering.tags_are_adjusted && !tags.is_empty());
    check_tags(&tags, numbering.as_ref(), frames.len())?;

    let mut pictures: Vec<_> = placed.iter().map(|frame| frame.picture()).collect();
    if let Some(index) = pictures.iter().position(|picture| picture.is_clipped) {
        load.warn(format_args!("{} {CLIPPED}", frames[index].label(index)));
    }
    let mut rebuilt = None;
    if let Some(numbering) = &numbering {
        let timeline = rebuilt.insert(timeline::rebuild(numbering, &placed, &tags, limits)?);
        warn_of_losses(load, &export, numbering, timeline);
        pictures.append(&mut timeline.pictures);
    }
    let image = Wanted {
        json: file_name(load.path()),
        named: meta.image.as_deref(),
        suffix: "",
        may_guess: true,
    };
    let label = |at: usize| {
        frames
            .get(at)
            .map_or("the sprite".into(), |frame| frame.label(at))
    };
    let cutting = Cutting::new(load, &image, pictures, &label).await?;
    let mut file = super::PackedFile::default();
    let is_redrawn = cutting.is_redrawn();
    let mut regions = cutting.regions(load).await?;
    if is_redrawn {
        file.successor.get_or_insert_default();
        // Names tell these frames from those of another save that lay in the same places.
        for (number, region) in regions.iter_mut().enumerate() {
            *region = region.clone().named(&format!("{}#{number}", image.json));
        }
    }

    let timed = regions
        .iter()
        .zip(frames.iter().map(|frame| frame.seconds()));
    let (timed, warn): (Vec<_>, _) = (timed.collect(), |message| load.warn(message));
    let sequences = match &rebuilt {
        None => sequences(&tags, &timed, limits, warn)?,
        Some(Timeline {
            tags, steps: own, ..
        }) => {
            let own = own.iter();
            let own = own.map(|step| (&regions[step.picture], timed[step.timed_by].1, step.frame));
            sequences_over(tags, &own.collect::<Vec<_>>(), &steps(&timed), limits, warn)?
        }
    };
    regions.truncate(frames.len());
    Ok(AsepriteSheet {
        sheet: Sheet::new(regions)?,
        sequences,
        slices,
        file,
    })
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

/// An export of some of the frames counts them from 0, and does not say where it began.
fn check_tags(tags: &[Tag], numbering: Option<&Numbering>, exported: usize) -> Result<(), Cause> {
    let mut frames = exported;
    if let Some(Numbering {
        spots,
        parts,
        exported_tags,
        ..
    }) = numbering
    {
        frames = spots
            .iter()
            .flatten()
            .fold(0, |most, spot| most.max(spot.0.saturating_add(1)));
        // A gap shows that empty frames were left out, and so the last ones may have been.
        if !exported_tags.is_empty() || exported < frames.saturating_mul(parts.len()) {
            return Ok(());
        }
    }
    let Some(Tag { name, from, to, .. }) = tags.iter().find(|tag| tag.to >= frames) else {
        return Ok(());
    };
    Err(Cause::Invalid(format!(
        "the tag {name:?} runs from frame {from} to {to}, but the frames are 0 to {}; \
         export it with Frames set to All frames, and without Ignore Empty",
        frames.saturating_sub(1)
    )))
}

fn warn_of_losses(load: &Load, export: &Export, numbering: &Numbering, timeline: &Timeline) {
    if let Some(number) = timeline.first_missing {
        load.warn(format_args!(
            "Ignore Empty left out frame {number} of the sprite; \
             such a frame shows nothing, for as long as the one before it"
        ));
    }
    let is_special = |layer: &json::Layer| {
        layer
            .blend_mode
            .as_ref()
            .is_some_and(|mode| mode.0 != "normal")
            || layer.cels.iter().flatten().any(|cel| cel.z_index.is_some())
    };
    if numbering.parts.len() > 1 && export.meta.layers.iter().flatten().any(is_special) {
        load.warn(
            "with Split Layers, tags show the layers without their blend modes and z-indices",
        );
    }
}
