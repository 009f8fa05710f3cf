//! The values of properties that point at something: a place, a part of a tileset, an entity.

use stage_core::glam::Vec2;
use stage_core::{Rect, Region};

use crate::{NonExhaustive, Properties, Value};

/// Describes where to find an entity, which may be in another level or another world.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EntityRef {
    /// The [`iid`](crate::Object::iid) of its object.
    pub entity: String,
    /// The [`id`](crate::WorldLevel::id) of its level.
    pub level: String,
    /// The [`id`](crate::WorldMap::id) of its world.
    pub world: String,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Describes a rectangle of a tileset's image, which may hold several tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileRect {
    /// The name of the tileset.
    pub tileset: String,
    /// Where it lies in the image.
    pub rect: Rect,
    /// What it shows. `None` if the tileset has no image, or that was not loaded.
    pub region: Option<Region>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Properties {
    /// A [`Value::Point`].
    pub fn point(&self, name: &str) -> Option<Vec2> {
        let &Value::Point(point) = self.get(name)? else {
            return None;
        };
        Some(point)
    }

    /// A [`Value::Tile`].
    pub fn tile(&self, name: &str) -> Option<&TileRect> {
        let Value::Tile(tile) = self.get(name)? else {
            return None;
        };
        Some(tile)
    }

    /// A [`Value::Entity`].
    pub fn entity(&self, name: &str) -> Option<&EntityRef> {
        let Value::Entity(entity) = self.get(name)? else {
            return None;
        };
        Some(entity)
    }

    /// Moves every point among them, in lists too.
    pub(crate) fn move_points(&mut self, by: Vec2) {
        for value in self.values_mut() {
            let items = match value {
                Value::List(items) => items,
                other => std::slice::from_mut(other),
            };
            for item in items {
                if let Value::Point(point) = item {
                    *point += by;
                }
            }
        }
    }
}
