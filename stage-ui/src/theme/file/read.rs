//! From text to a description of what differs from the standard theme.

use stage_assets::Cause;
use stage_assets::ron_text::Cursor;
use stage_core::glam::Vec2;

use super::classes::{self, ClassChanges};
use super::colors::{self, ColorRef};
use super::images::{self, ImageFields};
use super::values::{self, At, LENGTH, Read, fields, named, number, optional, tuple};
use crate::{Cue, CueSound};

const VERSION: u32 = 1;

const CUES: [(&str, Cue); 8] = [
    ("focus", Cue::Focus),
    ("hover", Cue::Hover),
    ("press", Cue::Press),
    ("change", Cue::Change),
    ("back", Cue::Back),
    ("grab", Cue::Grab),
    ("drop", Cue::Drop),
    ("type", Cue::Type),
];

#[derive(Default)]
pub(super) struct Description {
    pub(super) palette: Vec<(&'static str, ColorRef)>,
    pub(super) colors: Vec<(At<String>, ColorRef)>,
    pub(super) text: TextChanges,
    pub(super) tooltip_delay: Option<f32>,
    pub(super) image_defaults: ImageFields,
    pub(super) images: Vec<(At<String>, ImageFields)>,
    pub(super) classes: Vec<(At<String>, ClassChanges)>,
    pub(super) sounds: Vec<(Cue, CueSound)>,
}

#[derive(Default)]
pub(super) struct TextChanges {
    pub(super) font: Option<String>,
    pub(super) size: Option<f32>,
    pub(super) color: Option<ColorRef>,
    pub(super) line_height: Option<f32>,
    pub(super) smooth: Option<bool>,
    pub(super) outline: Option<(f32, Option<ColorRef>)>,
    pub(super) shadow: Option<(Vec2, Option<ColorRef>)>,
}

pub(super) fn read(source: &str) -> Read<Description> {
    const NAMES: [&str; 9] = [
        "version",
        "palette",
        "colors",
        "text",
        "tooltip_delay",
        "image_defaults",
        "images",
        "classes",
        "sounds",
    ];
    let (mut file, mut has_version) = (Description::default(), false);
    let cursor = &mut Cursor::new(source)?;
    fields(cursor, "Theme", &NAMES, &mut |cursor, field| {
        match field {
            "version" => has_version = check_version(cursor.value()?).map(|()| true)?,
            "palette" => file.palette = colors::read_palette(cursor)?,
            "colors" => file.colors = named(cursor, colors::read)?,
            "text" => file.text = read_text(cursor)?,
            "tooltip_delay" => file.tooltip_delay = Some(number(cursor, field, LENGTH)?),
            "image_defaults" => file.image_defaults = images::read(cursor)?,
            "images" => file.images = named(cursor, images::read)?,
            "classes" => file.classes = named(cursor, classes::read)?,
            _ => file.sounds = read_sounds(cursor)?,
        }
        Ok(())
    })?;
    cursor.expect_end()?;
    if !has_version {
        let message = format!("it has no `version`; a theme starts with `(version: {VERSION},`");
        return Err(Cause::Invalid(message));
    }
    Ok(file)
}

fn check_version(version: u32) -> Read {
    match version {
        1..=VERSION => Ok(()),
        _ => Err(Cause::Unsupported(format!(
            "version {version} of the theme format (this build reads version {VERSION})"
        ))),
    }
}

pub(super) fn read_text_size(cursor: &mut Cursor<'_>, field: &str) -> Read<f32> {
    number(cursor, field, 0.01..=65_536.0)
}

fn read_text(cursor: &mut Cursor<'_>) -> Read<TextChanges> {
    const NAMES: [&str; 7] = [
        "font",
        "size",
        "color",
        "line_height",
        "smooth",
        "outline",
        "shadow",
    ];
    let mut text = TextChanges::default();
    fields(cursor, "Text", &NAMES, &mut |cursor, field| {
        match field {
            "font" => text.font = cursor.value()?,
            "size" => text.size = Some(read_text_size(cursor, field)?),
            "color" => text.color = Some(colors::read(cursor)?),
            "line_height" => text.line_height = optional(cursor, |it| read_text_size(it, field))?,
            "smooth" => text.smooth = Some(cursor.value()?),
            "outline" => text.outline = optional(cursor, read_outline)?,
            _ => text.shadow = optional(cursor, read_shadow)?,
        }
        Ok(())
    })?;
    Ok(text)
}

fn read_outline(cursor: &mut Cursor<'_>) -> Read<(f32, Option<ColorRef>)> {
    let (mut width, mut color) = (1.0, None);
    fields(
        cursor,
        "Outline",
        &["width", "color"],
        &mut |cursor, field| {
            match field {
                "width" => width = number(cursor, field, 0.0..=1000.0)?,
                _ => color = Some(colors::read(cursor)?),
            }
            Ok(())
        },
    )?;
    Ok((width, color))
}

fn read_shadow(cursor: &mut Cursor<'_>) -> Read<(Vec2, Option<ColorRef>)> {
    let (mut offset, mut color) = (Vec2::ONE, None);
    fields(
        cursor,
        "Shadow",
        &["offset", "color"],
        &mut |cursor, field| {
            if field == "offset" {
                let distance = |cursor: &mut Cursor<'_>| number(cursor, field, -1000.0..=1000.0);
                offset = Vec2::from_slice(&tuple(cursor, field, &[2], distance)?);
            } else {
                color = Some(colors::read(cursor)?);
            }
            Ok(())
        },
    )?;
    Ok((offset, color))
}

fn read_sounds(cursor: &mut Cursor<'_>) -> Read<Vec<(Cue, CueSound)>> {
    let mut sounds = Vec::new();
    fields(
        cursor,
        "Sounds",
        &CUES.map(|cue| cue.0),
        &mut |cursor, field| {
            let cue = CUES.iter().find(|cue| cue.0 == field).map(|cue| cue.1);
            sounds.extend(cue.zip(optional(cursor, read_sound)?));
            Ok(())
        },
    )?;
    Ok(sounds)
}

/// A path, or a struct with one.
fn read_sound(cursor: &mut Cursor<'_>) -> Read<CueSound> {
    let (start, mut sound) = (cursor.offset(), CueSound::new(""));
    if cursor.is_at_string() {
        sound.path = values::string(cursor)?.value;
    } else {
        fields(
            cursor,
            "Sound",
            &["file", "volume", "pitch"],
            &mut |cursor, field| {
                match field {
                    "file" => sound.path = cursor.value()?,
                    "volume" => sound.volume = number(cursor, field, 0.0..=16.0)?,
                    _ => sound.pitch = number(cursor, field, 1.0 / 64.0..=16.0)?,
                }
                Ok(())
            },
        )?;
    }
    if sound.path.is_empty() {
        return Err(cursor.error_at(start, "a sound needs a `file`"));
    }
    Ok(sound)
}
