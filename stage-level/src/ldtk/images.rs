//! The images that one level shows.

use std::collections::BTreeMap;

use serde::Deserialize;
use stage_assets::{Cause, Load};
use stage_core::glam::Vec2;
use stage_core::{Rect, Region};

use super::json::{self, TilesetRect, Uid};
use super::project::Project;

#[derive(Default)]
pub(super) struct Images {
    /// By the index of each tileset's definition.
    pub(super) tilesets: BTreeMap<usize, Region>,
    pub(super) background: Option<Region>,
}

impl Images {
    /// Asks for all of them at once, and then waits.
    ///
    /// Only the image of tiles that show is needed. A background or an entity's picture is often
    /// only the author's aid, which is left out of the game, so its loss is a warning.
    pub(super) async fn gather(
        load: &Load,
        project: &Project,
        level: &json::Level,
    ) -> Result<Self, Cause> {
        let mut requests = Vec::new();
        for (index, is_needed) in used_tilesets(project, level) {
            let path = &project.defs.tilesets[index].rel_path;
            if !path.is_empty() {
                requests.push((Some(index), is_needed, load.region_of_all_frames(path)));
            }
        }
        if let Some(path) = level.bg_rel_path.as_deref().filter(|path| !path.is_empty()) {
            requests.push((None, false, load.region_of_all_frames(path)));
        }
        let mut images = Self::default();
        for (tileset, is_needed, request) in requests {
            match (request.await.map(|region| Region::clone(&region)), tileset) {
                (Ok(region), Some(index)) => _ = images.tilesets.insert(index, region),
                (Ok(region), None) => images.background = Some(region),
                (Err(error), _) if is_needed => return Err(error.into()),
                (Err(error), _) => load.warn(format_args!("an image is left out: {error}")),
            }
        }
        Ok(images)
    }
}

/// The index of each tileset that a level uses, and whether a visible layer has tiles of it.
fn used_tilesets(project: &Project, level: &json::Level) -> BTreeMap<usize, bool> {
    let mut used = BTreeMap::new();
    let mut add = |uid: Option<Uid>, is_needed: bool| {
        if let Some(index) = project.tileset_index(uid) {
            *used.entry(index).or_default() |= is_needed;
        }
    };
    let mut fields: Vec<_> = level.field_instances.iter().collect();
    for layer in level.layer_instances.iter().flatten() {
        if !layer.tiles().is_empty() {
            add(layer.tileset(), layer.visible != Some(false));
        }
        for entity in layer.entity_instances.iter() {
            add(
                entity.tile.as_ref().and_then(|tile| tile.tileset_uid),
                false,
            );
            fields.extend(entity.field_instances.iter());
        }
    }
    for field in fields {
        let values = match (&*field.kind, field.value.0.as_array()) {
            ("Tile", _) => std::slice::from_ref(&field.value.0),
            ("Array<Tile>", Some(values)) => values,
            _ => &[],
        };
        for tile in values.iter().flat_map(TilesetRect::deserialize) {
            add(tile.tileset_uid, false);
        }
    }
    used
}

/// A rectangle of an image, in whole texels. What reaches beyond the image is clear, as the last
/// tiles of a row may, and a rectangle that is all outside it gives `None`.
pub(super) fn cut(image: &Region, rect: Rect) -> Option<Region> {
    let (min, max) = (rect.min.round(), rect.max.round());
    let [first, end] = [min, max].map(|corner| corner.clamp(Vec2::ZERO, image.size()).as_uvec2());
    let part = image.part(first, end.saturating_sub(first)).ok()?;
    let (offset, size) = ((-min).as_uvec2(), (max - min).as_uvec2());
    match size == end - first {
        true => Some(part),
        false => part.trimmed(offset, size).ok(),
    }
}
