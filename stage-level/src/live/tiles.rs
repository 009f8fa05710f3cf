//! The state of a built tile layer.

use std::sync::Arc;

use stage_core::glam::{IVec2, ivec2};
use stage_core::{Color, Footprint, NodeId, Rect, Stage, StageError, StateHasher};

use super::painter::Painter;
use super::palette::{Cells, Palette};
use super::pieces::{Layout, Pieces, TILES};
use crate::data::grid::chunks_of;
use crate::data::span::Span;
use crate::data::stack::Pushed;
use crate::geometry::slots::TileCorners;
use crate::{LevelError, Orientation, RenderOrder, StackedTile, Tile, TileGrid};

pub(super) type Watcher = fn(&mut Stage, NodeId, IVec2, Option<Tile>);

#[derive(Clone)]
pub(crate) struct Tiles {
    node: NodeId,
    pub(super) grid: TileGrid,
    pub(super) palette: Arc<Palette>,
    cells: Cells,
    /// Chunks in sight and rows are counted in the slots of its geometry.
    corners: TileCorners,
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
        corners: TileCorners,
    ) -> Result<Self, LevelError> {
        let orientation = corners.geometry.orientation();
        let y_sorted = stage.node(node)?.y_sort();
        if y_sorted && matches!(orientation, Orientation::Oblique { skew } if skew.y != 0.0) {
            return Err(LevelError::Invalid(format!(
                "the rows of the layer {:?} slope, so it cannot sort with the actors",
                stage.node(node)?.name()
            )));
        }
        let mut overhang = 0.0_f32;
        if y_sorted && cells.pivot.y != 1.0 && orientation == Orientation::Orthogonal {
            for (_, tile) in grid.iter() {
                overhang = overhang.max(palette.rect(tile, cells)?.max.y - cells.size.y);
            }
        }
        let mut tiles = Self {
            node,
            grid: grid.clone(),
            palette: palette.clone(),
            cells,
            corners,
            overhang,
            reach: Rect::from_size(cells.size),
            bounds: Rect::NOTHING,
            checksum: hash_of_orientation(orientation),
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
                tiles.admit(stage, cell, palette.rect(tile, cells)?)?;
            }
            tiles.checksum = tiles.checksum.wrapping_add(hash_of(cell, Some(tile)));
        }
        for pushed in grid.pushed() {
            tiles.admit(
                stage,
                pushed.cell,
                pushed.around(palette.rect(pushed.tile, cells)?),
            )?;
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
            self.admit_late(stage, cell, self.palette.rect(tile, self.cells)?)?;
        }
        let was_stacked = self.grid.is_stacked(cell);
        for pushed in self.grid.pushed_at(cell) {
            self.checksum = self.checksum.wrapping_sub(hash_of_pushed(pushed));
        }
        let old = self.grid.set(cell, tile);
        if old != tile || was_stacked {
            let change = hash_of(cell, tile).wrapping_sub(hash_of(cell, old));
            self.checksum = self.checksum.wrapping_add(change);
            self.outdate(cell, layout);
        }
        Ok(old)
    }

    pub(super) fn set_stacked(
        &mut self,
        stage: &mut Stage,
        cell: IVec2,
        tile: StackedTile,
    ) -> Result<Option<Tile>, LevelError> {
        let (layout, rect) = (self.layout(), self.palette.rect(tile.tile, self.cells)?);
        self.admit_late(stage, cell, Pushed::new(cell, 0, &tile).around(rect))?;
        let old = self.set(stage, cell, None)?;
        self.checksum = self.checksum.wrapping_add(hash_of(cell, Some(tile.tile)));
        self.grid.push(cell, tile);
        for pushed in self.grid.pushed_at(cell) {
            self.checksum = self.checksum.wrapping_add(hash_of_pushed(pushed));
        }
        self.outdate(cell, layout);
        Ok(old)
    }

    /// Has a cell painted again after a change, before which the layer had `layout`.
    fn outdate(&mut self, cell: IVec2, layout: Layout) {
        self.good_until = 0;
        let slot = self.corners.geometry.slot_of(cell);
        if !slot.is_some_and(|slot| self.pieces.outdate_cell(slot)) || self.layout() != layout {
            // It may have brought a new chunk or row into sight.
            self.spans.clear();
        }
    }

    pub(super) fn refresh(&mut self, stage: &mut Stage, areas: &[Option<Rect>], now: u64) {
        let (mut reach, geometry) = (self.reach, self.corners.geometry);
        reach.max += f32::from(self.corners.snaps);
        let chunks_under = |area: Rect| chunks_of(geometry.slots_showing(area, reach));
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
                corners: self.corners,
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

    /// Gets ready to show a tile that fills `rect`, from its cell's top left corner.
    fn admit(&mut self, stage: &mut Stage, cell: IVec2, rect: Rect) -> Result<(), LevelError> {
        let Some(slot) = self.corners.geometry.slot_of(cell) else {
            let IVec2 { x, y } = cell;
            return Err(LevelError::Invalid(format!(
                "the cell ({x}, {y}) is too far out to be drawn"
            )));
        };
        if !rect.is_empty() {
            self.reach = self.reach.union(rect);
            let corner = self.corners.of(cell);
            self.bounds = self.bounds.union(rect.translated(corner));
        }
        if self.y_sorted {
            let foot = self.corners.geometry.sorting_line(cell) + self.overhang;
            self.pieces.add(stage, self.node, slot.y, foot)?;
        }
        Ok(())
    }

    /// As [`admit`](Self::admit), once the layer is built.
    fn admit_late(&mut self, stage: &mut Stage, cell: IVec2, rect: Rect) -> Result<(), LevelError> {
        let before = self.bounds;
        self.admit(stage, cell, rect)?;
        if self.bounds != before {
            self.publish_bounds(stage)?;
        }
        Ok(())
    }

    /// The meshes of the pieces follow the cameras, so an empty one on the layer has its bounds.
    fn publish_bounds(&self, stage: &mut Stage) -> Result<(), StageError> {
        let mut node = stage.node_mut(self.node)?;
        node.edit_mesh(|mesh| mesh.set_footprint(Footprint::Rect(self.bounds)));
        Ok(())
    }

    fn layout(&self) -> Layout {
        if self.y_sorted {
            Layout::Rows
        } else if self.corners.geometry.orientation() != Orientation::Orthogonal {
            Layout::Bands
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
        for &span in &self.spans {
            (self.corners.geometry).chunks_in_use(&self.grid, span, &mut self.chunks);
        }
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

/// Zero for an orthogonal layer, whose hashes recordings hold.
fn hash_of_orientation(orientation: Orientation) -> u64 {
    let (kind, stagger, measures) = match orientation {
        Orientation::Orthogonal => return 0,
        Orientation::Isometric => (1_u32, 0, [0.0; 2]),
        Orientation::Staggered(stagger) => (2, stagger as u32, [0.0; 2]),
        Orientation::Hexagonal { stagger, side } => (3, stagger as u32, [side, 0.0]),
        Orientation::Oblique { skew } => (4, 0, skew.to_array()),
    };
    StateHasher::new().add(&(kind, stagger, measures)).finish()
}

fn hash_of_pushed(pushed: &Pushed) -> u64 {
    StateHasher::new().add(&pushed.bits()).finish()
}
