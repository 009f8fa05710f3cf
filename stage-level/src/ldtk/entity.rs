//! Entities, as objects.

use stage_assets::Cause;
use stage_core::glam::Vec2;

use super::budget::within;
use super::json::{self, EntityDef};
use super::level::Reader;
use super::scalars::{GridSize, pair};
use crate::{Object, ObjectShape, Picture, PictureFit};

impl Reader<'_> {
    pub(super) fn objects(&mut self, layer: &json::Layer) -> Result<Vec<Object>, Cause> {
        let objects = layer.entity_instances.iter().map(|entity| {
            let object = self.object(entity, layer.grid_size);
            object.map_err(|cause| {
                let Vec2 { x, y } = pair(entity.px);
                within(
                    &format!("entity at ({x}, {y}) of the class"),
                    &entity.identifier,
                    cause,
                )
            })
        });
        objects.collect()
    }

    fn object(&mut self, entity: &json::Entity, grid: GridSize) -> Result<Object, Cause> {
        let blank = EntityDef::default();
        let def = self.project.entity_def(entity.def_uid).unwrap_or(&blank);
        let size = [
            entity.width.unwrap_or(def.width),
            entity.height.unwrap_or(def.height),
        ];
        self.entities += 1;
        let mut object = Object {
            id: self.entities,
            iid: entity.iid.clone(),
            name: entity.identifier.clone(),
            class: entity.identifier.clone(),
            tags: match &entity.tags {
                Some(tags) => tags.to_vec(),
                None => self.budget.copy_tags(&def.tags)?,
            },
            pos: pair(entity.px),
            size: pair(size),
            anchor: pair(entity.pivot.unwrap_or([def.pivot_x, def.pivot_y])),
            shape: plain_shape(def),
            properties: self.fields(&entity.field_instances, Some(grid))?,
            ..Object::default()
        };
        if let Some(region) = entity.tile.as_ref().and_then(|tile| self.region(tile)) {
            let fit = self.fit(def);
            // Of all the ways to fit a tile, only this one starts from the top left corner.
            let pivot = if fit == PictureFit::Repeat {
                Vec2::ZERO
            } else {
                object.anchor
            };
            let picture = Picture::new(region, fit, object.size, pivot);
            if let Some(picture) = self.picture(("entity", &entity.identifier), picture)? {
                object.shape = ObjectShape::Picture(picture.into());
                object.alpha = def.tile_opacity.map_or(1.0, |opacity| opacity.0);
            }
        }
        Ok(object)
    }

    fn fit(&mut self, def: &EntityDef) -> PictureFit {
        match (def.tile_render_mode.as_str(), &def.nine_slice_borders[..]) {
            ("Stretch", _) => PictureFit::Stretch,
            ("Cover", _) => PictureFit::Cover,
            ("FitInside" | "", _) => PictureFit::Contain,
            ("Repeat", _) => PictureFit::Repeat,
            ("FullSizeCropped", _) => PictureFit::Crop,
            ("FullSizeUncropped", _) => PictureFit::Overflow,
            ("NineSlice", &[top, right, bottom, left]) => {
                PictureFit::NineSlice([top, right, bottom, left].map(|border| border.0 as u32))
            }
            _ => {
                let cause =
                    "has a tile render mode that is not known, so its tile is fitted inside";
                self.warn("entity", &def.identifier, cause);
                PictureFit::Contain
            }
        }
    }
}

/// The shape of an entity that shows no tile.
pub(super) fn plain_shape(def: &EntityDef) -> ObjectShape {
    match def.render_mode.as_str() {
        "Ellipse" => ObjectShape::Ellipse,
        _ => ObjectShape::Rect,
    }
}
