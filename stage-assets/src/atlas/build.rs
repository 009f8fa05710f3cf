//! From an atlas's files to regions and sequences.

use std::collections::HashMap;
use std::sync::Arc;

use stage_core::glam::{UVec2, vec2};
use stage_core::{Region, ResourceError, Sequence, Sequences, Sheet};

use super::files::{self, Files};
use super::json::Page;
use super::{Atlas, AtlasEntry, Version, names, runs};
use crate::limits::check;
use crate::packed::cutting::{Cutting, Wanted};
use crate::packed::json::Frame;
use crate::packed::picture::{CLIPPED, Picture, Placed};
use crate::{Cause, Load};

pub(crate) async fn load(load: Load) -> Result<Atlas, Cause> {
    let Files {
        pages, animations, ..
    } = files::read(&load).await?;
    let frames: Vec<_> = pages.iter().flat_map(|(_, page)| &page.frames).collect();
    if frames.is_empty() {
        return Err(ResourceError::EmptySheet.into());
    }
    let name = |at: usize| frames[at].name().map_or(at.to_string(), Into::into);
    let names: Vec<_> = (0..frames.len()).map(name).collect();
    let by_name = by_name(&load, &names);
    let runs = runs::runs(&load, &names, &by_name, &animations);
    let steps: u64 = runs.values().map(|run| run.len() as u64).sum();
    let found = || format!("{steps} frames in its sequences");
    check(steps, "tag_frames", load.limits().tag_frames, found)?;

    // A name keeps frames that share their texels apart, and the packing out of state hashes.
    let regions = regions(&load, &pages, &frames)
        .await?
        .into_iter()
        .zip(&names);
    let sheet = Sheet::new(regions.map(|(region, name)| region.named(name)))?;
    let timed = |&index: &usize| (sheet.frame(index), frames[index].seconds());
    let (all, named): (Vec<_>, Vec<_>) = runs.iter().partition(|run| run.0 == Atlas::ALL_FRAMES);
    let sequences = named.into_iter().chain(all).map(|(name, run)| {
        let numbers = run.iter().map(|&index| Some(index as u32));
        (
            name,
            Sequence::timed(run.iter().map(timed)).numbered(numbers),
        )
    });
    let sequences = Sequences::new(sequences).map_err(|error| Cause::Invalid(error.to_string()))?;
    let entries = names.into_iter().zip(&frames).zip(sheet.frames());
    let entries = entries.map(|((name, frame), region)| entry(name, frame, region));
    Ok(Atlas(Arc::new(Version {
        successor: Default::default(),
        entries: entries.collect(),
        scale: pages[0].1.scale.map_or(1.0, |scale| scale.0),
        sheet,
        by_name,
        runs,
        sequences,
    })))
}

/// A name that is written in full wins over one that lost its extension.
fn by_name(load: &Load, frames: &[String]) -> HashMap<String, usize> {
    let (mut by_name, mut repeated) = (HashMap::new(), None);
    for (index, name) in frames.iter().enumerate() {
        if *by_name.entry(names::key(name)).or_insert(index) != index {
            repeated = repeated.or(Some(name));
        }
    }
    if let Some(name) = repeated {
        load.warn(format_args!(
            "two frames are named {name:?}, and the name finds the first"
        ));
    }
    for (index, name) in frames.iter().enumerate() {
        let short = names::key(names::without_extension(name));
        by_name.entry(short).or_insert(index);
    }
    by_name
}

async fn regions(
    load: &Load,
    pages: &[(String, Page)],
    frames: &[&Frame],
) -> Result<Vec<Region>, Cause> {
    // An image is opened once, however many pages name it.
    let (mut images, mut known, mut first) = (Vec::new(), HashMap::new(), 0);
    for (json, page) in pages.iter().filter(|(_, page)| !page.frames.is_empty()) {
        let wanted = Wanted {
            json,
            named: page.image.as_deref(),
            suffix: load.part().unwrap_or_default(),
            may_guess: !page.has_siblings,
        };
        let path = wanted.path().unwrap_or_else(|| json.clone());
        let image = *known.entry(path).or_insert_with(|| {
            images.push((wanted, page.size, Vec::new()));
            images.len() - 1
        });
        images[image].2.extend(first..first + page.frames.len());
        first += page.frames.len();
    }

    let pictures: Vec<_> = frames.iter().map(|frame| picture(frame)).collect();
    let label = |index: usize| frames[index].label(index);
    if let Some(index) = pictures.iter().position(|picture| picture.is_clipped) {
        load.warn(format_args!("{} {CLIPPED}", label(index)));
    }
    if frames.iter().any(|frame| frame.triangles.is_some()) {
        load.warn(
            "its frames are drawn as rectangles, which may take in parts of their neighbours; \
             set the packer's Trim mode to Trim, and not to Polygon",
        );
    }
    let mut cuttings = Vec::new();
    for (wanted, size, own) in &images {
        let pictures = own.iter().map(|&index| pictures[index].clone()).collect();
        let cutting = Cutting::new(load, wanted, pictures, &|at| label(own[at])).await?;
        let (name, UVec2 { x, y }) = &cutting.image;
        if let Some((w, h)) = size.map(|size| (size.w.0, size.h.0))
            && (w - *x as f32).abs().max((h - *y as f32).abs()) >= 1.0
        {
            load.warn(format_args!(
                "it was written for a {w}x{h} image, but {name} is {x}x{y}"
            ));
        }
        cuttings.push(cutting);
    }
    let mut regions = vec![None; frames.len()];
    for (cutting, (.., own)) in cuttings.into_iter().zip(&images) {
        for (&index, region) in own.iter().zip(cutting.regions(load).await?) {
            regions[index] = Some(region);
        }
    }
    Ok(regions.into_iter().flatten().collect())
}

fn picture(frame: &Frame) -> Picture {
    let placed = Placed::of(frame);
    // Pixi and Phaser then pay no heed to the original's size.
    match frame.trimmed.as_ref().is_some_and(|flag| !flag.is_true()) {
        true => placed.untrimmed().picture(),
        false => placed.picture(),
    }
}

fn entry(name: String, frame: &Frame, region: &Region) -> AtlasEntry {
    let size = region.size();
    let sides = frame
        .borders
        .map(|own| [own.left.0, own.top.0, own.right.0, own.bottom.0]);
    let around_middle = frame.scale9_borders.map(|middle| {
        let near = vec2(middle.x.0, middle.y.0);
        let far = size - near - vec2(middle.w.0, middle.h.0);
        [near.x, near.y, far.x, far.y]
    });
    AtlasEntry {
        name,
        region: region.clone(),
        pivot: (frame.pivot.or(frame.anchor)).map(|share| vec2(share.x.0, share.y.0) * size),
        borders: (sides.or(around_middle)).map(|all| all.map(|border| border.round() as u32)),
    }
}
