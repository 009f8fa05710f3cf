//! Tiled's maps (`.tmx`), tilesets (`.tsx`) and templates (`.tx`).
//!
//! Each file is parsed, the files that it names are fetched side by side, and then it is read.

mod budget;
mod cells;
mod element;
mod gids;
mod inflate;
mod map;
mod object;
mod properties;
mod reader;
mod template;
mod tileset;
mod xml;

use stage_assets::Assets;

/// Teaches a store to load a [`Level`](crate::Level) from a `.tmx` file. The runtime in `stage` does.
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
    assets.register_async(map::load);
    assets.register_async(tileset::load);
    assets.register_async(template::load);
}
