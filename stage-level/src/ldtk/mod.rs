//! LDtk's projects (`.ldtk`), and the levels that they keep in files of their own (`.ldtkl`).
//!
//! A project is parsed once, as an asset of its own. Each level and each world is then made from
//! that when it is asked for.

mod budget;
mod entity;
mod field;
mod images;
mod json;
mod layer;
mod level;
mod lists;
mod project;
mod scalars;
mod tileset;
mod world;

use stage_assets::Assets;

pub(crate) use level::load_level;
pub(crate) use world::load_world;

/// Registers what levels and worlds are made from.
pub(crate) fn register(assets: &mut Assets) {
    assets.register_async(project::load);
    assets.register_async(project::load_level_file);
}
