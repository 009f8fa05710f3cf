//! One world of a project, without its levels' layers and images.

use std::collections::{BTreeMap, BTreeSet};

use stage_assets::{Cause, Load};
use stage_core::Rect;
use stage_core::glam::{Vec2, uvec2};

use super::budget::{PROPERTY_BYTES, within};
use super::entity::plain_shape;
use super::images::Images;
use super::json::{self, EntityDef, LayerKind, Layout, TocClass};
use super::level::Reader;
use super::project::{Address, LevelFile, Project};
use super::scalars::{GridSize, pair};
use crate::{Object, WorldLevel, WorldMap};

/// The editor shows the levels of a linear world this far apart, and `toc` counts those gaps.
const EDITOR_GAP: f32 = 48.0;

/// Makes the world that the load's part names, or else the first.
pub(crate) async fn load_world(load: &Load) -> Result<WorldMap, Cause> {
    let project = load.whole_file::<Project>().await?;
    let index = project.world_index(load.part())?;
    let (world, images) = (&project.worlds[index], Images::default());
    let mut reader = Reader::new(load, &project, &images);
    let mut levels = reader.levels(index)?;
    let layers = entity_layers(load, &project, index).await?;
    reader.add_contents(index, &mut levels, &layers)?;
    let names = project.worlds.iter().map(|world| world.identifier.clone());
    Ok(WorldMap {
        name: world.identifier.clone(),
        id: world.iid.clone(),
        levels,
        world_names: names.collect(),
        ..WorldMap::default()
    })
}

/// The axis along which a world's levels follow each other, if they have no places of their own.
fn direction(world: &json::World) -> Option<Vec2> {
    match world.world_layout? {
        Layout::LinearHorizontal => Some(Vec2::X),
        Layout::LinearVertical => Some(Vec2::Y),
        Layout::Free | Layout::GridVania => None,
    }
}

impl Reader<'_> {
    fn levels(&mut self, world_index: usize) -> Result<Vec<WorldLevel>, Cause> {
        let world = &self.project.worlds[world_index];
        let (mut levels, mut next) = (Vec::new(), Vec2::ZERO);
        for (index, level) in world.levels.iter().enumerate() {
            let size = uvec2(level.px_wid.0, level.px_hei.0).as_vec2();
            let mut corner = pair([level.world_x, level.world_y]);
            if let Some(along) = direction(world) {
                (corner, next) = (next, next + along * size);
            }
            let in_level = |cause| within("level", &level.identifier, cause);
            let fields = self.fields(&level.field_instances, Some(self.project.grid_size));
            levels.push(WorldLevel {
                name: level.identifier.clone(),
                id: level.iid.clone(),
                rect: Rect::from_pos_size(corner, size),
                depth: level.world_depth.unwrap_or_default().0,
                path: self.load.path().into(),
                part: Some(self.part(level, (world_index, index)).map_err(in_level)?),
                properties: fields.map_err(in_level)?,
                ..WorldLevel::default()
            });
        }
        Ok(levels)
    }

    /// The plainest word that loads this very level.
    fn part(&self, level: &json::Level, address: Address) -> Result<String, Cause> {
        let mut words = [&level.identifier, &*level.iid].into_iter();
        let word = words.find(|word| self.project.address(word) == Some(address));
        let twin = || Cause::Invalid("both the name and the iid are those of another level".into());
        word.cloned().ok_or_else(twin)
    }

    /// Gives each level its entities in the project's table of contents.
    fn add_contents(
        &mut self,
        world_index: usize,
        levels: &mut [WorldLevel],
        layers: &BTreeMap<String, LayerPlace>,
    ) -> Result<(), Cause> {
        let project = self.project;
        let defs = project.defs.entities.iter();
        let defs: BTreeMap<_, _> = defs
            .map(|def| (&def.identifier, (def, fields_by_name(def))))
            .collect();
        let gap = direction(&project.worlds[world_index]).unwrap_or_default() * EDITOR_GAP;
        let usual = usual_entity_layer(project);
        for TocClass {
            identifier,
            instances_data,
        } in &project.toc
        {
            let Some((def, fields)) = defs.get(identifier) else {
                continue;
            };
            for entity in instances_data.iter() {
                let address = project.address(&entity.iids.level_iid);
                let Some((_, index)) = address.filter(|&(world, _)| world == world_index) else {
                    continue;
                };
                self.budget.copy(PROPERTY_BYTES + 2 * identifier.len())?;
                let layer = layers.get(&*entity.iids.layer_iid).copied().or(usual);
                if layer.is_none() {
                    let cause = "is in no known layer, so it has no points, and no layer's offset";
                    self.warn("`toc` entry", identifier, cause);
                }
                let (grid, offset) = (layer.map(|it| it.0), layer.map_or(Vec2::ZERO, |it| it.1));
                let mut object = Object {
                    iid: entity.iids.entity_iid.clone(),
                    name: identifier.clone(),
                    class: identifier.clone(),
                    tags: self.budget.copy_tags(&def.tags)?,
                    pos: pair([entity.world_x, entity.world_y]) + offset - gap * index as f32,
                    size: pair([entity.wid_px, entity.hei_px]),
                    anchor: pair([def.pivot_x, def.pivot_y]),
                    shape: plain_shape(def),
                    ..Object::default()
                };
                for (name, json) in entity.fields.0.as_object().into_iter().flatten() {
                    let value = fields.get(name).map(|field| self.field(field, json, grid));
                    let in_entry = |cause| within("`toc` entry", identifier, cause);
                    if let Some(value) = value.transpose().map_err(in_entry)?.flatten() {
                        object.properties.set(name, value);
                    }
                }
                object
                    .properties
                    .move_points(levels[index].rect.min + offset);
                levels[index].objects.push(object);
            }
        }
        Ok(())
    }
}

fn fields_by_name(def: &EntityDef) -> BTreeMap<&String, &json::Field> {
    let fields = def.field_defs.iter();
    fields.map(|field| (&field.identifier, field)).collect()
}

/// The grid that the points in a layer are cells of, and its offset. `toc` leaves out both.
type LayerPlace = (GridSize, Vec2);

/// By iid, the entity layers of the levels that `toc` names in a world. A level's own file is read
/// only if the project's entity layers differ.
async fn entity_layers(
    load: &Load,
    project: &Project,
    world: usize,
) -> Result<BTreeMap<String, LayerPlace>, Cause> {
    let entities = project.toc.iter().flat_map(|class| &class.instances_data);
    let named: BTreeSet<_> = entities
        .filter_map(|it| project.address(&it.iids.level_iid))
        .collect();
    let (differ, mut places) = (usual_entity_layer(project).is_none(), BTreeMap::new());
    for &(_, index) in named.range((world, 0)..(world + 1, 0)) {
        let listed = &project.worlds[world].levels[index];
        let file = match listed.own_file() {
            Some(path) if differ => Some(load.asset::<LevelFile>(path).await?),
            _ => None,
        };
        let level = file.as_ref().map_or(listed, |file| &file.0);
        for layer in level.layer_instances.iter().flatten() {
            if layer.kind == LayerKind::Entities && !layer.iid.is_empty() {
                let offset = pair([layer.offset_x, layer.offset_y]);
                places.insert(layer.iid.clone(), (layer.grid_size, offset));
            }
        }
    }
    Ok(places)
}

/// What the definitions of all entity layers say, if they agree.
fn usual_entity_layer(project: &Project) -> Option<LayerPlace> {
    let defs = project.defs.layers.iter();
    let mut places = (defs.filter(|def| def.kind == Some(LayerKind::Entities)))
        .map(|def| (def.grid_size, pair([def.px_offset_x, def.px_offset_y])));
    let first = places.next()?;
    places
        .all(|(grid, offset)| grid.0 == first.0.0 && offset == first.1)
        .then_some(first)
}
