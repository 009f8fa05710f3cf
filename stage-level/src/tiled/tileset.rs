use std::collections::BTreeMap;
use std::sync::Arc;

use stage_assets::{AssetError, Cause, Load};
use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
use stage_core::{Region, Sheet};

use super::document::Document;
use super::element::Element;
use super::gids::Gids;
use super::project::Usage;
use super::projection::project_shapes;
use super::reader::Reader;
use crate::error::quoted;
use crate::{Properties, Tile, TileInfo, Tileset};

const ALIGNMENTS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

pub(super) struct TiledTileset {
    pub(super) tileset: Tileset,
    /// The anchor of objects that show its tiles, unless it leaves that to the map.
    pub(super) anchor: Option<Vec2>,
    /// The file that it has to itself, if any.
    pub(super) path: Option<String>,
    /// By tile, the image that it needs and that is not there. `None` stands for every tile.
    pub(super) missing: BTreeMap<Option<u32>, Arc<AssetError>>,
    /// The properties of tiles as they are written, where completing changed them. An object
    /// inherits these, since its class need not be its tile's.
    pub(super) written: BTreeMap<u32, Properties>,
}

pub(super) async fn load(load: Load, project: Option<Arc<str>>) -> Result<TiledTileset, Cause> {
    let text = load.text().await?;
    let document = Document::parse(&text, "tileset", load.limits())?;
    let root = document.root();
    if root.attribute("source").is_some() {
        return Err(root.fault("a tileset file cannot include another, or itself"));
    }
    let mut reader = Reader::gather(&load, root, project.as_deref()).await?;
    Ok(TiledTileset {
        path: Some(load.path().into()),
        ..reader.read_tileset(root)?
    })
}

impl<'a> Reader<'a> {
    pub(super) fn read_tileset(&mut self, element: Element<'a>) -> Result<TiledTileset, Cause> {
        let mut missing = BTreeMap::new();
        let sheet = self.images.find(element)?.unwrap_or_else(|error| {
            missing.insert(None, error);
            None
        });
        let mut tileset = match &sheet {
            Some(image) => self.cut(element, image)?,
            None => Tileset::default(),
        };
        tileset.name = element.string("name");
        tileset.class = element.string("class");
        tileset.properties = self.properties(element, Usage::Tileset)?;
        tileset.fills_cell = element.choice(
            "tilerendersize",
            "tile render size",
            &[("tile", false), ("grid", true)],
        )?;
        tileset.keeps_aspect = element.choice(
            "fillmode",
            "fill mode",
            &[("stretch", false), ("preserve-aspect-fit", true)],
        )?;
        if let Some(offset) = element.child("tileoffset") {
            tileset.offset = offset.pair("x", "y", Vec2::ZERO)?;
        }
        let mut written = BTreeMap::new();
        for tile in element.all("tile") {
            let (id, tiles) = (tile.needed_count("id")? as usize, &mut tileset.tiles);
            if sheet.is_none() && id >= tiles.len() {
                self.reserve(tile, tiles.len() as u64, id as u64 + 1)?;
                tiles.resize(id + 1, TileInfo::default());
            }
            // Tiled keeps what it knew of tiles that a smaller image no longer has.
            if let Some(info) = tiles.get_mut(id) {
                match self.images.find(tile)? {
                    Ok(Some(image)) => info.region = self.part(tile, &image)?,
                    Ok(None) => {}
                    Err(error) => _ = missing.insert(Some(id as u32), error),
                }
                self.describe(tile, info)?;
                let own = info.properties.clone();
                self.complete(&mut info.properties, (Usage::Tile, &info.class), tile)?;
                if own != info.properties {
                    written.insert(id as u32, own);
                }
            }
        }
        self.animate(element, &mut tileset)?;
        if let Some(error) = missing.values().next() {
            self.load.warn(format_args!(
                "the tileset {} lacks an image, so its tiles cannot all be used: {error}",
                quoted(&tileset.name)
            ));
            for (id, info) in (0..).zip(&tileset.tiles) {
                let mut frames = info.animation.iter();
                if let Some(error) = frames.find_map(|&(frame, _)| missing.get(&Some(frame))) {
                    missing.insert(Some(id), error.clone());
                }
            }
        }
        project_shapes(element, &mut tileset)?;
        Ok(TiledTileset {
            tileset,
            anchor: element.choice("objectalignment", "object alignment", &ALIGNMENTS)?,
            path: None,
            missing,
            written,
        })
    }

    /// The tiles of an image.
    fn cut(&mut self, element: Element<'a>, image: &Region) -> Result<Tileset, Cause> {
        let size = uvec2(element.side("tilewidth")?, element.side("tileheight")?);
        let margin = UVec2::splat(element.count("margin")?.unwrap_or(0));
        let spacing = UVec2::splat(element.count("spacing")?.unwrap_or(0));
        let fitting = |image: UVec2| {
            image.saturating_sub(margin).saturating_add(spacing) / size.saturating_add(spacing)
        };
        let (actual, tag) = (
            image.texels().size(),
            element.child("image").unwrap_or(element),
        );
        let saved = uvec2(
            tag.count("width")?.unwrap_or(0),
            tag.count("height")?.unwrap_or(0),
        );
        let (now, before) = (fitting(actual), fitting(saved));
        let name = quoted(element.attribute("name").unwrap_or(""));

        if now.min_element() == 0 {
            self.load.warn(format_args!(
                "no {}x{} tile fits in the {}x{} image of the tileset {name}",
                size.x, size.y, actual.x, actual.y
            ));
            return Ok(Tileset::default());
        }
        // Tiled numbers tiles by the image as it is, until the artist agrees to adjust the map.
        if saved.x > 0 && before.x != now.x {
            self.load.warn(format_args!(
                "the image of the tileset {name} was {} pixels wide and is now {}, which renumbers \
                 the tiles below its first row; open it in Tiled, let that adjust them, and save",
                saved.x, actual.x
            ));
        }
        self.reserve(element, 0, now.element_product().into())?;
        let sheet = Sheet::spaced_grid(image, size, margin, spacing)?;
        Ok(sheet.into())
    }

    /// A frame whose tile is gone shows nothing, as in Tiled.
    fn animate(&mut self, element: Element<'a>, tileset: &mut Tileset) -> Result<(), Cause> {
        let (count, mut stale) = (tileset.tiles.len() as u32, None);
        let mut needs_blank = false;
        for tile in element.all("tile") {
            let owner = tile.needed_count("id")?;
            if owner >= count {
                continue;
            }
            let mut frames = Vec::new();
            for frame in tile.all("animation").flat_map(|list| list.all("frame")) {
                let id = frame.needed_count("tileid")?;
                if (tileset.tiles.get(id as usize)).is_none_or(|shown| shown.region.is_none()) {
                    stale.get_or_insert((owner, id));
                }
                needs_blank |= id >= count;
                frames.push((id.min(count), frame.needed_count("duration")?));
            }
            tileset.tiles[owner as usize].animation = frames;
        }
        if needs_blank {
            self.reserve(element, count.into(), u64::from(count) + 1)?;
            tileset.tiles.push(TileInfo::default());
        }
        if let Some((owner, id)) = stale {
            self.load.warn(format_args!(
                "tile {owner} of the tileset {} has a frame that shows tile {id}, which is gone; \
                 nothing is drawn for such frames",
                quoted(&tileset.name)
            ));
        }
        Ok(())
    }

    /// Allows a tileset to grow from one number of tiles to another.
    fn reserve(&mut self, element: Element<'a>, from: u64, to: u64) -> Result<(), Cause> {
        if to > Tile::MAX_TILES.into() {
            return Err(element.unsupported(format_args!(
                "a tileset of {to} tiles (over {})",
                Tile::MAX_TILES
            )));
        }
        self.budget.tiles(element, to - from)
    }

    /// What a tile of a collection shows. Where its image has shrunk, the tile keeps its size,
    /// or shows nothing if none of it is left.
    fn part(&self, tile: Element<'a>, image: &Region) -> Result<Option<Region>, Cause> {
        let pos = uvec2(tile.count("x")?.unwrap_or(0), tile.count("y")?.unwrap_or(0));
        let rest = image.texels().size().saturating_sub(pos);
        let size = uvec2(
            tile.count("width")?.unwrap_or(0),
            tile.count("height")?.unwrap_or(0),
        );
        let size = UVec2::select(size.cmpeq(UVec2::ZERO), rest, size);
        if rest.min_element() == 0 {
            let id = tile.needed_count("id")?;
            self.load.warn(format_args!(
                "tile {id} of a collection lies outside its image, so it shows nothing"
            ));
            return Ok(None);
        }
        let part = if size.cmple(rest).all() {
            image.part(pos, size)
        } else {
            let id = tile.needed_count("id")?;
            self.load.warn(format_args!(
                "tile {id} of a collection reaches beyond its image"
            ));
            (image.part(pos, size.min(rest))).and_then(|part| part.trimmed(UVec2::ZERO, size))
        };
        part.map(Some).map_err(|error| tile.fault(error))
    }

    fn describe(&mut self, tile: Element<'a>, info: &mut TileInfo) -> Result<(), Cause> {
        info.class = tile.class().unwrap_or("").into();
        info.properties = self.overlay(Properties::new(), tile)?;
        for shape in tile
            .all("objectgroup")
            .flat_map(|group| group.all("object"))
        {
            let mut object = self.object(shape, &mut Gids::default())?;
            self.inherit_from_class(&mut object, shape)?;
            info.shapes.push(object);
        }
        Ok(())
    }
}
