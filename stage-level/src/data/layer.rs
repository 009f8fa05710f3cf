use stage_core::glam::{BVec2, Vec2};
use stage_core::{Blend, Color, Region};

use crate::{IntGrid, NonExhaustive, Object, Picture, Properties, TileGrid};

/// What a [`Layer`] holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LayerContent {
    /// Tiles in cells.
    Tiles(TileGrid),
    /// Objects, from back to front.
    Objects(Vec<Object>),
    /// One picture, and whether it repeats without end along x and along y.
    Image(Region, BVec2),
    /// Other layers, from back to front.
    Group(Vec<Layer>),
    /// One picture that is fitted into a box.
    Picture(Picture),
}

/// Describes one layer of a level.
///
/// Down through groups, `offset` adds, `visible` ands, and `alpha`, `tint` and `parallax` multiply.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Its name, which need not be unique.
    pub name: String,
    /// What sort of thing it is.
    pub class: String,
    /// What it holds. An empty group by default.
    pub content: LayerContent,
    /// Moves all that it holds.
    pub offset: Vec2,
    /// True by default.
    pub visible: bool,
    /// Opacity from 0 to 1. One by default.
    pub alpha: f32,
    /// Multiplies all that it shows. White by default.
    pub tint: Color,
    /// How what it shows meets what is behind it. A group's serves the layers in it that have none.
    pub blend: Blend,
    /// The share of the camera's motion by which it scrolls. One by default.
    pub parallax: Vec2,
    /// With parallax, it also shrinks by `parallax.x` toward the level's `parallax_origin`, as what
    /// is far away looks smaller. It does nothing on a group.
    pub parallax_scales: bool,
    /// The width and height of its cells, where they are not the level's.
    pub cell_size: Option<Vec2>,
    /// The point of a tile that lies on the same point of its cell, where their sizes differ: from
    /// (0, 0) at the top left to (1, 1). The bottom left corner by default.
    pub tile_pivot: Vec2,
    /// A number for each of its cells, beside whatever it shows.
    pub int_grid: Option<IntGrid>,
    /// Whatever else the game wants to know.
    pub properties: Properties,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for Layer {
    fn default() -> Self {
        Self::group("", [])
    }
}

impl Layer {
    /// A layer of tiles.
    pub fn tiles(name: impl Into<String>, grid: TileGrid) -> Self {
        Self::new(name.into(), LayerContent::Tiles(grid))
    }

    /// A layer of objects.
    pub fn objects(name: impl Into<String>, objects: impl IntoIterator<Item = Object>) -> Self {
        Self::new(
            name.into(),
            LayerContent::Objects(objects.into_iter().collect()),
        )
    }

    /// A layer with one picture, shown once.
    pub fn image(name: impl Into<String>, region: impl Into<Region>) -> Self {
        Self::new(
            name.into(),
            LayerContent::Image(region.into(), BVec2::FALSE),
        )
    }

    /// A layer of other layers.
    pub fn group(name: impl Into<String>, layers: impl IntoIterator<Item = Self>) -> Self {
        Self::new(
            name.into(),
            LayerContent::Group(layers.into_iter().collect()),
        )
    }

    /// Its tiles, if it is a layer of tiles.
    pub fn grid(&self) -> Option<&TileGrid> {
        match &self.content {
            LayerContent::Tiles(grid) => Some(grid),
            _ => None,
        }
    }

    pub(crate) fn is_group(&self) -> bool {
        matches!(self.content, LayerContent::Group(_))
    }

    fn new(name: String, content: LayerContent) -> Self {
        Self {
            name,
            class: String::new(),
            content,
            offset: Vec2::ZERO,
            visible: true,
            alpha: 1.0,
            tint: Color::WHITE,
            blend: Blend::Normal,
            parallax: Vec2::ONE,
            parallax_scales: false,
            cell_size: None,
            tile_pivot: Vec2::Y,
            int_grid: None,
            properties: Properties::new(),
            _non_exhaustive: NonExhaustive,
        }
    }
}
