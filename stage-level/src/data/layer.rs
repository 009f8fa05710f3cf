use stage_core::glam::{BVec2, Vec2};
use stage_core::{Blend, Color, Region};

use crate::{NonExhaustive, Object, Properties, TileGrid};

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
            properties: Properties::new(),
            _non_exhaustive: NonExhaustive,
        }
    }
}
