//! The layers of a level, with their tiles and their values.

use std::collections::btree_map::Entry;

use stage_assets::Cause;
use stage_core::glam::{BVec2, IVec2, Vec2, ivec2};

use super::budget::{Budget, CHUNK_CELLS, within};
use super::json::{self, LayerKind};
use super::level::Reader;
use super::scalars::{Whole, pair};
use super::tileset::Cutter;
use crate::{IntGrid, Layer, LayerContent, StackedTile, Tile, TileGrid};

/// A tile of a stack takes the memory of this many cells.
const STACKED_TILE_CELLS: u64 = 8;

impl Reader<'_> {
    pub(super) fn layer(&mut self, layer: &json::Layer) -> Result<Layer, Cause> {
        self.budget.cells(CHUNK_CELLS)?;
        let blank = json::LayerDef::default();
        let def = self
            .project
            .layer_def(layer.layer_def_uid)
            .unwrap_or(&blank);
        let tile_pivot = match layer.kind {
            LayerKind::Tiles => pair([def.tile_pivot_x, def.tile_pivot_y]),
            _ => Vec2::ZERO,
        };
        let content = match layer.kind {
            LayerKind::Entities => LayerContent::Objects(self.objects(layer)?),
            _ => LayerContent::Tiles(self.tiles(layer, tile_pivot)?),
        };
        let has_values = layer.kind == LayerKind::IntGrid;
        Ok(Layer {
            name: layer.identifier.clone(),
            class: format!("{:?}", layer.kind),
            content,
            offset: pair([layer.offset_x, layer.offset_y]),
            visible: layer.visible.unwrap_or(true),
            alpha: layer.opacity.map_or(1.0, |opacity| opacity.0),
            // LDtk counts how much a layer lags behind, and not how much it scrolls.
            parallax: 1.0 - pair([def.parallax_factor_x, def.parallax_factor_y]),
            parallax_scales: def.parallax_scaling != Some(false) && def.parallax_factor_x.0 != 0.0,
            cell_size: Some(layer.grid_size.size()),
            tile_pivot,
            int_grid: has_values.then(|| self.values(layer)).transpose()?,
            ..Layer::default()
        })
    }

    fn values(&mut self, layer: &json::Layer) -> Result<IntGrid, Cause> {
        let Some(values) = &layer.int_grid_csv else {
            return Err(Cause::Invalid(
                "there is no `intGridCsv`; save the project with LDtk 0.9 or later".into(),
            ));
        };
        if layer.columns.0 < 1 && !values.is_empty() {
            let columns = layer.columns.0;
            return Err(Cause::Invalid(format!(
                "`__cWid` is {columns}, yet there are cells"
            )));
        }
        let mut grid = self.project.empty_int_grid(layer.layer_def_uid);
        for (index, &Whole(value)) in (0..=i32::MAX).zip(values).filter(|(_, value)| value.0 > 0) {
            let cell @ IVec2 { x, y } = ivec2(index % layer.columns.0, index / layer.columns.0);
            let value = u16::try_from(value).map_err(|_| {
                Cause::Invalid(format!(
                    "the cell ({x}, {y}) holds {value}, and the most is 65535"
                ))
            })?;
            make_room(&grid.cells, cell, &mut self.budget)?;
            grid.set(cell, value);
        }
        Ok(grid)
    }

    fn tiles(&mut self, layer: &json::Layer, pivot: Vec2) -> Result<TileGrid, Cause> {
        let mut grid = TileGrid::new();
        if layer.tiles().is_empty() {
            return Ok(grid);
        }
        let Some(index) = self.project.tileset_index(layer.tileset()) else {
            // The editor keeps a layer's tiles when their tileset is deleted.
            self.warn(
                "layer",
                &layer.identifier,
                "has tiles but no tileset, so they are left out",
            );
            return Ok(grid);
        };
        let def = &self.project.defs.tilesets[index];
        if def.rel_path.is_empty() {
            let cause = match def.embed_atlas {
                Some(_) => "is the editor's own icons, so its tiles show nothing",
                None => "has no image, so its tiles show nothing",
            };
            self.warn("tileset", &def.identifier, cause);
        }
        let in_tileset = |cause| within("tileset", &def.identifier, cause);
        let cutter = match self.cutters.entry(index) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let image = self.images.tilesets.get(&index);
                entry.insert(Cutter::new(def, image, &mut self.budget).map_err(in_tileset)?)
            }
        };

        let cell_size = layer.grid_size.size();
        let spare = cell_size - cutter.tile_size();
        // Plain cells are drawn first, which is their true order only until a tile overlaps another cell.
        let (mut has_overhang, mut has_lost) = (spare.min_element() < 0.0, false);
        for listed in layer.tiles() {
            let id = cutter.id(pair(listed.src).as_ivec2(), &mut self.budget);
            let id = id.map_err(in_tileset)?;
            has_lost |= cutter.is_lost(id);
            let flips = BVec2::new(listed.flips.0 & 1 != 0, listed.flips.0 & 2 != 0);
            let mut tile = Tile::of(index, id);
            tile = if flips.x { tile.flipped_x() } else { tile };
            tile = if flips.y { tile.flipped_y() } else { tile };

            let cell = (pair(listed.px) / cell_size + 0.5).floor().as_ivec2();
            let shift = pair(listed.px) - cell.as_vec2() * cell_size;
            // The editor mirrors a tile about the middle of its cell, and not about its own.
            let offset = shift + Vec2::select(flips, spare * (1.0 - 2.0 * pivot), Vec2::ZERO);
            let alpha = listed.alpha.map_or(1.0, |alpha| alpha.0);
            has_overhang |= offset != Vec2::ZERO;
            make_room(&grid, cell, &mut self.budget)?;
            if has_overhang || alpha < 1.0 || grid.get(cell).is_some() {
                self.budget.cells(STACKED_TILE_CELLS)?;
                grid.push(
                    cell,
                    StackedTile {
                        offset,
                        alpha,
                        ..StackedTile::new(tile)
                    },
                );
            } else {
                grid.set(cell, tile);
            }
        }
        if has_lost {
            let cause = "has tiles beyond the edge of their image, which show nothing";
            self.warn("layer", &layer.identifier, cause);
        }
        Ok(grid)
    }
}

/// Counts the chunk that a cell lies in, if the grid has yet to store it.
fn make_room(grid: &TileGrid, cell: IVec2, budget: &mut Budget) -> Result<(), Cause> {
    match grid.row(crate::data::grid::chunk_of(cell).x, cell.y) {
        Some(_) => Ok(()),
        None => budget.cells(CHUNK_CELLS),
    }
}
