//! A project file, parsed once for all of its levels.

use std::collections::BTreeMap;

use serde::Deserialize;
use stage_assets::{Cause, Load, json_text};
use stage_core::Color;

use super::budget::Budget;
use super::json::{self, Defs, EntityDef, LayerDef, LayerKind, TocClass, Uid, World};
use super::lists;
use super::scalars::GridSize;
use crate::error::quoted;
use crate::{IntGrid, LevelError, ValueInfo};

pub(super) struct Project {
    pub(super) grid_size: GridSize,
    pub(super) defs: Defs,
    /// At least one.
    pub(super) worlds: Vec<World>,
    pub(super) toc: Vec<TocClass>,
    /// By uid, an index of the definitions.
    layers: BTreeMap<Uid, usize>,
    entities: BTreeMap<Uid, usize>,
    tilesets: BTreeMap<Uid, usize>,
    /// By a layer's uid, an empty grid that knows its values.
    int_grids: BTreeMap<Uid, IntGrid>,
    /// By name and by iid, the first level that has it.
    levels: BTreeMap<String, Address>,
}

/// The index of a world, and of a level in it.
pub(super) type Address = (usize, usize);

/// A level in a file of its own.
pub(super) struct LevelFile(pub(super) json::Level);

pub(super) async fn load(load: Load) -> Result<Project, Cause> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Version {
        json_version: Option<String>,
    }

    let text = load.text().await?;
    if json_text::first_key_among(&text, &["jsonVersion", "pxWid"]) == Some("pxWid") {
        return Err(Cause::Invalid(
            "this is one level of an LDtk project, which cannot be read without the project; \
             load the .ldtk file with this level's name as the part"
                .into(),
        ));
    }
    match lists::parse::<json::Root>(&text, load.limits()) {
        Ok(root) => {
            check_version(root.json_version.as_deref())?;
            Project::new(root, &mut Budget::new(load.limits()))
        }
        Err(cause) => {
            // A file of another version is refused for that, and not for what that has changed.
            if let Ok(Version { json_version }) = json_text::parse(&text) {
                check_version(json_version.as_deref())?;
            }
            Err(cause)
        }
    }
}

pub(super) async fn load_level_file(load: Load) -> Result<LevelFile, Cause> {
    lists::parse(&load.text().await?, load.limits()).map(LevelFile)
}

fn check_version(version: Option<&str>) -> Result<(), Cause> {
    let Some(version) = version else {
        return Err(Cause::Invalid(
            "this is not an LDtk project, as it has no `jsonVersion`".into(),
        ));
    };
    let mut numbers = version.split(['.', '-']).map(|part| part.parse::<u32>());
    match (numbers.next(), numbers.next()) {
        (Some(Ok(1)), _) | (Some(Ok(0)), Some(Ok(8..))) => Ok(()),
        (Some(Ok(0)), _) => Err(Cause::Invalid(format!(
            "it was saved by LDtk {}, which is too old; save it with 0.9 or later",
            quoted(version)
        ))),
        _ => Err(Cause::Unsupported(format!(
            "version {} of LDtk's format",
            quoted(version)
        ))),
    }
}

impl Project {
    fn new(mut root: json::Root, budget: &mut Budget) -> Result<Self, Cause> {
        let mut worlds = root.worlds.take();
        if worlds.is_empty() {
            worlds.push(World {
                identifier: "World".into(),
                iid: root.dummy_world_iid.take(),
                world_layout: root.world_layout,
                levels: root.levels,
            });
        }
        let mut levels = BTreeMap::new();
        for (world_index, world) in worlds.iter().enumerate() {
            for (index, level) in world.levels.iter().enumerate() {
                for key in [&level.identifier, &*level.iid] {
                    levels.entry(key.clone()).or_insert((world_index, index));
                }
            }
        }
        levels.remove("");
        let defs = root.defs;
        let mut int_grids = BTreeMap::new();
        for def in (defs.layers.iter()).filter(|def| def.kind == Some(LayerKind::IntGrid)) {
            int_grids.insert(def.uid, empty_int_grid(def, budget)?);
        }
        Ok(Self {
            grid_size: root.default_grid_size,
            layers: by_uid(&defs.layers, |def| def.uid),
            entities: by_uid(&defs.entities, |def| def.uid),
            tilesets: by_uid(&defs.tilesets, |def| def.uid),
            int_grids,
            levels,
            defs,
            worlds,
            toc: root.toc.take(),
        })
    }

    pub(super) fn layer_def(&self, uid: Option<Uid>) -> Option<&LayerDef> {
        self.defs.layers.get(*self.layers.get(&uid?)?)
    }

    pub(super) fn entity_def(&self, uid: Option<Uid>) -> Option<&EntityDef> {
        self.defs.entities.get(*self.entities.get(&uid?)?)
    }

    pub(super) fn tileset_index(&self, uid: Option<Uid>) -> Option<usize> {
        self.tilesets.get(&uid?).copied()
    }

    pub(super) fn empty_int_grid(&self, uid: Option<Uid>) -> IntGrid {
        let grid = uid.and_then(|uid| self.int_grids.get(&uid));
        grid.cloned().unwrap_or_default()
    }

    /// The first level with this name or iid.
    pub(super) fn address(&self, name: &str) -> Option<Address> {
        self.levels.get(name).copied()
    }

    /// The world with this name or iid, or else the first.
    pub(super) fn world_index(&self, name: Option<&str>) -> Result<usize, Cause> {
        let Some(name) = name else {
            return Ok(0);
        };
        let mut worlds = self.worlds.iter();
        let names = self.worlds.iter().map(|world| &world.identifier);
        (worlds.position(|world| world.identifier == name || world.iid == name))
            .ok_or_else(|| not_found("world", name, names))
    }

    /// The level that a part names, or else the first.
    pub(super) fn level(&self, part: Option<&str>) -> Result<&json::Level, Cause> {
        let mut all = self.worlds.iter().flat_map(|world| &world.levels);
        let Some(part) = part else {
            return (all.next()).ok_or_else(|| Cause::Invalid("the project has no level".into()));
        };
        if let Some((world, index)) = self.address(part) {
            return Ok(&self.worlds[world].levels[index]);
        }
        let (levels, name): (Vec<_>, _) = match part.split_once('/') {
            Some((world, name)) => {
                let world = &self.worlds[self.world_index(Some(world))?];
                (world.levels.iter().collect(), name)
            }
            None => (all.collect(), part),
        };
        let found = levels.iter().find(|level| level.identifier == name);
        let names = levels.iter().map(|level| &level.identifier);
        (found.copied()).ok_or_else(|| not_found("level", name, names))
    }
}

fn not_found<'a>(kind: &'static str, name: &str, known: impl Iterator<Item = &'a String>) -> Cause {
    Cause::Invalid(LevelError::not_found(kind, name, known).to_string())
}

fn by_uid<T>(defs: &[T], uid: fn(&T) -> Uid) -> BTreeMap<Uid, usize> {
    let mut indices = BTreeMap::new();
    for (index, def) in defs.iter().enumerate() {
        indices.entry(uid(def)).or_insert(index);
    }
    indices
}

fn empty_int_grid(def: &LayerDef, budget: &mut Budget) -> Result<IntGrid, Cause> {
    let groups = by_uid(&def.int_grid_values_groups, |group| group.uid);
    let mut infos = Vec::new();
    for (place, value) in (1..=u16::MAX).zip(def.int_grid_values.iter()) {
        let group = value.group_uid.and_then(|uid| groups.get(&uid));
        let group = group.map_or("", |&index| &def.int_grid_values_groups[index].identifier);
        budget.copy(group.len())?;
        infos.push(ValueInfo {
            value: value.value.map_or(place, |value| value.0),
            name: value.identifier.clone(),
            group: group.into(),
            color: value.color.map_or(Color::WHITE, |color| color.0),
            ..ValueInfo::default()
        });
    }
    Ok(IntGrid::new(infos))
}
