//! A store has one loader for each type, so this chooses among the editors' formats: by a file's
//! content, and then by its extension.

use std::sync::Arc;

use stage_assets::{Assets, Cause, Load};

#[cfg(feature = "ldtk")]
use crate::ldtk;
#[cfg(feature = "tiled")]
use crate::tiled;

/// Teaches a store to load a [`Level`](crate::Level) or a [`WorldMap`](crate::WorldMap) from the
/// files of each editor whose feature is on. The runtime in `stage` does.
///
/// From an LDtk project, [`Assets::load`] gives the first level or world, and [`Assets::load_part`]
/// the one of that name. A level reloads when any file of it changes. Its textures live as long as
/// its handle.
///
/// ```
/// use stage_assets::{Assets, Memory};
/// use stage_level::{Level, register_levels};
///
/// let project = br#"{"jsonVersion": "1.5.3", "levels": [
///     {"identifier": "Yard", "pxWid": 40, "pxHei": 24, "layerInstances": []},
///     {"identifier": "Hall", "pxWid": 90, "pxHei": 24, "layerInstances": []}
/// ]}"#;
/// let mut assets = Assets::new(Memory::new().with_static("game.ldtk", project));
/// register_levels(&mut assets);
///
/// let hall = assets.load_part::<Level>("game.ldtk", "Hall");
/// # #[cfg(feature = "ldtk")]
/// assert_eq!(assets.wait(&hall, &mut Default::default())?.bounds().max.x, 90.0);
/// # Ok::<(), stage_assets::AssetError>(())
/// ```
pub fn register_levels(assets: &mut Assets) {
    register(assets, None);
}

/// `tiled_project` is the path of the file that has the defaults of Tiled's classes.
pub(crate) fn register(assets: &mut Assets, tiled_project: Option<Arc<str>>) {
    #[cfg(feature = "ldtk")]
    ldtk::register(assets);
    #[cfg(feature = "tiled")]
    tiled::register(assets, &tiled_project);
    assets.register_async(move |load: Load| {
        let project = tiled_project.clone();
        async move {
            match tiled_text(&load).await? {
                Some(text) => tiled::load_level(&load, &text, project.as_deref()).await,
                None => ldtk::load_level(&load).await,
            }
        }
    });
    assets.register_async(|load: Load| async move {
        match tiled_text(&load).await? {
            Some(text) => tiled::load_world(&load, &text).await,
            None => ldtk::load_world(&load).await,
        }
    });
}

/// The text of a file, unless it is LDtk's.
async fn tiled_text(load: &Load) -> Result<Option<String>, Cause> {
    // Only a project has parts, and it need not be read again for each of them.
    if load.part().is_some() {
        return Ok(None);
    }
    let text = load.text().await?;
    let extension = load.path().rsplit('.').next().unwrap_or_default();
    let is_named = || {
        ["ldtk", "ldtkl"]
            .iter()
            .any(|ours| extension.eq_ignore_ascii_case(ours))
    };
    let is_xml = text.trim_start().starts_with('<');
    let is_ldtk = !is_xml && is_ldtk_json(&text).unwrap_or_else(is_named);
    Ok((!is_ldtk).then_some(text))
}

/// `None` if its keys do not tell.
#[cfg(feature = "ldtk")]
fn is_ldtk_json(text: &str) -> Option<bool> {
    let keys = [
        "__header__",
        "jsonVersion",
        "pxWid",
        "tiledversion",
        "layers",
        "maps",
    ];
    let key = stage_assets::json_text::first_key_among(text, &keys)?;
    Some(keys[..3].contains(&key))
}

#[cfg(not(feature = "ldtk"))]
fn is_ldtk_json(text: &str) -> Option<bool> {
    text.contains("\"jsonVersion\":").then_some(true)
}

/// Stands in for a reader that was left out, and says which feature has it.
#[cfg(not(all(feature = "ldtk", feature = "tiled")))]
fn left_out<T>(what: &str) -> Result<T, Cause> {
    Err(Cause::Unsupported(what.into()))
}

#[cfg(not(feature = "ldtk"))]
mod ldtk {
    use super::{Cause, Load, left_out};

    const WHAT: &str = "an LDtk project without the `ldtk` feature";

    pub(super) async fn load_level(_: &Load) -> Result<crate::Level, Cause> {
        left_out(WHAT)
    }

    pub(super) async fn load_world(_: &Load) -> Result<crate::WorldMap, Cause> {
        left_out(WHAT)
    }
}

#[cfg(not(feature = "tiled"))]
mod tiled {
    use super::{Cause, Load, left_out};

    const WHAT: &str = "a file that is not LDtk's, without the `tiled` feature,";

    pub(super) async fn load_level(
        _: &Load,
        _: &str,
        _: Option<&str>,
    ) -> Result<crate::Level, Cause> {
        left_out(WHAT)
    }

    pub(super) async fn load_world(_: &Load, _: &str) -> Result<crate::WorldMap, Cause> {
        left_out(WHAT)
    }
}
