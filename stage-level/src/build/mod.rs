//! From a level to nodes.

pub(crate) mod built;
#[cfg(feature = "text")]
mod labels;
pub(crate) mod options;
pub(crate) mod shared;
mod stacking;

use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_core::{Color, Content, LiveContent, Mesh, NodeId, Place, Stage};

use crate::data::flat::{Flat, flatten};
use crate::live::backdrop::Backdrop;
use crate::live::int_grid_layer::Values;
use crate::live::palette::Palette;
use crate::live::tiles::Tiles;
use crate::live::{Extent, Running, attach};
use crate::{
    BuildOptions, BuiltLayer, BuiltLevel, BuiltObject, GridGeometry, IntGridLayer, LayerContent,
    Level, LevelError, Object, ObjectShape, Picture, TileLayer,
};
use stacking::{Stacking, set_motions};

impl Level {
    /// Adds the level's layers and objects to a tree. After an error, it shows what it showed before.
    ///
    /// Tiles appear once [`refresh_levels`](crate::refresh_levels) has been called.
    pub fn build(
        &self,
        stage: &mut Stage,
        options: &BuildOptions,
    ) -> Result<BuiltLevel, LevelError> {
        let mut layers = flatten(&self.layers);
        let sizes = layers.iter().filter_map(|flat| flat.layer.cell_size);
        for size @ Vec2 { x, y } in sizes.chain([self.cell_size]) {
            if !(size.is_finite() && size.min_element() > 0.0) {
                return Err(LevelError::Invalid(format!(
                    "a level's cells cannot be {x} x {y}"
                )));
            }
        }
        if !options.offset.is_finite() {
            return Err(LevelError::Invalid(
                "the offset of a level must be finite".into(),
            ));
        }
        layers
            .iter_mut()
            .for_each(|flat| flat.offset += options.offset);
        let mut geometries = layers.iter().map(|flat| self.geometry_of(flat.layer));
        if !geometries.all(GridGeometry::is_usable) {
            return Err(LevelError::Invalid(format!(
                "the cells of this {} level have no area, or no finite place",
                self.orientation.name()
            )));
        }
        let stacking = Stacking::new(&layers, options)?;
        let palette = Arc::new(Palette::new(self)?);

        let y_sort = stacking.y_sorted.contains(&true);
        let [root, unsorted, actors] = add_holders(stage, options, y_sort)?;
        let base = stage.world_layer(root)?;
        let mut builder = Builder {
            level: self,
            options,
            running: Running::new(palette.clone()),
            built: BuiltLevel {
                root,
                actors,
                bounds: self.bounds().translated(options.offset),
                tree_layers: stacking.tree_layers(base),
                layers: Vec::with_capacity(layers.len()),
                objects: Vec::new(),
            },
            stacking: &stacking,
            unsorted,
            palette,
            stage,
        };
        let outcome = layers.iter().try_for_each(|flat| builder.add_layer(flat));
        let Builder {
            mut running,
            mut built,
            ..
        } = builder;
        let outcome = outcome.and_then(|()| {
            let last = stage.children(root)?.count() - 1;
            stage.node_reorder(actors, last)?;
            let Some(shared) = options.actors else {
                attach(stage, root, running)?;
                return set_motions(stage, base, built.tree_layers.clone(), &stacking.planes);
            };
            running.planes = Arc::new(stacking.shared(&layers, &built.layers));
            attach(stage, root, running)?;
            built.tree_layers = shared::restack(stage, shared, root)?;
            if y_sort {
                stage.node_mut(shared)?.set_y_sort(true);
            }
            Ok(())
        });
        if outcome.is_err() {
            stage.node_remove(root)?;
        }
        outcome.map(|()| built)
    }
}

/// Adds a level's root, the parent of its layers that are not y-sorted, and its own actors.
///
/// Nested y-sorts are one sort. So under shared actors the root sorts too, which joins its actors to
/// those, and the other layers keep their order under a node that does not.
fn add_holders(
    stage: &mut Stage,
    options: &BuildOptions,
    y_sort: bool,
) -> Result<[NodeId; 3], LevelError> {
    let sorting = |name, y_sort| Place {
        y_sort,
        ..holder(name)
    };
    let (root, unsorted, y_sort) = if let Some(shared) = options.actors {
        let y_sort = y_sort || stage.node(shared)?.y_sort();
        let root = stage.node_add(Some(shared), sorting("", y_sort))?;
        (root, stage.node_add(Some(root), holder("layers"))?, y_sort)
    } else {
        let place = Place {
            layer: options.layer,
            ..holder("")
        };
        let root = stage.node_add(options.parent, place)?;
        (root, root, y_sort)
    };
    let actors = stage.node_add(Some(root), sorting("actors", y_sort))?;
    Ok([root, unsorted, actors])
}

struct Builder<'a> {
    level: &'a Level,
    options: &'a BuildOptions,
    stage: &'a mut Stage,
    stacking: &'a Stacking,
    /// The parent of the layers that do not sort with the actors.
    unsorted: NodeId,
    palette: Arc<Palette>,
    running: Running,
    built: BuiltLevel,
}

impl Builder<'_> {
    fn add_layer(&mut self, flat: &Flat<'_>) -> Result<(), LevelError> {
        let (layer, node) = (flat.layer, self.add_layer_node(flat)?);
        let (cells, mut tiles, mut int_grid) = (self.level.cells_of(layer), None, None);
        let geometry = self.level.geometry_of(layer);
        let geometry = geometry.at(geometry.origin() + flat.offset);
        let extent = Extent::new(self.level, self.built.root, cells.size);
        if let Some(grid) = &layer.int_grid {
            // Only the node of a layer of tiles stands on the grid's origin.
            let origin = layer.grid().map_or(self.level.grid_origin, |_| Vec2::ZERO);
            self.stage.data_insert(node, Values::new(grid, origin))?;
            int_grid = Some(IntGridLayer {
                node,
                geometry,
                extent,
            });
        }
        match &layer.content {
            LayerContent::Tiles(grid) => {
                let state = Tiles::new(
                    self.stage,
                    node,
                    grid,
                    &self.palette,
                    cells,
                    self.level.tile_corners(layer),
                )?;
                attach(self.stage, node, state)?;
                self.running.watch(node);
                tiles = Some(TileLayer {
                    node,
                    geometry,
                    extent,
                });
            }
            LayerContent::Objects(objects) => {
                objects
                    .iter()
                    .try_for_each(|object| self.add_object(object, node, flat))?;
            }
            LayerContent::Image(region, repeats) if repeats.any() => {
                let [level, layer] = [self.options.offset, flat.offset]
                    .map(|offset| self.built.bounds.translated(-offset));
                let whole = level.union(layer);
                attach(
                    self.stage,
                    node,
                    Backdrop::new(node, region.clone(), *repeats, whole),
                )?;
                self.stage
                    .data_insert(node, LiveContent::Lasting("a repeating image"))?;
                self.running.watch(node);
            }
            LayerContent::Image(region, _) => {
                self.stage
                    .node_mut(node)?
                    .set_sprite(region)
                    .set_pickable(true);
            }
            LayerContent::Picture(_) | LayerContent::Group(_) => {}
        }
        self.built.layers.push(BuiltLayer {
            node,
            name: layer.name.clone(),
            class: layer.class.clone(),
            properties: layer.properties.clone(),
            tiles,
            int_grid,
        });
        Ok(())
    }

    fn add_layer_node(&mut self, flat: &Flat<'_>) -> Result<NodeId, LevelError> {
        let (layer, index) = (flat.layer, self.built.layers.len());
        let y_sort = self.stacking.y_sorted[index];
        let leaves_group = y_sort
            && !flat
                .group
                .is_some_and(|group| self.stacking.y_sorted[group]);
        let (parent, pos, alpha, visible) = if leaves_group {
            (self.built.actors, flat.offset, flat.alpha, flat.visible)
        } else {
            let (parent, pos) = match flat.group {
                Some(group) => (self.built.layers[group].node, layer.offset),
                None => (self.unsorted, flat.offset),
            };
            (parent, pos, layer.alpha, layer.visible)
        };
        let mut place = Place {
            pos,
            alpha,
            visible,
            y_sort,
            color: flat.tint,
            blend: flat.blend,
            ..holder(&layer.name)
        };
        if !layer.is_group() {
            let plane = self.stacking.plane_of[index];
            place.layer = self.stacking.rise(plane);
            let parallax = self.stacking.planes[plane];
            let origin = self.level.parallax_origin + self.options.offset;
            place.pos += self.parallax_shift(parallax, origin)?;
            if layer.parallax_scales {
                let scale = parallax.x.max(0.01);
                place.scale = Vec2::splat(scale);
                place.pos += (origin - flat.offset) * (1.0 - scale);
            }
        }
        if layer.grid().is_some() && self.level.grid_origin != Vec2::ZERO {
            place.pos += self.level.grid_origin * place.scale;
        }
        if let LayerContent::Picture(picture) = &layer.content {
            show_picture(&mut place, picture);
        }
        Ok(self.stage.node_add(Some(parent), place)?)
    }

    /// The tree lines its layers up at the world's zero, and the level at its own origin.
    fn parallax_shift(&self, parallax: Vec2, origin: Vec2) -> Result<Vec2, LevelError> {
        let root = self.stage.world_transform(self.built.root)?;
        let in_world = (parallax - 1.0) * root.transform_point2(origin);
        let shift = root.inverse().transform_vector2(in_world);
        Ok(if shift.is_finite() { shift } else { Vec2::ZERO })
    }

    fn add_object(
        &mut self,
        object: &Object,
        layer: NodeId,
        flat: &Flat<'_>,
    ) -> Result<(), LevelError> {
        let mut object = self.level.sized(object);
        let mut place = Place {
            pos: object.pos,
            rotation: object.rotation,
            origin: object.anchor * object.size,
            size: object.size,
            color: flat.tint,
            blend: flat.blend,
            alpha: object.alpha,
            visible: object.visible,
            ..holder(&object.name)
        };
        if let ObjectShape::Picture(picture) = &object.shape {
            show_picture(&mut place, picture);
        }
        let mut animated = None;
        if let ObjectShape::Tile(tile) = object.shape {
            if tile.is_transposed() {
                return Err(LevelError::Invalid(format!(
                    "the object {:?} has a transposed tile; turn the object instead",
                    object.name
                )));
            }
            let art = self
                .palette
                .art(tile)
                .ok_or(LevelError::UnknownTile(tile))?;
            if let Some((set, region)) = self.level.art(tile) {
                let drawn = set.fit(region, object.size);
                (place.origin, place.size) = (place.origin - drawn.min, drawn.size());
            }
            place.content = art.frame(0).0.map_or(Content::Nothing, Content::from);
            (place.flip_x, place.flip_y) = (tile.is_flipped_x(), tile.is_flipped_y());
            place.pickable = true;
            animated = art.is_animated().then_some(tile);
        }
        let node = self.stage.node_add(Some(layer), place)?;
        if let Some(tile) = animated {
            self.running.props.add(tile, node);
        }
        object.pos += flat.offset;
        object.properties.move_points(flat.offset);
        let layer = self.built.layers.len();
        self.built.objects.push(BuiltObject {
            node,
            layer,
            object,
        });
        Ok(())
    }
}

/// A picture of one part is a sprite, which the game can flip or replace like any other.
fn show_picture(place: &mut Place, picture: &Picture) {
    place.pickable = true;
    if let [(rect, region)] = &picture.parts[..] {
        (place.origin, place.size) = (place.origin - rect.min, rect.size());
        place.content = region.into();
    } else {
        let mut mesh = Mesh::new();
        for (rect, region) in &picture.parts {
            mesh.push_region(*rect, region, Color::WHITE);
        }
        place.content = Content::Mesh(Arc::new(mesh));
    }
}

pub(crate) fn holder(name: &str) -> Place {
    Place {
        content: Content::Nothing,
        pickable: false,
        name: name.into(),
        ..Place::default()
    }
}
