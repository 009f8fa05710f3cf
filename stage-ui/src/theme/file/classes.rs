//! What a file changes in each class.

use std::collections::{BTreeMap, BTreeSet};

use stage_assets::ron_text::Cursor;
use stage_core::glam::Vec2;

use super::colors::Colors;
use super::images::Images;
use super::looks::{self, LookChanges};
use super::read::{Description, read_text_size};
use super::values::{At, LENGTH, Read, fields, number, optional, sides, string, tuple};
use crate::{Class, Edges, Look, Theme};

const STATES: [&str; 4] = ["hovered", "pressed", "focused", "disabled"];

/// `None` leaves a field as it is, and `Some(None)` clears it.
#[derive(Default)]
pub(super) struct ClassChanges {
    base: Option<At<String>>,
    all: LookChanges,
    normal: LookChanges,
    /// In the order of [`STATES`].
    states: [Option<Option<LookChanges>>; 4],
    padding: Option<Edges>,
    gap: Option<f32>,
    min_size: Option<Vec2>,
    font: Option<Option<String>>,
    text_size: Option<Option<f32>>,
}

pub(super) fn read(cursor: &mut Cursor<'_>) -> Read<ClassChanges> {
    let spacing = ["padding", "gap", "min_size", "font", "text_size"];
    let names = [&["base", "all", "normal"][..], &STATES, &spacing].concat();
    let mut class = ClassChanges::default();
    fields(cursor, "Class", &names, &mut |cursor, field| {
        let length = |cursor: &mut Cursor<'_>| number(cursor, field, LENGTH);
        match field {
            "base" => class.base = Some(string(cursor)?),
            "all" => class.all = looks::read(cursor)?,
            "normal" => class.normal = looks::read(cursor)?,
            "padding" => {
                let [start, top, end, bottom] = sides(cursor, field, length)?;
                class.padding = Some(Edges::new(start, top, end, bottom));
            }
            "gap" => class.gap = Some(length(cursor)?),
            "min_size" => {
                class.min_size = Some(Vec2::from_slice(&tuple(cursor, field, &[2], length)?));
            }
            "font" => class.font = Some(cursor.value()?),
            "text_size" => {
                class.text_size = Some(optional(cursor, |it| read_text_size(it, field))?)
            }
            _ => {
                let state = STATES.iter().take_while(|&&state| state != field).count();
                class.states[state] = Some(optional(cursor, looks::read)?);
            }
        }
        Ok(())
    })?;
    Ok(class)
}

/// Changes the theme's classes. Returns the path of the font of each class that has one.
pub(super) fn apply(
    theme: &mut Theme,
    file: &Description,
    source: &str,
    colors: &Colors<'_>,
    images: &Images<'_>,
) -> Read<BTreeMap<String, String>> {
    let mut fonts = BTreeMap::<String, String>::new();
    for (name, changes) in bases_first(file, source)? {
        let base = changes.base.as_ref().unwrap_or(name);
        let Some(mut class) = theme.class(&base.value).cloned() else {
            let advice = match changes.base {
                Some(_) => "",
                None => "; to add one, give it a `base`, which is \"bare\" for no looks",
            };
            return Err(base.error(
                source,
                format!("there is no class {:?}{advice}", base.value),
            ));
        };
        changes.apply(&mut class, |look, changes| {
            changes.apply(look, source, colors, images)
        })?;
        theme.set_class(&name.value, class);
        let inherited = || fonts.get(&base.value).cloned();
        if let Some(font) = changes.font.clone().unwrap_or_else(inherited) {
            fonts.insert(name.value.clone(), font);
        }
    }
    Ok(fonts)
}

impl ClassChanges {
    fn apply(&self, class: &mut Class, change: impl Fn(&mut Look, &LookChanges) -> Read) -> Read {
        change(&mut class.normal, &self.all)?;
        change(&mut class.normal, &self.normal)?;
        let Class {
            normal,
            hovered,
            pressed,
            focused,
            disabled,
            ..
        } = class;
        for (look, own) in [hovered, pressed, focused, disabled]
            .into_iter()
            .zip(&self.states)
        {
            look.iter_mut()
                .try_for_each(|look| change(look, &self.all))?;
            match own {
                Some(Some(own)) => change(look.get_or_insert_with(|| normal.clone()), own)?,
                Some(None) => *look = None,
                None => {}
            }
        }
        class.padding = self.padding.unwrap_or(class.padding);
        class.gap = self.gap.unwrap_or(class.gap);
        class.min_size = self.min_size.unwrap_or(class.min_size);
        class.text_size = self.text_size.unwrap_or(class.text_size);
        Ok(())
    }
}

/// The file's classes, each after the one that it is based on. A chain may be of any length, so
/// nothing here recurses.
fn bases_first<'a>(
    file: &'a Description,
    source: &str,
) -> Read<Vec<&'a (At<String>, ClassChanges)>> {
    let by_name = file.classes.iter().map(|class| (&*class.0.value, class));
    let mut waiting: BTreeMap<_, _> = by_name.collect();
    let mut ordered = Vec::new();
    for (first, _) in &file.classes {
        let (start, mut chain) = (ordered.len(), BTreeSet::new());
        let mut next = Some(first);
        while let Some(name) = next {
            if !chain.insert(&name.value) {
                let message = format!("the class {:?} is based on itself", name.value);
                return Err(name.error(source, message));
            }
            let class = waiting.remove(&*name.value);
            ordered.extend(class);
            next = class.and_then(|(_, changes)| changes.base.as_ref());
        }
        ordered[start..].reverse();
    }
    Ok(ordered)
}
