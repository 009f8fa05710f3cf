//! How structs, maps and numbers are read, each with its place for errors.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use stage_assets::Cause;
use stage_assets::ron_text::{Cursor, Finite, Seen, error_at};

pub(super) type Read<T = ()> = Result<T, Cause>;

/// A value, and the offset in the file at which it starts.
#[derive(Clone)]
pub(super) struct At<T> {
    pub(super) offset: usize,
    pub(super) value: T,
}

impl<T> At<T> {
    pub(super) fn error(&self, source: &str, message: String) -> Cause {
        error_at(source, self.offset, message)
    }
}

/// What [`Theme::check`](crate::Theme) allows.
pub(super) const LENGTH: RangeInclusive<f32> = 0.0..=1e6;
pub(super) const SCALE: RangeInclusive<f32> = 0.01..=1000.0;

/// Reads a struct, and calls `read` at the value of each field that it has.
pub(super) fn fields(
    cursor: &mut Cursor<'_>,
    type_name: &str,
    names: &[&'static str],
    read: &mut dyn FnMut(&mut Cursor<'_>, &'static str) -> Read,
) -> Read {
    let mut seen = Seen::default();
    cursor.open(type_name)?;
    while let Some(field) = cursor.field(names, &mut seen)? {
        read(cursor, names[field])?;
        cursor.end_item(")")?;
    }
    Ok(())
}

/// Reads a map whose keys are strings, in the file's order.
pub(super) fn named<T>(
    cursor: &mut Cursor<'_>,
    read: fn(&mut Cursor<'_>) -> Read<T>,
) -> Read<Vec<(At<String>, T)>> {
    let (mut entries, mut seen) = (Vec::new(), BTreeSet::new());
    cursor.expect("{")?;
    while !cursor.take("}")? {
        let name = string(cursor)?;
        if !seen.insert(name.value.clone()) {
            return Err(cursor.error_at(name.offset, format!("{:?} is given twice", name.value)));
        }
        cursor.expect(":")?;
        entries.push((name, read(cursor)?));
        cursor.end_item("}")?;
    }
    Ok(entries)
}

pub(super) fn string(cursor: &mut Cursor<'_>) -> Read<At<String>> {
    let offset = cursor.offset();
    cursor.value().map(|value| At { offset, value })
}

/// Reads `None`, a value, or a value in `Some(..)`.
pub(super) fn optional<T>(
    cursor: &mut Cursor<'_>,
    read: impl FnOnce(&mut Cursor<'_>) -> Read<T>,
) -> Read<Option<T>> {
    if cursor.take("None")? {
        return Ok(None);
    }
    if !cursor.take("Some")? {
        return read(cursor).map(Some);
    }
    cursor.expect("(")?;
    let value = read(cursor)?;
    cursor.end_item(")")?;
    cursor.expect(")").map(|()| Some(value))
}

/// Reads the name of a variant, and gives the value that goes with it.
pub(super) fn variant<T: Copy>(cursor: &mut Cursor<'_>, variants: &[(&str, T)]) -> Read<T> {
    for &(name, value) in variants {
        if cursor.take(name)? {
            return Ok(value);
        }
    }
    let names: Vec<_> = variants.iter().map(|variant| variant.0).collect();
    Err(cursor.error(format!("expected one of `{}`", names.join("`, `"))))
}

pub(super) fn number(
    cursor: &mut Cursor<'_>,
    field: &str,
    range: RangeInclusive<f32>,
) -> Read<f32> {
    let offset = cursor.offset();
    let Finite(value) = cursor.value()?;
    if !range.contains(&value) {
        let (least, most) = range.into_inner();
        let message = format!("`{field}` must be from {least} to {most}, but is {value}");
        return Err(cursor.error_at(offset, message));
    }
    Ok(value)
}

/// Reads a tuple with any of these lengths. If 1 is among them, it needs no brackets.
pub(super) fn tuple<T>(
    cursor: &mut Cursor<'_>,
    field: &str,
    lengths: &[usize],
    mut read: impl FnMut(&mut Cursor<'_>) -> Read<T>,
) -> Read<Vec<T>> {
    let (offset, mut items) = (cursor.offset(), Vec::new());
    if cursor.take("(")? {
        while items.len() <= 4 && !cursor.take(")")? {
            items.push(read(cursor)?);
            cursor.end_item(")")?;
        }
    } else {
        items.push(read(cursor)?);
    }
    if !lengths.contains(&items.len()) {
        let lengths: Vec<_> = lengths.iter().map(usize::to_string).collect();
        let message = format!("`{field}` takes {} numbers", lengths.join(" or "));
        return Err(cursor.error_at(offset, message));
    }
    Ok(items)
}

/// Left, top, right and bottom, from one value for all, two for across and down, or all four.
pub(super) fn sides<T: Copy>(
    cursor: &mut Cursor<'_>,
    field: &str,
    read: impl FnMut(&mut Cursor<'_>) -> Read<T>,
) -> Read<[T; 4]> {
    let given = tuple(cursor, field, &[1, 2, 4], read)?;
    Ok(std::array::from_fn(|side| given[side % given.len()]))
}
