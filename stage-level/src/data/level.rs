use stage_core::glam::{Affine2, UVec2, Vec2};
use stage_core::{Color, Rect, Region, math};

use super::flat::flatten;
use crate::geometry::slots::TileCorners;

use super::tileset::{Cells, tile_info};
use crate::{
    GridGeometry, Layer, LayerContent, NonExhaustive, Object, ObjectShape, Orientation, Properties,
    Tile, TileGrid, TileInfo, Tileset,
};

/// The way in which a layer's cells are drawn, row by row. It shows where tiles overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RenderOrder {
    /// From the top left.
    #[default]
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

/// Describes a level. [`build`](Self::build) makes nodes of it, as often as you like.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// The width and height of a cell. 16 x 16 by default.
    pub cell_size: Vec2,
    /// The shape of its cells, and how they are laid out. Orthogonal by default.
    pub orientation: Orientation,
    /// Moves the cells of every layer, but no object or image. Zero by default.
    pub grid_origin: Vec2,
    /// Its columns and rows. With `None`, it is as large as what it holds.
    pub size: Option<UVec2>,
    /// Its width and height, where they are no whole number of cells. It comes before `size`.
    pub pixel_size: Option<Vec2>,
    /// What its tiles refer to.
    pub tilesets: Vec<Tileset>,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// How tiles that overlap are stacked. Diamonds and hexagons are always drawn from the back.
    pub order: RenderOrder,
    /// The colour that its author saw behind it. It is not drawn.
    pub background: Option<Color>,
    /// Where the camera is centred when layers with parallax line up with the rest.
    pub parallax_origin: Vec2,
    /// What sort of thing it is.
    pub class: String,
    /// Whatever else the game wants to know.
    pub properties: Properties,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for Level {
    fn default() -> Self {
        Self::new(Vec2::splat(16.0))
    }
}

impl Level {
    /// An empty level.
    pub fn new(cell_size: Vec2) -> Self {
        Self {
            cell_size,
            orientation: Orientation::Orthogonal,
            grid_origin: Vec2::ZERO,
            size: None,
            pixel_size: None,
            tilesets: Vec::new(),
            layers: Vec::new(),
            order: RenderOrder::RightDown,
            background: None,
            parallax_origin: Vec2::ZERO,
            class: String::new(),
            properties: Properties::new(),
            _non_exhaustive: NonExhaustive,
        }
    }

    /// The same with cells of another shape.
    #[must_use]
    pub fn with_orientation(self, orientation: Orientation) -> Self {
        Self {
            orientation,
            ..self
        }
    }

    /// The same with one more tileset, or a [`Sheet`](stage_core::Sheet) as one.
    #[must_use]
    pub fn with_tileset(mut self, tileset: impl Into<Tileset>) -> Self {
        self.tilesets.push(tileset.into());
        self
    }

    /// The same with one more layer, in front.
    #[must_use]
    pub fn with_layer(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }

    /// The rearmost layer of this name, within groups too.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        let mut layers = flatten(&self.layers).into_iter().map(|flat| flat.layer);
        layers.find(|layer| layer.name == name)
    }

    /// A tile, by the name of its tileset and its id there.
    pub fn tile(&self, tileset: &str, id: u32) -> Option<Tile> {
        let index = self.tilesets.iter().position(|set| set.name == tileset)?;
        Some(Tile::of(index, id)).filter(|&tile| self.tile_info(tile).is_some())
    }

    /// What its tileset says of a tile.
    pub fn tile_info(&self, tile: Tile) -> Option<&TileInfo> {
        tile_info(&self.tilesets, tile)
    }

    /// Where its cells lie, and which are next to each other. A layer's own offset and cell size are
    /// left out: [`TileLayer::geometry`](crate::TileLayer::geometry) has those.
    pub fn geometry(&self) -> GridGeometry {
        GridGeometry::new(self.orientation, self.cell_size).at(self.grid_origin)
    }

    /// The area of its cells, to keep a camera in. With no `size`, that is the cells in use.
    pub fn bounds(&self) -> Rect {
        if let Some(bounds) = self.fixed_bounds() {
            return bounds;
        }
        around(flatten(&self.layers).iter().flat_map(|flat| {
            let values = flat.layer.int_grid.as_ref().map(|values| &values.cells);
            let grids = flat.layer.grid().into_iter().chain(values);
            let geometry = self.geometry_of(flat.layer);
            (grids.flat_map(TileGrid::iter)).map(move |(cell, _)| geometry.cell_rect(cell))
        }))
    }

    /// The area of a picture of the whole level, in whole units.
    ///
    /// It is [`bounds`](Self::bounds), grown by the offsets of layers and to hold image layers.
    /// With no `size`, it also holds the whole of every tile and tile object.
    pub fn picture_bounds(&self) -> Rect {
        let mut cells = self.bounds();
        if self.orientation == Orientation::Isometric {
            // Tiled leaves out the half pixel that an odd cell size adds.
            cells = Rect::from_pos_size(cells.min.floor(), cells.size().floor());
        }
        let layers = flatten(&self.layers);
        let areas = layers
            .iter()
            .filter(|flat| !flat.layer.is_group())
            .flat_map(|flat| {
                let own = match &flat.layer.content {
                    LayerContent::Image(region, _) => Rect::from_size(region.size()),
                    LayerContent::Picture(picture) => picture.bounds(),
                    _ if self.fixed_bounds().is_some() => Rect::NOTHING,
                    LayerContent::Tiles(grid) => self.around_tiles(grid, flat.layer),
                    LayerContent::Objects(objects) => around(
                        objects
                            .iter()
                            .filter_map(|object| self.around_tile_object(object)),
                    ),
                    LayerContent::Group(_) => Rect::NOTHING,
                };
                [own, cells].map(|rect| rect.translated(flat.offset))
            });
        let Rect { min, max } = around(areas.chain([cells]));
        Rect {
            min: min.floor(),
            max: max.ceil(),
        }
    }

    pub(crate) fn cells_of(&self, layer: &Layer) -> Cells {
        Cells {
            size: layer.cell_size.unwrap_or(self.cell_size),
            pivot: layer.tile_pivot,
        }
    }

    /// The geometry of a layer, before its offset.
    pub(crate) fn geometry_of(&self, layer: &Layer) -> GridGeometry {
        GridGeometry::new(self.orientation, self.cells_of(layer).size).at(self.grid_origin)
    }

    /// From a layer's cell to the corner at which its tile is drawn.
    ///
    /// Cells of an odd size put every other diamond or hexagon on half a pixel, where pixel art
    /// would blur, so such tiles are moved on to the next whole one.
    pub(crate) fn tile_corners(&self, layer: &Layer) -> TileCorners {
        let geometry = self.geometry_of(layer).at(Vec2::ZERO);
        let snaps = self.orientation != Orientation::Orthogonal
            && geometry.cell_size().fract() == Vec2::ZERO
            && !self.tilesets.iter().any(|set| set.fills_cell);
        TileCorners { geometry, snaps }
    }

    fn fixed_bounds(&self) -> Option<Rect> {
        let whole_cells = self.size.map(|size| self.geometry().bounds(size));
        self.pixel_size.map(Rect::from_size).or(whole_cells)
    }

    fn around_tiles(&self, grid: &TileGrid, layer: &Layer) -> Rect {
        let (cells, corners) = (self.cells_of(layer), self.tile_corners(layer));
        let rect = |cell, tile: Tile| {
            let (set, region) = self.art(tile)?;
            let rect = set.fit_cell(region, cells, tile.is_transposed());
            Some(rect.translated(corners.of(cell) + self.grid_origin))
        };
        let plain = grid.iter().filter(|&(cell, _)| !grid.is_stacked(cell));
        let plain = plain.filter_map(|(cell, tile)| rect(cell, tile));
        let pushed = (grid.pushed()).filter_map(|it| Some(it.around(rect(it.cell, it.tile)?)));
        around(plain.chain(pushed))
    }

    /// Holds the object, and its picture where its tileset's offset moves that.
    fn around_tile_object(&self, object: &Object) -> Option<Rect> {
        let ObjectShape::Tile(tile) = object.shape else {
            return None;
        };
        let object = self.sized(object);
        let Some((set, region)) = self.art(tile) else {
            return Some(object.bounds());
        };
        let axis = math::direction(object.rotation);
        let place = Affine2::from_cols(axis, axis.perp(), object.pos);
        let drawn = set
            .fit(region, object.size)
            .translated(-object.anchor * object.size);
        let corners = drawn.corners().map(|corner| place.transform_point2(corner));
        Some(Rect::around(object.points().chain(corners)))
    }

    pub(crate) fn art(&self, tile: Tile) -> Option<(&Tileset, &Region)> {
        let region = self.tile_info(tile)?.region.as_ref()?;
        Some((&self.tilesets[tile.tileset()], region))
    }

    /// A copy of `object`, with its tile's size where it has none.
    pub(crate) fn sized(&self, object: &Object) -> Object {
        let mut object = object.clone();
        if let ObjectShape::Tile(tile) = object.shape
            && let Some((_, region)) = self.art(tile)
        {
            object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), region.size(), object.size);
        }
        object
    }
}

/// The union of those that have area, or a rectangle of no size at zero.
fn around(rects: impl Iterator<Item = Rect>) -> Rect {
    let usable = rects.filter(|rect| !rect.is_empty() && rect.size().is_finite());
    usable.reduce(Rect::union).unwrap_or_default()
}
