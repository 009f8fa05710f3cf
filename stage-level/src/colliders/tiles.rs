//! A layer of tiles as a collider.

use std::collections::BTreeMap;
use std::sync::Arc;

use stage_collide::{CellShape, Collider, ColliderGrid, CollisionShape};
use stage_core::glam::{Affine2, IVec2, Vec2};
use stage_core::{Rect, Stage};

use super::followers::{Holder, Recipe, attach};
use super::values::ValueRecipe;
use super::{cell_shape, combined};
use crate::data::stack::turn_within;
use crate::error::quoted;
use crate::live::palette::{Cells, Palette};
use crate::{
    LevelError, Object, ObjectShape, Properties, Solidity, StackedTile, Tile, TileLayer, TileRules,
};

/// Which shape each tile collides with, for [`TileLayer::collider`].
///
/// A tile's drawn shapes are its [`TileInfo::shapes`](crate::TileInfo::shapes), from Tiled's
/// collision editor. They lie where the tile is drawn, and are flipped, turned and stretched with
/// it. Points and texts among them are markers, and do not collide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileShapes {
    rules: Option<TileRules>,
    uses_drawn: bool,
    one_way: Option<String>,
    class: Option<String>,
}

impl TileShapes {
    /// Each tile is solid where shapes were drawn on it. A tile with none stops nothing.
    pub fn drawn() -> Self {
        Self {
            rules: None,
            uses_drawn: true,
            one_way: None,
            class: None,
        }
    }

    /// Each tile that `rules` make solid or one-way fills its cell, be that a rectangle, a diamond
    /// or a hexagon.
    pub fn cells(rules: &TileRules) -> Self {
        Self {
            uses_drawn: false,
            ..Self::drawn_or_cells(rules)
        }
    }

    /// As [`cells`](Self::cells), but a tile that has drawn shapes uses those. Then only slopes and
    /// other odd tiles need drawing.
    pub fn drawn_or_cells(rules: &TileRules) -> Self {
        Self {
            rules: Some(rules.clone()),
            ..Self::drawn()
        }
    }

    /// The same, but a tile or a single drawn shape is one-way if `name` is its class, or one of its
    /// bool properties that is true. Such a tile with no drawn shape has its whole cell.
    #[must_use]
    pub fn one_way(self, name: &str) -> Self {
        let one_way = (!name.is_empty()).then(|| name.into());
        Self { one_way, ..self }
    }

    /// The same with only the drawn shapes of one class, such as the hit box of spikes. The empty
    /// name is for those with no class.
    #[must_use]
    pub fn only_class(self, class: &str) -> Self {
        let class = Some(class.into());
        Self { class, ..self }
    }

    fn is_one_way(&self, class: &str, properties: &Properties) -> bool {
        (self.one_way.as_ref()).is_some_and(|it| class == it || properties.bool(it) == Some(true))
    }
}

impl TileLayer {
    /// Describes a collider for the layer's tiles, shown or not. It follows the layer's node, and so
    /// moves with the level and goes when that does.
    ///
    /// The node gets a [`ColliderGrid`] as data, in place of any that it had. Each [`set`](Self::set)
    /// changes that at once, and a world takes it up in its next `sync`.
    ///
    /// It is an error if a tile in use has a shape with no area. Setting such a tile later is one too.
    ///
    /// ```
    /// use stage_collide::{CollisionWorld, QueryFilter};
    /// use stage_core::glam::{Vec2, ivec2, vec2};
    /// use stage_core::{Rect, Stage};
    /// use stage_level::*;
    ///
    /// let slab = Object::rect("", Rect::new(0.0, 8.0, 16.0, 8.0));
    /// let tiles = vec![TileInfo { shapes: vec![slab], ..Default::default() }];
    /// let level = Level::new(vec2(16.0, 16.0))
    ///     .with_tileset(Tileset { tiles, ..Default::default() })
    ///     .with_layer(Layer::tiles("ground", TileGrid::from_rows(["___"], &[('_', 0)])));
    /// let (mut stage, mut world) = (Stage::new(), CollisionWorld::new());
    /// let ground = level.build(&mut stage, &BuildOptions::default())?.tiles("ground")?;
    /// world.collider_add(ground.collider(&mut stage, &TileShapes::drawn())?)?;
    ///
    /// ground.set(&mut stage, ivec2(1, 0), Tile::new(0).flipped_y())?;
    /// world.update(&mut stage)?;
    /// let (_, hit) = world.ray(vec2(24.0, -10.0), Vec2::Y, 99.0, QueryFilter::new()).unwrap();
    /// assert_eq!((hit.point.y, hit.cell), (0.0, Some(ivec2(1, 0))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn collider(self, stage: &mut Stage, shapes: &TileShapes) -> Result<Collider, LevelError> {
        self.collider_on(Holder::Layer, stage, shapes)
    }

    /// As [`collider`](Self::collider), on a new child of the layer's node. One layer can so give
    /// walls, and a sensor for its water too. Remove that node to end it.
    pub fn child_collider(
        self,
        stage: &mut Stage,
        shapes: &TileShapes,
    ) -> Result<Collider, LevelError> {
        self.collider_on(Holder::NewChild, stage, shapes)
    }

    fn collider_on(
        self,
        holder: Holder,
        stage: &mut Stage,
        shapes: &TileShapes,
    ) -> Result<Collider, LevelError> {
        let (tiles, geometry) = (self.tiles(stage)?, self.geometry.at(Vec2::ZERO));
        let mut grid = ColliderGrid::new(geometry.into())?;
        let recipe = TileRecipe {
            shapes: shapes.clone(),
            palette: tiles.palette.clone(),
            cells: tiles.cells,
            whole: grid.whole_cell()?,
            corner: geometry.tile_corner(IVec2::ZERO) - geometry.cell_rect(IVec2::ZERO).min,
        };
        // Cells that hold the same share one shape.
        let (mut known, mut key) = (BTreeMap::new(), Vec::new());
        let mut cells = Vec::new();
        for (cell, top) in tiles.grid.iter() {
            key.clear();
            key.push((top.to_bits(), [0; 4]));
            key.extend(
                tiles
                    .grid
                    .pushed_at(cell)
                    .map(|it| (it.bits().1, it.bits().2)),
            );
            let shape = match known.get(&key) {
                Some(shape) => shape,
                None => {
                    let shape = recipe.shape(&Vec::from_iter(tiles.grid.stack(cell)))?;
                    &*known.entry(key.clone()).or_insert(shape)
                }
            };
            cells.extend(shape.clone().map(|shape| (cell, shape)));
        }
        grid.extend(cells)?;
        attach::<_, ValueRecipe>(stage, (self.node, holder), grid, recipe)
    }
}

pub(crate) struct TileRecipe {
    shapes: TileShapes,
    palette: Arc<Palette>,
    cells: Cells,
    whole: CollisionShape,
    /// That of the box which a tile stands in, from that of the rectangle round its cell.
    corner: Vec2,
}

impl Recipe for TileRecipe {
    type Content = [StackedTile];

    fn shape(&self, stack: &[StackedTile]) -> Result<Option<CellShape>, LevelError> {
        let mut shapes = Vec::new();
        for stacked in stack {
            self.add_shapes(stacked, &mut shapes)?;
        }
        Ok(combined(shapes)?)
    }
}

impl TileRecipe {
    fn add_shapes(
        &self,
        stacked: &StackedTile,
        out: &mut Vec<CellShape>,
    ) -> Result<(), LevelError> {
        let (tile, shapes) = (stacked.tile, &self.shapes);
        let art = self
            .palette
            .art(tile)
            .ok_or(LevelError::UnknownTile(tile))?;
        let rule = (shapes.rules.as_ref()).map(|rules| rules.solidity(tile));
        let is_one_way = shapes.is_one_way(&art.info.class, &art.info.properties);
        let rule = is_one_way.then_some(Solidity::OneWay).or(rule);
        let mut drawn = Vec::new();
        if shapes.uses_drawn && rule != Some(Solidity::Open) {
            let is_wanted = |it: &Object| shapes.class.as_ref().is_none_or(|own| *own == it.class);
            let place = self.place(stacked)?;
            drawn = drawn_shapes(&self.palette, tile, self.cells.size, place, is_wanted)?;
        }
        // A tile whose shapes are all of another class does not fill its cell instead.
        let has_drawn = shapes.uses_drawn && art.info.shapes.iter().any(is_shape);
        if let Some(rule) = rule.filter(|_| !has_drawn) {
            out.extend(cell_shape(&self.whole, rule)?);
        }
        for (object, shape) in drawn {
            let is_one_way = shapes.is_one_way(&object.class, &object.properties);
            let rule = is_one_way.then_some(Solidity::OneWay).or(rule);
            out.extend(cell_shape(&shape, rule.unwrap_or(Solidity::Solid))?);
        }
        Ok(())
    }

    /// From the unit square of a tile's picture to its cell, as the layer paints it. Where cells
    /// have an odd size a picture moves on to a whole pixel; its shapes do not, so that they meet.
    fn place(&self, stacked: &StackedTile) -> Result<Affine2, LevelError> {
        let mut rect = self.palette.rect(stacked.tile, self.cells)?;
        if rect.is_empty() {
            rect = Rect::from_size(self.cells.size);
        }
        let mut place = rect.unit_transform() * stacked.tile.orientation();
        if stacked.rotation != 0.0 {
            place = turn_within(rect, stacked.rotation) * place;
        }
        place.translation += self.corner + stacked.offset;
        Ok(place)
    }
}

/// The shapes that were drawn on a tile, after `place` has put the unit square of its picture
/// somewhere. A tile with no picture is taken to have the size `blank`.
pub(super) fn drawn_shapes(
    palette: &Palette,
    tile: Tile,
    blank: Vec2,
    place: Affine2,
    is_wanted: impl Fn(&Object) -> bool,
) -> Result<Vec<(&Object, CollisionShape)>, LevelError> {
    let art = palette.art(tile).ok_or(LevelError::UnknownTile(tile))?;
    let size = art.sized_by().map_or(blank, |region| region.size());
    let place = Affine2::from_cols(
        place.x_axis / size.x,
        place.y_axis / size.y,
        place.translation,
    );
    let objects = (art.info.shapes.iter()).filter(|it| is_shape(it) && is_wanted(it));
    let shapes = objects.map(
        |object| match object.shape_after(place * object.placement()) {
            Ok(shape) => Ok((object, shape)),
            Err(error) => Err(LevelError::Invalid(format!(
                "tile {} of the tileset {} cannot collide, because of {}: {error}",
                tile.id(),
                quoted(palette.tileset_name(tile)),
                object.title()
            ))),
        },
    );
    shapes.collect()
}

fn is_shape(object: &Object) -> bool {
    !matches!(object.shape, ObjectShape::Point | ObjectShape::Text(_))
}
