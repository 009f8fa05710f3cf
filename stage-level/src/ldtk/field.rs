//! The typed fields of entities and levels, as properties.

use serde::Deserialize;
use serde_json::Value as Json;
use stage_assets::{Cause, resolve_path};
use stage_core::{Rect, Region};

use super::budget::within;
use super::images::cut;
use super::json::{Field, Reference, TilesetRect};
use super::level::Reader;
use super::scalars::{GridSize, HexColor, Number, pair, whole};
use crate::error::quoted;
use crate::{EntityRef, Properties, TileRect, Value};

#[derive(Deserialize)]
struct Cell {
    cx: Number,
    cy: Number,
}

impl Reader<'_> {
    /// Points are cells of `grid`, and are left out where that is not known.
    pub(super) fn fields(
        &mut self,
        fields: &[Field],
        grid: Option<GridSize>,
    ) -> Result<Properties, Cause> {
        let mut properties = Properties::new();
        for field in fields {
            if let Some(value) = self.field(field, &field.value.0, grid)? {
                properties.set(&field.identifier, value);
            }
        }
        Ok(properties)
    }

    /// `None` for a field that has no value.
    pub(super) fn field(
        &mut self,
        field: &Field,
        json: &Json,
        grid: Option<GridSize>,
    ) -> Result<Option<Value>, Cause> {
        let item_kind = field
            .kind
            .strip_prefix("Array<")
            .and_then(|rest| rest.strip_suffix('>'));
        let value = match (item_kind, json) {
            (Some("Point"), _) if grid.is_none() => Ok(None),
            (Some(kind), Json::Array(items)) => {
                let items = items.iter().map(|item| {
                    let value = self.value(&field.identifier, kind, item, grid)?;
                    Ok(value.unwrap_or(Value::Unset))
                });
                let items: Result<_, Cause> = items.collect();
                items.map(|items| Some(Value::List(items)))
            }
            (Some(_), Json::Null) => Ok(None),
            (Some(_), _) => Err(mismatch(json, &field.kind)),
            (None, _) => self.value(&field.identifier, &field.kind, json, grid),
        };
        value.map_err(|cause| within("field", &field.identifier, cause))
    }

    fn value(
        &mut self,
        name: &str,
        kind: &str,
        json: &Json,
        grid: Option<GridSize>,
    ) -> Result<Option<Value>, Cause> {
        let is_enum = kind.starts_with("LocalEnum.") || kind.starts_with("ExternEnum.");
        let value = match kind {
            _ if json.is_null() => return Ok(None),
            _ if is_enum => json.as_str().map(Value::from),
            "String" | "Multilines" => json.as_str().map(Value::from),
            "Int" => json
                .as_i64()
                .or_else(|| whole(json.as_f64()?))
                .map(Value::Int),
            "Float" => json.as_f64().map(Value::Float),
            "Bool" => json.as_bool().map(Value::Bool),
            "Color" => HexColor::deserialize(json).ok().map(|color| color.0.into()),
            "FilePath" => match json.as_str() {
                Some("") => return Ok(None),
                path => path.map(|path| Value::File(resolve_path(self.load.path(), path))),
            },
            "Point" => {
                let Some(grid) = grid else {
                    return Ok(None);
                };
                let cell = Cell::deserialize(json).ok();
                cell.map(|Cell { cx, cy }| Value::Point((pair([cx, cy]) + 0.5) * grid.size()))
            }
            "Tile" => match TilesetRect::deserialize(json) {
                Ok(tile) => Some(self.tile_rect(&tile)?),
                Err(_) => None,
            },
            "EntityRef" => Reference::deserialize(json).ok().map(entity_ref),
            _ => {
                self.warn(
                    "field",
                    name,
                    "has a type that is not known, so it is left out",
                );
                return Ok(None);
            }
        };
        value.map(Some).ok_or_else(|| mismatch(json, kind))
    }

    /// What a part of a tileset shows.
    pub(super) fn region(&self, tile: &TilesetRect) -> Option<Region> {
        let index = self.project.tileset_index(tile.tileset_uid)?;
        cut(self.images.tilesets.get(&index)?, rect_of(tile))
    }

    fn tile_rect(&mut self, tile: &TilesetRect) -> Result<Value, Cause> {
        let index = self.project.tileset_index(tile.tileset_uid);
        let name = index.map_or("", |index| &self.project.defs.tilesets[index].identifier);
        self.budget.copy(name.len())?;
        Ok(Value::Tile(Box::new(TileRect {
            tileset: name.into(),
            rect: rect_of(tile),
            region: self.region(tile),
            ..TileRect::default()
        })))
    }
}

fn rect_of(tile: &TilesetRect) -> Rect {
    let [x, y, width, height] = tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]);
    Rect::from_pos_size(pair([x, y]), pair([width, height]))
}

fn entity_ref(mut reference: Reference) -> Value {
    Value::Entity(Box::new(EntityRef {
        entity: reference.entity_iid.take(),
        level: reference.level_iid.take(),
        world: reference.world_iid.take(),
        ..EntityRef::default()
    }))
}

fn mismatch(json: &Json, kind: &str) -> Cause {
    let found = match json {
        Json::String(text) => quoted(text),
        Json::Array(_) => "an array".into(),
        Json::Object(_) => "an object".into(),
        plain => plain.to_string(),
    };
    Cause::Invalid(format!("{found} is not of the type {}", quoted(kind)))
}
