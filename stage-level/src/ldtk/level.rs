//! One level of a project.

use std::collections::{BTreeMap, BTreeSet};

use stage_assets::{Cause, Load};
use stage_core::Rect;
use stage_core::glam::{Vec2, uvec2};

use super::budget::{Budget, QUAD_CELLS, within};
use super::images::{Images, cut};
use super::json;
use super::project::{LevelFile, Project};
use super::scalars::{Number, pair};
use super::tileset::{Cutter, without_tiles};
use crate::error::quoted;
use crate::{Layer, LayerContent, Level, Picture, PictureFit, Tile};

/// Makes the level that the load's part names, or else the first.
pub(crate) async fn load_level(load: &Load) -> Result<Level, Cause> {
    let project = load.whole_file::<Project>().await?;
    let listed = project.level(load.part())?;
    let file = match listed.own_file() {
        Some(path) => Some(load.asset::<LevelFile>(path).await?),
        None => None,
    };
    let level = file.as_ref().map_or(listed, |file| &file.0);
    let images = Images::gather(load, &project, level).await?;
    let read = Reader::new(load, &project, &images).level(level);
    read.map_err(|cause| within("level", &level.identifier, cause))
}

/// A level or a world as it is being made.
pub(super) struct Reader<'a> {
    pub(super) load: &'a Load,
    pub(super) project: &'a Project,
    pub(super) images: &'a Images,
    pub(super) budget: Budget,
    /// The tilesets that layers draw from, by the index of their definitions.
    pub(super) cutters: BTreeMap<usize, Cutter<'a>>,
    pub(super) entities: u32,
    warned: BTreeSet<&'static str>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(load: &'a Load, project: &'a Project, images: &'a Images) -> Self {
        Self {
            load,
            project,
            images,
            budget: Budget::new(load.limits()),
            cutters: BTreeMap::new(),
            entities: 0,
            warned: BTreeSet::new(),
        }
    }

    /// Gives only the first warning that has this `cause`, which follows the name of its subject.
    pub(super) fn warn(&mut self, kind: &str, name: &str, cause: &'static str) {
        if self.warned.insert(cause) {
            (self.load).warn(format_args!("the {kind} {} {cause}", quoted(name)));
        }
    }

    /// A picture, or `None` with a warning if it would repeat too often.
    pub(super) fn picture(
        &mut self,
        (kind, name): (&str, &str),
        picture: Result<Picture, crate::LevelError>,
    ) -> Result<Option<Picture>, Cause> {
        let quads = picture
            .as_ref()
            .map_or(Picture::MAX_QUADS, |it| it.parts.len());
        self.budget
            .cells(quads.saturating_sub(1) as u64 * QUAD_CELLS)?;
        if picture.is_err() {
            self.warn(
                kind,
                name,
                "has a picture that repeats too often to be drawn",
            );
        }
        Ok(picture.ok())
    }

    fn level(mut self, level: &json::Level) -> Result<Level, Cause> {
        let Some(listed) = &level.layer_instances else {
            return Err(Cause::Invalid(
                "there is neither `layerInstances` nor `externalRelPath`".into(),
            ));
        };
        let defs = &self.project.defs.tilesets;
        if defs.len() > Tile::MAX_TILESETS {
            let (count, most) = (defs.len(), Tile::MAX_TILESETS);
            return Err(Cause::Invalid(format!(
                "there are {count} tilesets, and the most for a project is {most}"
            )));
        }
        let (size, grid) = (
            uvec2(level.px_wid.0, level.px_hei.0),
            self.project.grid_size,
        );
        let mut layers = Vec::from_iter(self.background(level, size.as_vec2())?);
        for layer in listed.iter().rev() {
            let read = self.layer(layer);
            layers.push(read.map_err(|cause| within("layer", &layer.identifier, cause))?);
        }
        let properties = self.fields(&level.field_instances, Some(grid))?;
        let tilesets = defs.iter().enumerate().map(|(index, def)| {
            let cutter = self.cutters.remove(&index);
            cutter.map_or_else(|| without_tiles(def), |cutter| cutter.tileset)
        });
        Ok(Level {
            size: Some(size.map(|side| side.div_ceil(grid.0))),
            pixel_size: Some(size.as_vec2()),
            tilesets: tilesets.collect(),
            layers,
            background: level.bg_color.map(|color| color.0),
            parallax_origin: size.as_vec2() / 2.0,
            properties,
            ..Level::new(grid.size())
        })
    }

    fn background(&mut self, level: &json::Level, size: Vec2) -> Result<Option<Layer>, Cause> {
        let (Some(image), Some(placement)) = (&self.images.background, &level.bg_placement) else {
            return Ok(None);
        };
        let [x, y, width, height] = placement.crop_rect;
        let crop = Rect::from_pos_size(pair([x, y]), pair([width, height]));
        let Some(region) = cut(image, crop) else {
            return Ok(None);
        };
        let (offset, picture) = if level.bg_pos.as_deref() == Some("Repeat") {
            let pivot = [level.bg_pivot_x, level.bg_pivot_y];
            let pivot = pair(pivot.map(|share| share.unwrap_or(Number(0.5))));
            (
                Vec2::ZERO,
                Picture::new(region, PictureFit::Repeat, size, pivot),
            )
        } else {
            let size = crop.size() * pair(placement.scale);
            let picture = Picture::new(region, PictureFit::Stretch, size, Vec2::ZERO);
            (pair(placement.top_left_px), picture)
        };
        let picture = self.picture(("level", &level.identifier), picture)?;
        Ok(picture.map(|picture| Layer {
            // With a space, it is the name of none of the project's layers.
            name: "background image".into(),
            class: "Background".into(),
            content: LayerContent::Picture(picture),
            offset,
            ..Layer::default()
        }))
    }
}
