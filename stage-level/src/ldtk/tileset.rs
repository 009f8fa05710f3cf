//! A tileset's definition and its image, as the tiles of a level.

use std::collections::BTreeMap;

use stage_assets::Cause;
use stage_core::glam::{IVec2, UVec2, Vec2, uvec2};
use stage_core::{Rect, Region};

use super::budget::{Budget, PROPERTY_BYTES, TILESET_TILE_CELLS};
use super::images::cut;
use super::json::TilesetDef;
use super::scalars::Whole;
use crate::{Tile, TileInfo, Tileset};

/// The property that holds a tile's custom data. No tag can have this name, as it has a space.
const CUSTOM_DATA: &str = "custom data";

/// Finds a tileset's tiles by where they lie in its image, which is what the editor draws.
pub(super) struct Cutter<'a> {
    def: &'a TilesetDef,
    image: Option<&'a Region>,
    /// The columns and rows that the project knows of. They number the tiles, whatever has become of
    /// the image since.
    count: UVec2,
    /// The ids of the tiles that lie off that grid, which follow the others.
    strays: BTreeMap<(i32, i32), u32>,
    pub(super) tileset: Tileset,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(
        def: &'a TilesetDef,
        image: Option<&'a Region>,
        budget: &mut Budget,
    ) -> Result<Self, Cause> {
        let inside = uvec2(def.px_wid.0, def.px_hei.0);
        let inside = inside.saturating_sub(UVec2::splat(2 * u32::from(def.padding.0)));
        let mut cutter = Self {
            def,
            image,
            count: inside.map(|side| side.div_ceil(step(def))),
            strays: BTreeMap::new(),
            tileset: without_tiles(def),
        };
        let UVec2 {
            x: columns,
            y: rows,
        } = cutter.count;
        cutter.make_room(u64::from(columns) * u64::from(rows), budget)?;
        for id in 0..columns * rows {
            let place = uvec2(id % columns, id / columns).as_vec2();
            cutter.add(place * step(def) as f32 + f32::from(def.padding.0));
        }

        // The editor keeps the tags of tiles that a smaller image has lost.
        let tiles = &mut cutter.tileset.tiles;
        let index = |id: Option<Whole<i64>>| usize::try_from(id?.0).ok();
        for tag in def.enum_tags.iter() {
            for &id in tag.tile_ids.iter() {
                if let Some(tile) = index(id).and_then(|id| tiles.get_mut(id)) {
                    budget.copy(PROPERTY_BYTES + tag.enum_value_id.len())?;
                    tile.properties.set(&*tag.enum_value_id, true);
                }
            }
        }
        for entry in def.custom_data.iter() {
            if let Some(tile) = index(entry.tile_id).and_then(|id| tiles.get_mut(id)) {
                tile.properties.set(CUSTOM_DATA, entry.data.as_str());
            }
        }
        Ok(cutter)
    }

    pub(super) fn tile_size(&self) -> Vec2 {
        self.def.tile_grid_size.size()
    }

    /// The id of the tile whose top left corner is at `source`.
    pub(super) fn id(&mut self, source: IVec2, budget: &mut Budget) -> Result<u32, Cause> {
        let inside = source.saturating_sub(IVec2::splat(self.def.padding.0.into()));
        let (place, rest) = (
            inside / step(self.def) as i32,
            inside % step(self.def) as i32,
        );
        if rest == IVec2::ZERO
            && place.min_element() >= 0
            && place.as_uvec2().cmplt(self.count).all()
        {
            return Ok(place.y as u32 * self.count.x + place.x as u32);
        }
        if let Some(&id) = self.strays.get(&source.into()) {
            return Ok(id);
        }
        self.make_room(1, budget)?;
        let id = self.tileset.tiles.len() as u32;
        self.add(source.as_vec2());
        self.strays.insert(source.into(), id);
        Ok(id)
    }

    /// Whether a tile has no picture though its tileset has an image.
    pub(super) fn is_lost(&self, id: u32) -> bool {
        self.image.is_some() && self.tileset.tiles[id as usize].region.is_none()
    }

    fn make_room(&self, more: u64, budget: &mut Budget) -> Result<(), Cause> {
        let count = more.saturating_add(self.tileset.tiles.len() as u64);
        if count > Tile::MAX_TILES.into() {
            let most = Tile::MAX_TILES;
            return Err(Cause::Invalid(format!(
                "there are {count} tiles, and the most for a tileset is {most}"
            )));
        }
        budget.cells(more * TILESET_TILE_CELLS)
    }

    fn add(&mut self, corner: Vec2) {
        let rect = Rect::from_pos_size(corner, self.tile_size());
        self.tileset.tiles.push(TileInfo {
            region: self.image.and_then(|image| cut(image, rect)),
            ..TileInfo::default()
        });
    }
}

/// What a level keeps of a tileset that none of its layers draws from, so that every tileset has
/// the same index in each level of the project.
pub(super) fn without_tiles(def: &TilesetDef) -> Tileset {
    let mut tileset = Tileset {
        name: def.identifier.clone(),
        ..Tileset::default()
    };
    (def.tags.iter()).for_each(|tag| tileset.properties.set(tag, true));
    tileset
}

fn step(def: &TilesetDef) -> u32 {
    def.tile_grid_size.0 + u32::from(def.spacing.0)
}
