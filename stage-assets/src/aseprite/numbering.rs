//! Works out which frame of the sprite each exported frame shows.
//!
//! Tags and slices count the sprite's frames, and many settings of the export leave frames out or
//! write them several times. The file does not list its settings, so the names of frames must tell.

use std::collections::{HashMap, HashSet};

use stage_core::glam::IVec2;

use super::json::{Export, Meta};
use super::names::{Name, TagNames};
use super::tags::Tag;
use super::{full_export, sprites};
use crate::packed::picture::Placed;
use crate::{Cause, Load};

pub(super) struct Numbering {
    /// For each exported frame, the sprite's frame and the part of it. `None` if it is unknown.
    pub(super) spots: Vec<Option<(usize, usize)>>,
    /// The name of each layer or cell that the sprite was split into; one if it was not.
    pub(super) parts: Vec<String>,
    /// For each tag, whether it was exported by name. Empty if none was.
    pub(super) exported_tags: Vec<bool>,
    /// The tags count exported frames already, and only slices count the sprite's.
    pub(super) tags_are_adjusted: bool,
    /// With several sprites, the exported frame that each tag counts from.
    pub(super) tag_offsets: Vec<usize>,
}

/// `None` if the export has the sprite's frames in order, or nothing says otherwise.
pub(super) fn work_out(
    export: &Export,
    placed: &[Placed],
    tags: &[Tag],
    load: &Load,
) -> Result<Option<Numbering>, Cause> {
    let is_grid = placed.iter().any(|frame| frame.cell != IVec2::ZERO);
    let slices = export.meta.slices.iter().flatten();
    let mut keys = slices.flat_map(|slice| &slice.keys);
    if tags.is_empty() && !keys.any(|key| key.frame.0 > 0 || is_grid) {
        return Ok(None);
    }
    let texts = export.frames.iter().map(|frame| frame.name().unwrap_or(""));
    let texts: Vec<_> = texts.collect();
    let tags = TagNames::new(tags);
    let standard = standard_names(&texts, &tags);
    // Where a plain export fits too, it is the likelier, and a game may rely on how it plays.
    if !is_grid && full_export::explains(&export.frames, &texts, tags.tags, load.limits()) {
        match standard
            .as_ref()
            .and_then(|names| late_start(names, texts[0]))
        {
            None => return Ok(None),
            // `{frame1}` gives 1, and a title that ends in a digit can run into either count.
            Some(start) if start % 10 <= 1 => {
                load.warn(format_args!(
                "its frames are numbered from {start}, and are taken to be all of the sprite's; \
                 if Ignore Empty left out the first, its tags and slices are wrong, so untick that"
            ));
                return Ok(None);
            }
            Some(_) => {}
        }
    }
    let app = export.meta.app.as_ref().map_or("", |app| &app.0);
    let first = texts.first().unwrap_or(&"");
    // Other tools write this format too, and their tags count what they export.
    let is_aseprite = app.contains("aseprite")
        || app.to_ascii_lowercase().contains("libresprite")
        || first.ends_with(".aseprite")
        || first.ends_with(".ase");
    let names = match standard.filter(|_| is_aseprite) {
        Some(names) if is_grid || names.iter().any(|name| name.layer.is_some()) => Some(names),
        _ if is_grid && tags.tags.is_empty() => None,
        None if is_grid => return Err(unclear("Split Grid")),
        Some(names) if names.iter().all(|name| name.tag.is_none()) => Some(names),
        Some(names) => Some(names).filter(|_| !tags_match_names(&texts, &tags)),
        None if is_aseprite => match sprites::work_out(&texts, &tags) {
            None if sprites::tags_fit_the_first(&texts, &tags, load) => None,
            None => custom_names(&texts, &tags)?,
            several => return Ok(several),
        },
        None => None,
    };
    match names {
        Some(names) => number(&names, placed, &tags, &export.meta),
        None => {
            if tags.tags.is_empty() && texts.iter().any(|text| text.contains(" #")) {
                load.warn(
            "it seems to have been exported by tag, and lists no tags, so its slices may be \
             on the wrong frames; tick Tags"
        );
            }
            Ok(None)
        }
    }
}

/// The number of the first of several frames whose names are the default ones, unless it is 0.
fn late_start(names: &[Name<'_>], first_text: &str) -> Option<usize> {
    let [first, _, ..] = names else { return None };
    let start = first
        .number
        .filter(|&start| start > 0 && first.tag.is_none() && first.layer.is_none())?;
    let (body, extension) = first_text.rsplit_once('.')?;
    let is_default =
        matches!(extension, "aseprite" | "ase") && body.ends_with(&format!(" {start}"));
    is_default.then_some(start)
}

fn unclear(settings: &str) -> Cause {
    Cause::Invalid(format!(
        "it was exported with {settings}, and the names of its frames do not say which of them \
         its tags and slices mean; leave Item Filename at its default, or untick Tags and Slices"
    ))
}

/// The last frame of the sprite that a tag has.
fn last_tagged(tags: &TagNames<'_>) -> Option<usize> {
    tags.tags.iter().map(|tag| tag.to).max()
}

fn standard_names<'n>(texts: &[&'n str], tags: &TagNames<'_>) -> Option<Vec<Name<'n>>> {
    let (title, first) = tags.standard(texts.first()?)?;
    let mut names = Vec::new();
    for text in texts {
        let (own_title, name) = tags.standard(text)?;
        if own_title != title || name.tag.is_some() != first.tag.is_some() {
            return None;
        }
        names.push(name);
    }
    Some(names)
}

/// Whether frames are named after tags, and each lies where its tag says.
fn tags_match_names(texts: &[&str], tags: &TagNames<'_>) -> bool {
    if last_tagged(tags).is_none_or(|last| last >= texts.len()) {
        return false;
    }
    let tagged = super::timeline::covered(tags.tags.iter(), texts.len());
    texts.iter().enumerate().all(|(index, text)| {
        let named = tags.within(text);
        let holds = |&tag: &usize| {
            let Tag { from, to, .. } = tags.tags[tag];
            (from..=to).contains(&index) || tags.is_repeated(tag)
        };
        match tagged[index] {
            true => named.iter().any(holds),
            false => named.is_empty(),
        }
    })
}

/// Names in a format of the artist's own, put as the default format would have them.
fn custom_names<'n>(texts: &[&str], tags: &TagNames<'_>) -> Result<Option<Vec<Name<'n>>>, Cause> {
    let Some(last) = last_tagged(tags).filter(|_| !tags_match_names(texts, tags)) else {
        return Ok(None);
    };
    let read: Vec<_> = texts.iter().map(|text| tags.custom(text)).collect();
    let named: Vec<_> = read.iter().map(|name| name.tag).collect();
    let any_named = named.iter().any(Option::is_some);
    let several = || unclear("Split Layers, Split Tags, Ignore Empty or several sprites");
    let numbers: Option<Vec<_>> = read.iter().map(|name| name.number).collect();
    let Some(numbers) = numbers.filter(|numbers| !numbers.is_empty()) else {
        return if any_named { Err(several()) } else { Ok(None) };
    };
    let (lowest, highest) = (numbers.iter()).fold((usize::MAX, 0), |(low, high), &number| {
        (low.min(number), high.max(number))
    });
    let counted_from = |base: usize, by_tag: bool| {
        let names = numbers.iter().zip(&named).map(|(number, &tag)| Name {
            layer: None,
            tag: tag.filter(|_| by_tag),
            number: Some(number - base),
        });
        Ok(Some(names.collect()))
    };
    let rises = numbers.is_sorted_by(|a, b| a < b);
    let has_gaps = highest - lowest >= numbers.len();
    let one_tag = named[0].is_some() && named.iter().all(|tag| *tag == named[0]);
    // `{tagframe}` starts again with each tag. A count that holds every tag and then starts again is
    // that of a second layer or sprite.
    let is_by_tag = tags
        .tags
        .iter()
        .all(|tag| numbers.get(tag.from) == Some(&lowest))
        && (last > highest || last + 1 == numbers.len());
    // `{frame1}` counts from 1.
    match () {
        _ if rises && !has_gaps && last < numbers.len() => Ok(None),
        _ if rises && lowest == 0 && (last <= highest || !one_tag) => counted_from(0, false),
        _ if rises && last == highest => counted_from(0, false),
        _ if rises && lowest > 0 && last + 1 == highest => counted_from(1, false),
        _ if any_named && lowest <= 1 && (one_tag || !rises) => counted_from(lowest, true),
        _ if rises && has_gaps => Err(unclear("Ignore Empty")),
        _ if any_named || !(rises || is_by_tag) => Err(several()),
        _ => Ok(None),
    }
}

fn number(
    names: &[Name<'_>],
    placed: &[Placed],
    tags: &TagNames<'_>,
    meta: &Meta,
) -> Result<Option<Numbering>, Cause> {
    let by_tag = names.iter().any(|name| name.tag.is_some());
    let is_grid = placed.iter().any(|frame| frame.cell != IVec2::ZERO);
    let mut numbering = Numbering {
        spots: Vec::new(),
        parts: Vec::new(),
        exported_tags: vec![false; if by_tag { tags.tags.len() } else { 0 }],
        tags_are_adjusted: false,
        tag_offsets: Vec::new(),
    };
    let (mut parts, mut cells, mut seen) = (HashMap::new(), HashMap::new(), HashSet::new());
    for (name, frame) in names.iter().zip(placed) {
        let next = cells.len();
        let cell = *cells.entry(frame.cell).or_insert(next);
        let part = *parts.entry((name.layer, cell)).or_insert_with(|| {
            numbering.parts.push(match (name.layer, is_grid) {
                (Some(layer), true) => format!("{layer} {cell}"),
                (Some(layer), false) => layer.into(),
                (None, _) => cell.to_string(),
            });
            numbering.parts.len() - 1
        });
        let (from, to) = name.tag.map_or((0, usize::MAX), |tag| {
            (tags.tags[tag].from, tags.tags[tag].to)
        });
        let number = from.saturating_add(name.number.unwrap_or(0));
        let is_known = name.tag.is_some() == by_tag;
        let is_new = seen.insert((name.tag, number, part));
        if let Some(tag) = name.tag {
            numbering.exported_tags[tag] = true;
        }
        let fits = is_new && number <= to;
        if is_known && !fits && !name.tag.is_some_and(|tag| tags.is_repeated(tag)) {
            return Err(match name.layer {
                Some(layer) if !is_new => Cause::Invalid(format!(
                    "it was exported with Split Layers, and two layers are named {layer:?}; rename one"
                )),
                _ => unclear("Split Layers, Split Tags or several sprites"),
            });
        }
        numbering
            .spots
            .push((is_known && fits).then_some((number, part)));
    }
    if by_tag || numbering.parts.len() > 1 {
        return Ok(Some(numbering));
    }

    let spots = &numbering.spots;
    let in_order = (spots.iter().zip(0..)).all(|(spot, number)| *spot == Some((number, 0)));
    if in_order {
        return Ok(None);
    }
    let tagged = last_tagged(tags).map_or(0, |last| last.saturating_add(1));
    let version = meta.version.as_ref().map_or("", |version| &version.0);
    let rises = spots.is_sorted();
    numbering.tags_are_adjusted = rises
        && match adjusts_tags(version) {
            Some(adjusts) => adjusts && tagged <= spots.len() && names[0].layer.is_none(),
            None => tagged == spots.len(),
        };
    Ok(Some(numbering))
}

/// From late 2019 to early 2022, Aseprite moved tags past the frames that Ignore Empty left out.
/// `None` for a build from source, which does not say how old it is.
fn adjusts_tags(version: &str) -> Option<bool> {
    let number = |text: &str| {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        text[..digits].parse::<u16>().unwrap_or(0)
    };
    match (
        version.strip_prefix("1.2."),
        version.strip_prefix("1.3-beta"),
    ) {
        (Some(patch), _) => Some((14..=34).contains(&number(patch))),
        (_, Some(beta)) => Some(number(beta) <= 14),
        _ => (!version.ends_with("-dev")).then_some(false),
    }
}
