//! A level's tilesets, worked out for drawing.

use stage_core::glam::Vec2;
use stage_core::{Rect, Region};

pub(crate) use crate::data::tileset::Cells;
use crate::{Level, LevelError, RenderOrder, Tile, TileInfo, Tileset};

/// The end of what does not change.
pub(super) const NEVER: u64 = u64::MAX;

pub(crate) struct Palette {
    /// Those of a layer that has none of its own.
    cells: Cells,
    pub(super) order: RenderOrder,
    /// By tileset, then id.
    arts: Vec<Vec<Art>>,
    /// Each tileset without its tiles, to fit them to other cells.
    fits: Vec<Tileset>,
}

pub(crate) struct Art {
    pub(crate) info: TileInfo,
    /// Where it lies from the top left corner of its cell: upright, and transposed.
    rects: [Rect; 2],
    /// What each frame shows, and the millisecond of the round at which it ends.
    frames: Vec<(Option<Region>, u64)>,
}

impl Palette {
    pub(crate) fn new(level: &Level) -> Result<Self, LevelError> {
        let too_many = |set: &Tileset| set.tiles.len() > Tile::MAX_TILES as usize;
        if level.tilesets.len() > Tile::MAX_TILESETS || level.tilesets.iter().any(too_many) {
            let (sets, tiles) = (Tile::MAX_TILESETS, Tile::MAX_TILES);
            return Err(LevelError::Invalid(format!(
                "a level can have at most {sets} tilesets of {tiles} tiles"
            )));
        }
        let cells = Cells {
            size: level.cell_size,
            pivot: Vec2::Y,
        };
        let fits = level.tilesets.iter().map(|set| Tileset {
            #[cfg(feature = "collide")]
            name: set.name.clone(),
            offset: set.offset,
            fills_cell: set.fills_cell,
            keeps_aspect: set.keeps_aspect,
            ..Tileset::default()
        });
        let arts = level.tilesets.iter().enumerate().map(|(index, set)| {
            set.tiles
                .iter()
                .map(|info| Art::new(info, set, index, cells))
                .collect()
        });
        Ok(Self {
            cells,
            fits: fits.collect(),
            order: level.order,
            arts: arts.collect::<Result<_, _>>()?,
        })
    }

    pub(crate) fn art(&self, tile: Tile) -> Option<&Art> {
        self.arts.get(tile.tileset())?.get(tile.id() as usize)
    }

    #[cfg(feature = "collide")]
    pub(crate) fn tileset_name(&self, tile: Tile) -> &str {
        self.fits.get(tile.tileset()).map_or("", |set| &set.name)
    }

    /// Where a tile lies from the top left corner of its cell.
    pub(crate) fn rect(&self, tile: Tile, cells: Cells) -> Result<Rect, LevelError> {
        match self.art(tile) {
            Some(art) => Ok(self.rect_of(art, tile, cells)),
            None => Err(LevelError::UnknownTile(tile)),
        }
    }

    /// As [`rect`](Self::rect), for a tile whose art is at hand.
    #[inline]
    pub(super) fn rect_of(&self, art: &Art, tile: Tile, cells: Cells) -> Rect {
        if cells == self.cells {
            return art.rects[usize::from(tile.is_transposed())];
        }
        art.fit(&self.fits[tile.tileset()], cells, tile.is_transposed())
    }
}

impl Art {
    fn new(info: &TileInfo, set: &Tileset, index: usize, cells: Cells) -> Result<Self, LevelError> {
        let (mut frames, mut end) = (Vec::new(), 0_u64);
        for &(id, millis) in &info.animation {
            let shown = set
                .tiles
                .get(id as usize)
                .ok_or(LevelError::UnknownTile(Tile::of(index, id)))?;
            end = if millis == 0 {
                NEVER
            } else {
                end.saturating_add(millis.into())
            };
            frames.push((shown.region.clone(), end));
        }
        let mut art = Self {
            info: info.clone(),
            rects: [Rect::NOTHING; 2],
            frames,
        };
        art.rects = [false, true].map(|transposed| art.fit(set, cells, transposed));
        Ok(art)
    }

    fn fit(&self, set: &Tileset, cells: Cells, transposed: bool) -> Rect {
        self.sized_by().map_or(Rect::NOTHING, |region| {
            set.fit_cell(region, cells, transposed)
        })
    }

    /// The picture whose size it has.
    pub(crate) fn sized_by(&self) -> Option<&Region> {
        let frames = self.frames.iter().flat_map(|(region, _)| region);
        self.info.region.iter().chain(frames).next()
    }

    pub(crate) fn is_animated(&self) -> bool {
        !self.frames.is_empty()
    }

    /// What it shows at a millisecond of the level's time, and when that ends.
    pub(crate) fn frame(&self, now: u64) -> (Option<&Region>, u64) {
        let Some(&(_, round)) = self.frames.last() else {
            return (self.info.region.as_ref(), NEVER);
        };
        let within = now % round;
        let (region, end) = &self.frames[self.frames.partition_point(|&(_, end)| end <= within)];
        (region.as_ref(), (now - within).saturating_add(*end))
    }
}
