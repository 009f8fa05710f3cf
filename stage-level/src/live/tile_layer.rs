use stage_core::glam::{IVec2, Vec2};
use stage_core::{NodeId, Rect, Stage, StageError};

use super::tiles::{Tiles, Watcher};
use super::{Extent, lend};

#[cfg(feature = "collide")]
use crate::colliders::{before_edit, tiles::TileRecipe};
use crate::{GridGeometry, LevelError, StackedTile, Terrain, Tile, TileGrid, TileInfo, TileRules};

/// A handle to a built layer of tiles. The tiles are in the tree, so it serves a clone of that too.
///
/// Its points are in the level's space, which is the world unless you move the level's root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileLayer {
    pub(crate) node: NodeId,
    pub(crate) geometry: GridGeometry,
    pub(crate) extent: Extent,
}

impl TileLayer {
    /// The layer's node. Its colour tints the tiles.
    pub fn node(self) -> NodeId {
        self.node
    }

    /// The size of a cell.
    pub fn cell_size(self) -> Vec2 {
        self.geometry.cell_size()
    }

    /// Where its cells lie, and which are next to each other.
    pub fn geometry(self) -> GridGeometry {
        self.geometry
    }

    /// The cell that holds a point.
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        self.geometry.cell_at(point)
    }

    /// The area of a cell, or the rectangle around one of another shape.
    pub fn cell_rect(self, cell: IVec2) -> Rect {
        self.geometry.cell_rect(cell)
    }

    /// The tile in a cell, or the top one of a stack. `None` if there is none, or the layer is gone.
    pub fn get(self, stage: &Stage, cell: IVec2) -> Option<Tile> {
        self.grid(stage).ok()?.get(cell)
    }

    /// The class, properties and shapes of the tile in a cell.
    pub fn info(self, stage: &Stage, cell: IVec2) -> Option<&TileInfo> {
        let tiles = self.tiles(stage).ok()?;
        Some(&tiles.palette.art(tiles.grid.get(cell)?)?.info)
    }

    /// Puts a tile, or `None`, in any cell, and returns what was there. It replaces a whole stack.
    ///
    /// The layer's colliders change with it. If they cannot, that is an error and nothing changes.
    pub fn set(
        self,
        stage: &mut Stage,
        cell: IVec2,
        tile: impl Into<Option<Tile>>,
    ) -> Result<Option<Tile>, LevelError> {
        let tile = tile.into();
        #[cfg(feature = "collide")]
        before_edit::<TileRecipe>(
            stage,
            self.node,
            cell,
            tile.map(StackedTile::new).as_slice(),
        )?;
        lend(stage, self.node, |stage, tiles: &mut Tiles| {
            let was_stacked = tiles.grid.is_stacked(cell);
            let old = tiles.set(stage, cell, tile)?;
            if old != tile || was_stacked {
                (tiles.watchers.iter()).for_each(|watcher| watcher(stage, self.node, cell, tile));
            }
            Ok(old)
        })
        .unwrap_or(Err(self.gone()))
    }

    /// As [`set`](Self::set), for a tile that is turned, off the grid or partly clear.
    ///
    /// Where tiles overlap, it is drawn when the [pushed](TileGrid::push) tile that it replaces was, or
    /// else before all that were pushed.
    pub fn set_stacked(
        self,
        stage: &mut Stage,
        cell: IVec2,
        tile: StackedTile,
    ) -> Result<Option<Tile>, LevelError> {
        #[cfg(feature = "collide")]
        before_edit::<TileRecipe>(stage, self.node, cell, std::slice::from_ref(&tile))?;
        lend(stage, self.node, |stage, tiles: &mut Tiles| {
            let shown = Some(tile.tile);
            let old = tiles.set_stacked(stage, cell, tile)?;
            (tiles.watchers.iter()).for_each(|watcher| watcher(stage, self.node, cell, shown));
            Ok(old)
        })
        .unwrap_or(Err(self.gone()))
    }

    /// Has `watcher` called with the layer's node, a cell and its new tile after each change, so
    /// that what is derived from the tiles is never out of date. It cannot read the layer itself.
    #[doc(hidden)]
    pub fn watcher_add(self, stage: &mut Stage, watcher: Watcher) -> Result<(), LevelError> {
        let add = |_: &mut Stage, tiles: &mut Tiles| tiles.watchers.push(watcher);
        lend(stage, self.node, add).ok_or(self.gone())
    }

    /// All its tiles as they are now.
    pub fn grid(self, stage: &Stage) -> Result<&TileGrid, LevelError> {
        Ok(&self.tiles(stage)?.grid)
    }

    /// Its tiles as they are now, to collide with. It does not matter whether they are shown.
    ///
    /// Fails unless the level is orthogonal.
    pub fn terrain<'a>(
        self,
        stage: &'a Stage,
        rules: &'a TileRules,
    ) -> Result<Terrain<'a>, LevelError> {
        Terrain::new(self.grid(stage)?, self.cell_size(), rules).on(self.geometry)
    }

    pub(crate) fn tiles(self, stage: &Stage) -> Result<&Tiles, LevelError> {
        stage
            .data::<Option<Tiles>>(self.node)
            .and_then(Option::as_ref)
            .ok_or(self.gone())
    }

    fn gone(self) -> LevelError {
        StageError::StaleNode(self.node).into()
    }
}
