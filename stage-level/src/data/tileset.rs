use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, Region, Sheet};

use crate::{NonExhaustive, Object, Properties, Tile};

/// Describes one tile of a [`Tileset`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileInfo {
    /// What it shows. A tile with nothing to show can still be solid.
    pub region: Option<Region>,
    /// What sort of thing it is.
    pub class: String,
    /// Whatever else the game wants to know.
    pub properties: Properties,
    /// Frames that loop in its place: the id of a tile of the same tileset, and its milliseconds.
    /// A frame of 0 ms stays for good.
    pub animation: Vec<(u32, u32)>,
    /// The outlines drawn on it in Tiled's collision editor, measured from its top left corner.
    /// A layer's `collider` uses them; a [`Terrain`](crate::Terrain) knows only whole cells.
    pub shapes: Vec<Object>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Describes the tiles that cells and objects can show.
///
/// A tile stands on the bottom left corner of its cell, so a larger one reaches up and right. A
/// layer's [`tile_pivot`](crate::Layer::tile_pivot) changes that.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    /// What [`Level::tile`](crate::Level::tile) knows it by.
    pub name: String,
    /// What sort of thing it is.
    pub class: String,
    /// Whatever else the game wants to know.
    pub properties: Properties,
    /// The tiles, by id.
    pub tiles: Vec<TileInfo>,
    /// Moves every tile, by so many of its own pixels.
    pub offset: Vec2,
    /// Draws each tile at the size of a cell, and not at its own.
    pub fills_cell: bool,
    /// Centres a tile within a size of another shape, and does not stretch it.
    pub keeps_aspect: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Tileset {
    /// A tile for each texture or region, with ids from 0.
    pub fn new(regions: impl IntoIterator<Item = impl Into<Region>>) -> Self {
        let tiles = regions.into_iter().map(|region| TileInfo {
            region: Some(region.into()),
            ..TileInfo::default()
        });
        Self {
            tiles: tiles.collect(),
            ..Self::default()
        }
    }

    /// Where `region` is drawn in a box of `size`, measured from the box's top left corner.
    pub(crate) fn fit(&self, region: &Region, size: Vec2) -> Rect {
        let scale = size / region.size();
        if self.keeps_aspect {
            let scale = scale.min_element();
            Rect::from_center_size(size / 2.0 + self.offset * scale, region.size() * scale)
        } else {
            Rect::from_pos_size(self.offset * scale, size)
        }
    }

    /// Where `region` is drawn in a cell, measured from the cell's top left corner.
    pub(crate) fn fit_cell(&self, region: &Region, cells: Cells, transposed: bool) -> Rect {
        let cell = cells.size;
        let size = if self.fills_cell { cell } else { region.size() };
        let mut rect = self.fit(region, size);
        if transposed {
            // It turns about its middle, and then stands on the same corner as before.
            let center = rect.center() + (size.y - size.x) / 2.0;
            rect = Rect::from_center_size(center, vec2(rect.size().y, rect.size().x));
        }
        rect.translated((cell - size) * cells.pivot)
    }
}

/// The size of a layer's cells, and the point at which its tiles stand on them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Cells {
    pub(crate) size: Vec2,
    pub(crate) pivot: Vec2,
}

impl From<&Sheet> for Tileset {
    fn from(sheet: &Sheet) -> Self {
        Self::new(sheet.frames())
    }
}

impl From<Sheet> for Tileset {
    fn from(sheet: Sheet) -> Self {
        Self::from(&sheet)
    }
}

pub(crate) fn tile_info(tilesets: &[Tileset], tile: Tile) -> Option<&TileInfo> {
    tilesets.get(tile.tileset())?.tiles.get(tile.id() as usize)
}
