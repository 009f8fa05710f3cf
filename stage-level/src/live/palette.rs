//! A level's tilesets, worked out for drawing.

use stage_core::glam::Vec2;
use stage_core::{Rect, Region};

use crate::{Level, LevelError, RenderOrder, Tile, TileInfo, Tileset};

/// The end of what does not change.
pub(super) const NEVER: u64 = u64::MAX;

pub(crate) struct Palette {
    pub(super) cell_size: Vec2,
    pub(super) order: RenderOrder,
    /// By tileset, then id.
    arts: Vec<Vec<Art>>,
}

pub(crate) struct Art {
    pub(super) info: TileInfo,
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
        let arts = level.tilesets.iter().enumerate().map(|(index, set)| {
            set.tiles
                .iter()
                .map(|info| Art::new(info, set, index, level.cell_size))
                .collect()
        });
        Ok(Self {
            cell_size: level.cell_size,
            order: level.order,
            arts: arts.collect::<Result<_, _>>()?,
        })
    }

    pub(crate) fn art(&self, tile: Tile) -> Option<&Art> {
        self.arts.get(tile.tileset())?.get(tile.id() as usize)
    }

    /// Where a tile lies from the top left corner of its cell.
    pub(crate) fn rect(&self, tile: Tile) -> Result<Rect, LevelError> {
        match self.art(tile) {
            Some(art) => Ok(art.rect(tile)),
            None => Err(LevelError::UnknownTile(tile)),
        }
    }
}

impl Art {
    fn new(
        info: &TileInfo,
        set: &Tileset,
        index: usize,
        cell_size: Vec2,
    ) -> Result<Self, LevelError> {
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
        let sized_by = info
            .region
            .iter()
            .chain(frames.iter().flat_map(|(region, _)| region))
            .next();
        let rect = |transposed| {
            sized_by.map_or(Rect::NOTHING, |region| {
                set.fit_cell(region, cell_size, transposed)
            })
        };
        Ok(Self {
            info: info.clone(),
            rects: [false, true].map(rect),
            frames,
        })
    }

    pub(super) fn rect(&self, tile: Tile) -> Rect {
        self.rects[usize::from(tile.is_transposed())]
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
