//! The text, colour and properties that an artist or a script attaches to things.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use stage_core::glam::IVec2;
use stage_core::{Color, Rect};

use super::cursor::Cursor;
use crate::limits::check;
use crate::{Cause, Limits};

/// What Aseprite keeps for a game on a sprite, a layer, a cel, a tag, a slice, a tileset or a tile.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UserData {
    /// The text from its Properties dialog. It is empty if there is none.
    pub text: String,
    /// The colour from that dialog.
    pub color: Option<Color>,
    /// What scripts set as its `properties`.
    pub properties: BTreeMap<String, UserValue>,
    /// The properties of each extension, by a name such as `publisher/extension`.
    pub extensions: BTreeMap<Arc<str>, BTreeMap<String, UserValue>>,
}

/// A property of [`UserData`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum UserValue {
    /// True or false.
    Bool(bool),
    /// A whole number of any width. As in Aseprite's scripts, one from 2⁶³ up wraps round.
    Int(i64),
    /// A fixed-point or floating-point number.
    Float(f64),
    /// A string.
    Text(String),
    /// A `Point`.
    Point(IVec2),
    /// A `Size`.
    Size(IVec2),
    /// A `Rectangle`.
    Rect(Rect),
    /// A table with numbered items.
    List(Vec<UserValue>),
    /// A table with named items.
    Map(BTreeMap<String, UserValue>),
    /// A `Uuid`.
    Uuid([u8; 16]),
}

/// Reads all the user data of one file, and counts it.
pub(super) struct UserDataReader<'a> {
    limits: &'a Limits,
    values: u64,
    /// The names of other files and of extensions, by the numbers that this file gives them.
    pub(super) external: HashMap<u32, Arc<str>>,
}

impl<'a> UserDataReader<'a> {
    pub(super) fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            values: 0,
            external: HashMap::new(),
        }
    }

    pub(super) fn read_external_files(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Cause> {
        let count = chunk.dword()?;
        chunk.take(8)?;
        for _ in 0..count {
            let id = chunk.dword()?;
            chunk.take(8)?;
            self.external.insert(id, chunk.string()?.into());
        }
        Ok(())
    }

    /// After [`Cause::Unsupported`], `data` holds all that came before the unknown property.
    pub(super) fn read(
        &mut self,
        chunk: &mut Cursor<'_>,
        data: &mut UserData,
    ) -> Result<(), Cause> {
        let flags = chunk.dword()?;
        if flags & 1 != 0 {
            data.text = chunk.string()?;
        }
        if flags & 2 != 0 {
            data.color = Some(Color::from_bytes(chunk.array()?));
        }
        if flags & 4 == 0 {
            return Ok(());
        }
        chunk.take(4)?;
        for _ in 0..chunk.dword()? {
            let properties = match chunk.dword()? {
                0 => &mut data.properties,
                id => {
                    let name = self.external.get(&id).cloned();
                    let name = name.unwrap_or_else(|| id.to_string().into());
                    data.extensions.entry(name).or_default()
                }
            };
            self.map(chunk, properties, 1)?;
        }
        Ok(())
    }

    fn map(
        &mut self,
        chunk: &mut Cursor<'_>,
        map: &mut BTreeMap<String, UserValue>,
        depth: u64,
    ) -> Result<(), Cause> {
        for _ in 0..chunk.dword()? {
            let (name, kind) = (chunk.string()?, chunk.word()?);
            map.insert(name, self.value(chunk, kind, depth)?);
        }
        Ok(())
    }

    fn value(&mut self, chunk: &mut Cursor<'_>, kind: u16, depth: u64) -> Result<UserValue, Cause> {
        self.limits.check_nesting(depth)?;
        self.values += 1;
        check(self.values, "cells", self.limits.cells, || {
            format!("{} values of properties", self.values)
        })?;
        Ok(match kind {
            1 => UserValue::Bool(chunk.byte()? != 0),
            2 => UserValue::Int(chunk.byte()?.cast_signed().into()),
            3 => UserValue::Int(chunk.byte()?.into()),
            4 => UserValue::Int(chunk.short()?.into()),
            5 => UserValue::Int(chunk.word()?.into()),
            6 => UserValue::Int(chunk.long()?.into()),
            7 => UserValue::Int(chunk.dword()?.into()),
            8 | 9 => UserValue::Int(i64::from_le_bytes(chunk.array()?)),
            10 => UserValue::Float(f64::from(chunk.long()?) / 65_536.0),
            11 => UserValue::Float(f32::from_le_bytes(chunk.array()?).into()),
            12 => UserValue::Float(f64::from_le_bytes(chunk.array()?)),
            13 => UserValue::Text(chunk.string()?),
            14 => UserValue::Point(chunk.point()?),
            15 => UserValue::Size(chunk.point()?),
            16 => UserValue::Rect(rect(chunk)?),
            17 => {
                let (count, common_kind) = (chunk.dword()?, chunk.word()?);
                let items = (0..count).map(|_| {
                    let kind = match common_kind {
                        0 => chunk.word()?,
                        kind => kind,
                    };
                    self.value(chunk, kind, depth + 1)
                });
                UserValue::List(items.collect::<Result<_, _>>()?)
            }
            18 => {
                let mut map = BTreeMap::new();
                self.map(chunk, &mut map, depth + 1)?;
                UserValue::Map(map)
            }
            19 => UserValue::Uuid(chunk.array()?),
            _ => return Err(Cause::Unsupported(format!("a property of type {kind}"))),
        })
    }
}

pub(super) fn rect(chunk: &mut Cursor<'_>) -> Result<Rect, Cause> {
    let (pos, size) = (chunk.point()?, chunk.point()?);
    Ok(Rect::from_pos_size(pos.as_vec2(), size.as_vec2()))
}
