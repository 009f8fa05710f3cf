//! The state of a built tile layer.

use std::sync::Arc;

use stage_core::glam::{IVec2, Vec2, ivec2};
use stage_core::{Color, Footprint, NodeId, Rect, Stage, StageError, StateHasher};

use super::painter::Painter;
use super::palette::{Cells, Palette};
use super::pieces::{Layout, Pieces, TILES};
use crate::data::grid::chunks_of;
use crate::data::span::Span;
use crate::data::stack::Pushed;
use crate::{LevelError, RenderOrder, Tile, TileGrid};

pub(super) type Watcher = fn(&mut Stage, NodeId, IVec2, Option<Tile>);

#[derive(Clone)]
pub(crate) struct Tiles {
    node: NodeId,
    pub(super) grid: TileGrid,
    pub(super) palette: Arc<Palette>,
    cells: Cells,
    /// How far below its cells a y-sorted row sorts, where its tiles hang down from them.
    overhang: f32,
    /// Holds a cell and any tile that the layer has had, from the cell's top left corner.
    reach: Rect,
    /// Holds every tile that the layer has had. It is the footprint of the layer's node.
    bounds: Rect,
    /// The sum of a hash of each tile with its cell, which a change updates without a pass over all.
    pub(super) checksum: u64,
    pub(super) watchers: Vec<Watcher>,
    y_sorted: bool,
    pieces: Pieces,
    /// The chunks in sight of each view when they were last dealt out.
    spans: Vec<Span>,
    chunks: Vec<IVec2>,
    pushed: Vec<Pushed>,
    tint: Color,
    good_until: u64,
}

impl Tiles {
    pub(crate) fn new(
        stage: &mut Stage,
        node: NodeId,
        grid: &TileGrid,
        palette: &Arc<Palette>,
        cells: Cells,
    ) -> Result<Self, LevelError> {
        let y_sorted = stage.node(node)?.y_sort();
        let mut overhang = 0.0_f32;
        if y_sorted && cells.pivot.y != 1.0 {
            for (_, tile) in grid.iter() {
                overhang = overhang.max(palette.rect(tile, cells)?.max.y - cells.size.y);
            }
        }
        let mut tiles = Self {
            node,
            grid: grid.clone(),
            palette: palette.clone(),
            cells,
            overhang,
            reach: Rect::from_size(cells.size),
            bounds: Rect::NOTHING,
            checksum: 0,
            watchers: Vec::new(),
            y_sorted,
            pieces: Pieces::default(),
            spans: Vec::new(),
            chunks: Vec::new(),
            pushed: Vec::new(),
            tint: Color::WHITE,
            good_until: 0,
        };
        if !tiles.y_sorted {
            tiles.pieces.add_ring(stage, node)?;
        }
        for (cell, tile) in grid.iter() {
            if !grid.is_stacked(cell) {
                tiles.admit(stage, cell, tile, Vec2::ZERO)?;
            }
            tiles.checksum = tiles.checksum.wrapping_add(hash_of(cell, Some(tile)));
        }
        for pushed in grid.pushed() {
            tiles.admit(stage, pushed.cell, pushed.tile, pushed.offset)?;
            tiles.checksum = tiles.checksum.wrapping_add(hash_of_pushed(pushed));
        }
        stage.data_insert(node, TILES)?;
        tiles.publish_bounds(stage)?;
        Ok(tiles)
    }

    pub(super) fn set(
        &mut self,
        stage: &mut Stage,
        cell: IVec2,
        tile: Option<Tile>,
    ) -> Result<Option<Tile>, LevelError> {
        let layout = self.layout();
        if let Some(tile) = tile {
            let before = self.bounds;
            self.admit(stage, cell, tile, Vec2::ZERO)?;
            if self.bounds != before {
                self.publish_bounds(stage)?;
            }
        }
        let was_stacked = self.grid.is_stacked(cell);
        for pushed in self.grid.pushed_at(cell) {
            self.checksum = self.checksum.wrapping_sub(hash_of_pushed(pushed));
        }
        let old = self.grid.set(cell, tile);
        if old != tile || was_stacked {
            let change = hash_of(cell, tile).wrapping_sub(hash_of(cell, old));
            self.checksum = self.checksum.wrapping_add(change);
            self.good_until = 0;
            if !self.pieces.outdate_cell(cell) || self.layout() != layout {
                // It may have brought a new chunk or row into sight.
                self.spans.clear();
            }
        }
        Ok(old)
    }

    pub(super) fn refresh(&mut self, stage: &mut Stage, areas: &[Option<Rect>], now: u64) {
        let (reach, cell_size) = (self.reach, self.cells.size);
        let chunks_under = |area: Rect| {
            let corners = Rect {
                min: area.min - reach.max + cell_size,
                max: area.max - reach.min,
            };
            chunks_of(Span::under(corners, cell_size))
        };
        let spans = areas
            .iter()
            .map(|area| area.map_or(Span::ALL, chunks_under));
        if !spans.clone().eq(self.spans.iter().copied()) {
            self.spans.clear();
            self.spans.extend(spans);
            self.deal(stage);
        }
        let tint = stage.node(self.node).map_or(self.tint, |node| node.color());
        if std::mem::replace(&mut self.tint, tint).to_bytes() != tint.to_bytes() {
            self.pieces.outdate_all();
            self.good_until = 0;
        }
        if self.good_until <= now {
            let mut painter = Painter {
                way: self.way(),
                grid: &self.grid,
                palette: &self.palette,
                cells: self.cells,
                pushed: &mut self.pushed,
                by_row: self.y_sorted,
                tint,
                now,
            };
            self.good_until = self
                .pieces
                .repaint(stage, now, |mesh, shares| painter.paint(mesh, shares));
        }
    }

    /// Gets ready to show a tile.
    fn admit(
        &mut self,
        stage: &mut Stage,
        cell: IVec2,
        tile: Tile,
        offset: Vec2,
    ) -> Result<(), LevelError> {
        let rect = self.palette.rect(tile, self.cells)?.translated(offset);
        if !rect.is_empty() {
            self.reach = self.reach.union(rect);
            let corner = cell.as_vec2() * self.cells.size;
            self.bounds = self.bounds.union(rect.translated(corner));
        }
        Ok(self.add_row(stage, cell.y)?)
    }

    /// The meshes of the pieces follow the cameras, so an empty one on the layer has its bounds.
    fn publish_bounds(&self, stage: &mut Stage) -> Result<(), StageError> {
        let mut node = stage.node_mut(self.node)?;
        node.edit_mesh(|mesh| mesh.set_footprint(Footprint::Rect(self.bounds)));
        Ok(())
    }

    fn add_row(&mut self, stage: &mut Stage, row: i32) -> Result<(), StageError> {
        if !self.y_sorted {
            return Ok(());
        }
        let foot = (row as f32 + 1.0) * self.cells.size.y + self.overhang;
        self.pieces.add(stage, self.node, row, foot)
    }

    fn layout(&self) -> Layout {
        if self.y_sorted {
            Layout::Rows
        } else if self.reach == Rect::from_size(self.cells.size) {
            Layout::Ring
        } else if self.grid.has_stacks() {
            Layout::Whole
        } else {
            Layout::Bands
        }
    }

    fn deal(&mut self, stage: &mut Stage) {
        let way = self.way();
        self.chunks.clear();
        self.chunks.extend(
            self.spans
                .iter()
                .flat_map(|&span| self.grid.chunks_in(span)),
        );
        self.chunks
            .sort_unstable_by_key(|chunk| (chunk.y * way.y, chunk.x * way.x));
        self.chunks.dedup();
        self.pieces.deal(stage, self.layout(), &self.chunks);
        self.good_until = 0;
    }

    /// The step from one cell to the next one drawn, on each axis.
    fn way(&self) -> IVec2 {
        let way = match self.palette.order {
            RenderOrder::RightDown => ivec2(1, 1),
            RenderOrder::RightUp => ivec2(1, -1),
            RenderOrder::LeftDown => ivec2(-1, 1),
            RenderOrder::LeftUp => ivec2(-1, -1),
        };
        if self.y_sorted { way.with_y(1) } else { way }
    }
}

fn hash_of(cell: IVec2, tile: Option<Tile>) -> u64 {
    tile.map_or(0, |tile| {
        StateHasher::new().add(&(cell, tile.to_bits())).finish()
    })
}

fn hash_of_pushed(pushed: &Pushed) -> u64 {
    StateHasher::new().add(&pushed.bits()).finish()
}
