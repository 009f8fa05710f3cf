use stage_assets::{Cause, Load};
use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
use stage_core::{Region, Sheet};

use super::element::Element;
use super::gids::Gids;
use super::reader::Reader;
use super::xml::parse;
use crate::{Tile, TileInfo, Tileset};

const ALIGNMENTS: [(&str, Vec2); 10] = [
    ("unspecified", vec2(0.0, 1.0)),
    ("topleft", vec2(0.0, 0.0)),
    ("top", vec2(0.5, 0.0)),
    ("topright", vec2(1.0, 0.0)),
    ("left", vec2(0.0, 0.5)),
    ("center", vec2(0.5, 0.5)),
    ("right", vec2(1.0, 0.5)),
    ("bottomleft", vec2(0.0, 1.0)),
    ("bottom", vec2(0.5, 1.0)),
    ("bottomright", vec2(1.0, 1.0)),
];

pub(super) struct TiledTileset {
    pub(super) tileset: Tileset,
    /// The anchor of objects that show its tiles.
    pub(super) anchor: Vec2,
    /// The file that it has to itself, if any.
    pub(super) path: Option<String>,
}

pub(super) async fn load(load: Load) -> Result<TiledTileset, Cause> {
    let text = load.text().await?;
    let document = parse(&text, "tileset", load.limits())?;
    let root = Element::root(&document);
    if root.attribute("source").is_some() {
        return Err(root.fault("a tileset file cannot include another, or itself"));
    }
    Ok(TiledTileset {
        path: Some(load.path().into()),
        ..Reader::gather(&load, root).await?.read_tileset(root)?
    })
}

impl<'a> Reader<'a> {
    pub(super) fn read_tileset(&mut self, element: Element<'a>) -> Result<TiledTileset, Cause> {
        let sheet = self.image(element)?;
        let mut tileset = match &sheet {
            Some(image) => self.cut(element, image)?,
            None => Tileset::default(),
        };
        tileset.name = element.string("name");
        tileset.class = element.string("class");
        tileset.properties = self.properties(element)?;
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
        for tile in element.all("tile") {
            let (id, tiles) = (tile.needed_count("id")? as usize, &mut tileset.tiles);
            if sheet.is_none() && id >= tiles.len() {
                self.reserve(tile, tiles.len() as u64, id as u64 + 1)?;
                tiles.resize(id + 1, TileInfo::default());
            }
            // Tiled keeps what it knew of tiles that a smaller image no longer has.
            if let Some(info) = tiles.get_mut(id) {
                self.describe(tile, info)?;
            }
        }
        for tile in element.all("tile") {
            let animation = animation(tile, &tileset.tiles)?;
            if let Some(info) = tileset.tiles.get_mut(tile.needed_count("id")? as usize) {
                info.animation = animation;
            }
        }
        Ok(TiledTileset {
            tileset,
            anchor: element.choice("objectalignment", "object alignment", &ALIGNMENTS)?,
            path: None,
        })
    }

    fn cut(&mut self, element: Element<'a>, image: &Region) -> Result<Tileset, Cause> {
        let size = uvec2(element.side("tilewidth")?, element.side("tileheight")?);
        let margin = UVec2::splat(element.count("margin")?.unwrap_or(0));
        let spacing = UVec2::splat(element.count("spacing")?.unwrap_or(0));
        let fitting = |image: UVec2| {
            image.saturating_sub(margin).saturating_add(spacing) / size.saturating_add(spacing)
        };
        let actual = image.texels().size();
        if margin.saturating_add(size).cmpgt(actual).any() {
            return Err(element.fault(format_args!(
                "no {}x{} tile fits in this tileset's {}x{} image",
                size.x, size.y, actual.x, actual.y
            )));
        }
        if let Some(tag) = element.child("image")
            && let Some(saved) = tag.count("width")?
            && saved > 0
            && fitting(actual.with_x(saved)).x != fitting(actual).x
        {
            return Err(tag.fault(format_args!(
                "the image was {saved} pixels wide and is now {}, which renumbers its tiles; \
                 open the map in Tiled, let it adjust them, and save",
                actual.x
            )));
        }
        self.reserve(element, 0, fitting(actual).element_product().into())?;
        Ok(Sheet::spaced_grid(image, size, margin, spacing)?.into())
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

    fn describe(&mut self, tile: Element<'a>, info: &mut TileInfo) -> Result<(), Cause> {
        if let Some(image) = self.image(tile)? {
            let pos = uvec2(tile.count("x")?.unwrap_or(0), tile.count("y")?.unwrap_or(0));
            let rest = image.texels().size().saturating_sub(pos);
            let size = uvec2(
                tile.count("width")?.unwrap_or(rest.x),
                tile.count("height")?.unwrap_or(rest.y),
            );
            info.region = Some(image.part(pos, size).map_err(|error| tile.fault(error))?);
        }
        info.class = tile.class().unwrap_or("").into();
        info.properties = self.properties(tile)?;
        for shape in tile
            .all("objectgroup")
            .flat_map(|group| group.all("object"))
        {
            info.shapes.push(self.object(shape, &mut Gids::default())?);
        }
        Ok(())
    }
}

fn animation(tile: Element<'_>, tiles: &[TileInfo]) -> Result<Vec<(u32, u32)>, Cause> {
    let frames = tile
        .all("animation")
        .flat_map(|animation| animation.all("frame"));
    frames
        .map(|frame| {
            let id = frame.needed_count("tileid")?;
            if tiles
                .get(id as usize)
                .is_none_or(|tile| tile.region.is_none())
            {
                return Err(frame.fault(format_args!(
                    "this frame shows tile {id}, which the tileset does not have"
                )));
            }
            Ok((id, frame.needed_count("duration")?))
        })
        .collect()
}
