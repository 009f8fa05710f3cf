//! Tiled numbers the tiles of all a file's tilesets in one run, with flips in the top bits.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use stage_assets::{AssetError, Cause, Load};
use stage_core::glam::IVec2;

use super::element::Element;
use super::reader::Reader;
use super::tileset::TiledTileset;
use crate::error::quoted;
use crate::{Tile, TileInfo};

/// Leaves out the three flips, and a turn that only hexagonal maps use.
const NUMBER: u32 = (1 << 28) - 1;

/// The tilesets of a map or a template.
#[derive(Default)]
pub(super) struct Gids {
    pub(super) tilesets: Vec<Arc<TiledTileset>>,
    /// The index of the tileset that starts at each number.
    starts: BTreeMap<u32, usize>,
    /// The first tile in use that has been removed: its id, the index of its tileset, and its cell.
    lost: OnceLock<(u32, usize, Option<IVec2>)>,
    /// The error of the first tile in use whose image is missing.
    needed: OnceLock<AssetError>,
}

impl Gids {
    pub(super) fn read<'a>(root: Element<'a>, reader: &mut Reader<'a>) -> Result<Self, Cause> {
        let mut gids = Self::default();
        for element in root.all("tileset") {
            let first = element.side("firstgid")?;
            let index = match reader.tileset(element) {
                Some(file) => gids.adopt(&file, element, reader)?,
                None => gids.push(Arc::new(reader.read_tileset(element)?), element)?,
            };
            gids.starts.insert(first, index);
        }
        Ok(gids)
    }

    /// The index of a tileset from elsewhere, which is added if it is new.
    pub(super) fn adopt(
        &mut self,
        set: &Arc<TiledTileset>,
        element: Element<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<usize, Cause> {
        let same = |known: &Arc<TiledTileset>| {
            Arc::ptr_eq(known, set) || (set.path.is_some() && known.path == set.path)
        };
        if let Some(index) = self.tilesets.iter().position(same) {
            return Ok(index);
        }
        reader
            .budget
            .tiles(element, set.tileset.tiles.len() as u64)?;
        reader.budget.copy(element, &set.tileset)?;
        self.push(set.clone(), element)
    }

    /// The tile with this number, or else what is wrong with it. It is `None` for an empty cell,
    /// and for a tile that has been removed from its tileset, where Tiled draws nothing too.
    pub(super) fn tile(&self, gid: u32, cell: Option<IVec2>) -> Result<Option<Tile>, String> {
        let number = gid & NUMBER;
        if number == 0 {
            return Ok(None);
        }
        let Some((first, &index)) = self.starts.range(..=number).next_back() else {
            return Err(format!("tile {number}, which no tileset has"));
        };
        let (id, set) = (number - first, &self.tilesets[index]);
        if let Some(error) = set
            .missing
            .get(&None)
            .or_else(|| set.missing.get(&Some(id)))
        {
            self.needed
                .get_or_init(|| match (&set.path, AssetError::clone(error)) {
                    (Some(path), error) => Cause::from(error).at(path),
                    (None, error) => error,
                });
        }
        let info = set.tileset.tiles.get(id as usize);
        if info.is_some_and(|info| info.region.is_some()) {
            return Ok(Some(Tile::of(index, id).with_flip_bits(gid)));
        }
        self.lost.get_or_init(|| (id, index, cell));
        Ok(None)
    }

    /// Call it when all the tiles of the file have been read. It fails if one of them lacks its
    /// image, and warns of those that are gone.
    pub(super) fn finish(&self, load: &Load) -> Result<(), Cause> {
        if let Some(error) = self.needed.get() {
            return Err(error.clone().into());
        }
        if let Some(&(id, index, cell)) = self.lost.get() {
            let place = cell.map(|IVec2 { x, y }| format!(" in cell ({x}, {y})"));
            load.warn(format_args!(
                "it uses tiles that are no longer in their tilesets, such as tile {id} of {}{}; \
                 nothing is drawn for them",
                quoted(&self.tilesets[index].tileset.name),
                place.unwrap_or_default()
            ));
        }
        Ok(())
    }

    pub(super) fn info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tilesets
            .get(tile.tileset())?
            .tileset
            .tiles
            .get(tile.id() as usize)
    }

    fn push(&mut self, set: Arc<TiledTileset>, element: Element<'_>) -> Result<usize, Cause> {
        if self.tilesets.len() == Tile::MAX_TILESETS {
            return Err(element.unsupported(format_args!(
                "a map with over {} tilesets",
                Tile::MAX_TILESETS
            )));
        }
        self.tilesets.push(set);
        Ok(self.tilesets.len() - 1)
    }
}
