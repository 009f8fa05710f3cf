//! Tiled's maps, tilesets and templates, as XML or JSON, and its projects and worlds.
//!
//! Each file is parsed, the files that it names are fetched side by side, and then it is read.

mod budget;
mod cells;
mod document;
mod element;
mod gids;
mod images;
mod inflate;
#[cfg(feature = "tiled-json")]
mod json;
mod map;
mod object;
mod place;
mod project;
mod projection;
mod properties;
mod reader;
mod template;
mod text;
mod tileset;
#[cfg(feature = "tiled-world")]
mod world;
mod xml;

use std::sync::Arc;

use stage_assets::Assets;

pub(crate) use map::load_level;
pub use project::TiledProject;
#[cfg(feature = "tiled-world")]
pub(crate) use world::load_world;

/// Teaches a store to load a [`Level`](crate::Level) from a Tiled map, and a
/// [`WorldMap`](crate::WorldMap) from a `.world` file. It is the same as
/// [`register_levels`](crate::register_levels), which the runtime in `stage` calls.
///
/// The level reloads when its map, or any tileset, template or image of it, changes. Its textures
/// live as long as its handle.
///
/// ```
/// use stage_assets::{Assets, Memory};
/// use stage_level::{Level, register_tiled};
///
/// let map = br#"<map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8"/>"#;
/// let mut assets = Assets::new(Memory::new().with_static("yard.tmx", map));
/// register_tiled(&mut assets);
///
/// let level = assets.load_now::<Level>("yard.tmx", &mut Default::default())?;
/// assert_eq!(level.bounds().max.x, 32.0);
/// # Ok::<(), stage_assets::AssetError>(())
/// ```
pub fn register_tiled(assets: &mut Assets) {
    crate::formats::register(assets, None);
}

/// As [`register_tiled`], and gives every map the defaults of the classes in a project.
///
/// `path` is the `.tiled-project` file, the types exported from one, or an `objecttypes.xml`. Call
/// this before loading a map. The maps reload when that file changes.
///
/// ```
/// use stage_assets::{Assets, Memory};
/// use stage_level::{Level, register_tiled_project};
///
/// let files = Memory::new();
/// files.insert("game.tiled-project", r#"{"propertyTypes": [{
///     "type": "class", "name": "Cave", "useAs": ["map"],
///     "members": [{"name": "gravity", "type": "float", "value": 9.5}]
/// }]}"#);
/// files.insert("maps/a.tmx", r#"<map class="Cave" width="4" height="3" tilewidth="8" tileheight="8"/>"#);
/// let mut assets = Assets::new(files);
/// register_tiled_project(&mut assets, "game.tiled-project");
///
/// # #[cfg(feature = "tiled-json")] {
/// let level = assets.load_now::<Level>("maps/a.tmx", &mut Default::default())?;
/// assert_eq!(level.properties.float("gravity"), Some(9.5));
/// # }
/// # Ok::<(), stage_assets::AssetError>(())
/// ```
pub fn register_tiled_project(assets: &mut Assets, path: &str) {
    assets.register_async(project::load);
    crate::formats::register(assets, Some(path.into()));
}

/// Registers what maps and worlds are made from.
pub(crate) fn register(assets: &mut Assets, project: &Option<Arc<str>>) {
    let (for_tilesets, for_templates) = (project.clone(), project.clone());
    assets.register_async(move |load| tileset::load(load, for_tilesets.clone()));
    assets.register_async(move |load| template::load(load, for_templates.clone()));
    #[cfg(feature = "tiled-world")]
    assets.register_async(world::load_size);
}

#[cfg(not(feature = "tiled-world"))]
pub(crate) async fn load_world(
    _: &stage_assets::Load,
    _: &str,
) -> Result<crate::WorldMap, stage_assets::Cause> {
    let what = "a Tiled world without the `tiled-world` feature";
    Err(stage_assets::Cause::Unsupported(what.into()))
}
