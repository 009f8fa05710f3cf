//! Colours, which a file gives by value or by name.

use std::collections::BTreeMap;

use stage_assets::ron_text::{ColorText, Cursor};
use stage_core::Color;

use super::read::Description;
use super::values::{At, Read, fields, number, string};
use crate::Palette;

#[derive(Clone)]
pub(super) enum ColorRef {
    Value(Color),
    /// With a factor for its alpha.
    Named(At<String>, f32),
}

macro_rules! palette_fields {
    ($($field:ident)*) => {
        const PALETTE: &[&str] = &[$(stringify!($field)),*];

        fn palette_field<'a>(palette: &'a mut Palette, name: &str) -> Option<&'a mut Color> {
            // Exhaustive, so that a new colour cannot be left out of the format.
            let Palette { $($field),* } = palette;
            match name {
                $(stringify!($field) => Some($field),)*
                _ => None,
            }
        }
    };
}

palette_fields!(
    panel text accent sunken control hover border muted disabled accent_hover on_accent scrim
);

/// Any spelling of a prefab's colours, a name, or a name and an alpha in brackets.
pub(super) fn read(cursor: &mut Cursor<'_>) -> Read<ColorRef> {
    let (start, mut ahead) = (cursor.offset(), cursor.clone());
    let has_alpha = ahead.take("(")?;
    if ahead.is_at_string() {
        let name = string(&mut ahead)?;
        if !name.value.starts_with('#') {
            *cursor = ahead;
            let alpha = if has_alpha { read_alpha(cursor)? } else { 1.0 };
            return Ok(ColorRef::Named(name, alpha));
        }
    }
    let ColorText(color) = cursor.value()?;
    let channels = [color.r, color.g, color.b, color.a];
    if !channels.iter().all(|channel| (0.0..=1.0).contains(channel)) {
        return Err(cursor.error_at(start, "a colour's numbers must be from 0 to 1"));
    }
    Ok(ColorRef::Value(color))
}

fn read_alpha(cursor: &mut Cursor<'_>) -> Read<f32> {
    cursor.expect(",")?;
    let alpha = number(cursor, "alpha", 0.0..=1.0)?;
    cursor.end_item(")")?;
    cursor.expect(")").map(|()| alpha)
}

pub(super) fn read_palette(cursor: &mut Cursor<'_>) -> Read<Vec<(&'static str, ColorRef)>> {
    let mut given = Vec::new();
    fields(cursor, "Palette", PALETTE, &mut |cursor, field| {
        read(cursor).map(|color| given.push((field, color)))
    })?;
    Ok(given)
}

/// What the names of colours mean in one file.
pub(super) struct Colors<'a> {
    pub(super) palette: Palette,
    own: BTreeMap<&'a str, Color>,
    source: &'a str,
}

impl<'a> Colors<'a> {
    /// A name can be used below the place where it is given, which rules out cycles. The file's own
    /// colours come after the palette's.
    pub(super) fn new(file: &'a Description, source: &'a str) -> Read<Self> {
        let mut colors = Self {
            palette: Palette::default(),
            own: BTreeMap::new(),
            source,
        };
        // Twice, since the colours that are not given are mixed from three that may be.
        colors.fill_palette(file)?;
        let given = &colors.palette;
        colors.palette = Palette::new(given.panel, given.text, given.accent);
        colors.fill_palette(file)?;
        for (name, color) in &file.colors {
            if PALETTE.contains(&&*name.value) || name.value.starts_with('#') {
                let message = format!(
                    "{:?} cannot name a colour here; it starts with `#` or belongs in `palette`",
                    name.value
                );
                return Err(name.error(source, message));
            }
            let color = colors.get(color)?;
            colors.own.insert(&name.value, color);
        }
        Ok(colors)
    }

    fn fill_palette(&mut self, file: &Description) -> Read {
        for (name, color) in &file.palette {
            let color = self.get(color)?;
            if let Some(field) = palette_field(&mut self.palette, name) {
                *field = color;
            }
        }
        Ok(())
    }

    pub(super) fn get(&self, color: &ColorRef) -> Read<Color> {
        let (name, alpha) = match color {
            ColorRef::Value(color) => return Ok(*color),
            ColorRef::Named(name, alpha) => (name, alpha),
        };
        let standard = palette_field(&mut self.palette.clone(), &name.value).copied();
        let found = standard.or(self.own.get(&*name.value).copied());
        found.map(|color| color.with_alpha(color.a * alpha)).ok_or_else(|| {
            let message = format!(
                "there is no colour {:?}; write \"#rrggbb\", a name from `colors`, or one of {}",
                name.value,
                PALETTE.join(", ")
            );
            name.error(self.source, message)
        })
    }

    /// Changes `color` if the file gives one.
    pub(super) fn set(&self, color: &mut Color, given: &Option<ColorRef>) -> Read {
        if let Some(given) = given {
            *color = self.get(given)?;
        }
        Ok(())
    }
}
