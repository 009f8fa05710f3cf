//! What a file changes in the look of one state.

use stage_assets::ron_text::Cursor;

use super::colors::{self, ColorRef, Colors};
use super::images::Images;
use super::values::{At, LENGTH, Read, fields, number, optional, string, variant};
use crate::{Figure, Look};

const FIGURES: [(&str, Figure); 4] = [
    ("Box", Figure::Box),
    ("Previous", Figure::Previous),
    ("Next", Figure::Next),
    ("Down", Figure::Down),
];

/// `None` leaves a field as it is, and `Some(None)` clears it.
#[derive(Default)]
pub(super) struct LookChanges {
    fill: Option<ColorRef>,
    border: Option<ColorRef>,
    border_width: Option<f32>,
    radius: Option<f32>,
    figure: Option<Figure>,
    image: Option<Option<At<String>>>,
    text: Option<Option<ColorRef>>,
}

pub(super) fn read(cursor: &mut Cursor<'_>) -> Read<LookChanges> {
    const NAMES: [&str; 7] = [
        "fill",
        "border",
        "border_width",
        "radius",
        "figure",
        "image",
        "text",
    ];
    let mut look = LookChanges::default();
    fields(cursor, "Look", &NAMES, &mut |cursor, field| {
        match field {
            "fill" => look.fill = Some(colors::read(cursor)?),
            "border" => look.border = Some(colors::read(cursor)?),
            "border_width" => look.border_width = Some(number(cursor, field, LENGTH)?),
            "radius" => look.radius = Some(number(cursor, field, LENGTH)?),
            "figure" => look.figure = Some(variant(cursor, &FIGURES)?),
            "image" => look.image = Some(optional(cursor, string)?),
            _ => look.text = Some(optional(cursor, colors::read)?),
        }
        Ok(())
    })?;
    Ok(look)
}

impl LookChanges {
    pub(super) fn apply(
        &self,
        look: &mut Look,
        source: &str,
        colors: &Colors<'_>,
        images: &Images<'_>,
    ) -> Read {
        colors.set(&mut look.fill, &self.fill)?;
        colors.set(&mut look.border, &self.border)?;
        look.border_width = self.border_width.unwrap_or(look.border_width);
        look.radius = self.radius.unwrap_or(look.radius);
        look.figure = self.figure.unwrap_or(look.figure);
        if let Some(text) = &self.text {
            look.text = text.as_ref().map(|color| colors.get(color)).transpose()?;
        }
        if let Some(image) = &self.image {
            let find = |name: &At<String>| {
                let message = || format!("there is no image {:?} in `images`", name.value);
                (images.get(&*name.value).cloned()).ok_or_else(|| name.error(source, message()))
            };
            look.image = image.as_ref().map(find).transpose()?;
        }
        Ok(())
    }
}
