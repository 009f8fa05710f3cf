//! The state of a built tile layer.

use std::sync::Arc;

use stage_core::glam::{IVec2, ivec2, vec2};
use stage_core::{Color, Footprint, NodeId, Rect, Stage, StageError, StateHasher};

use super::painter::Painter;
use super::palette::{Cells, Palette};
use super::pieces::{Layout, Pieces, TILES};
use super::turns::Turns;
use crate::data::grid::chunks_of;
use crate::data::span::Span;
use crate::data::stack::Pushed;
use crate::geometry::slots::TileCorners;
use crate::{LevelError, Orientation, RenderOrder, StackedTile, Tile, TileGrid};

pub(super) type Watcher = fn(&mut Stage, NodeId, IVec2, Option<Tile>);

pub(crate) struct Tiles {
    node: NodeId,
    pub(crate) grid: TileGrid,
    pub(crate) palette: Arc<Palette>,
    pub(crate) cells: Cells,
    /// Chunks in sight and rows are counted in the slots of its geometry.
    corners: TileCorners,
    /// It is y-sorted, and its tiles may hang down from their cells.
    hangs: bool,
    /// Holds a cell and any tile that the layer has had, from the cell's top left corner.
    reach: Rect,
    /// Holds every tile that the layer has had. It is the footprint of the layer's node.
    bounds: Rect,
    /// The sum of a hash of each tile with its cell, which a change updates without a pass over all.
    checksum: u64,
    turns: Turns,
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

stage_core::clone_by_field!(Tiles {
    node,
    grid,
    palette,
    cells,
    corners,
    hangs,
    reach,
    bounds,
    checksum,
    turns,
    watchers,
    y_sorted,
    pieces,
    spans,
    chunks,
    pushed,
    tint,
    good_until
});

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
        let is_orthogonal = orientation == Orientation::Orthogonal;
        let mut tiles = Self {
            node,
            grid: grid.clone(),
            palette: palette.clone(),
            cells,
            corners,
            hangs: y_sorted && cells.pivot.y != 1.0 && is_orthogonal,
            // Any other layer is drawn cell by cell.
            turns: if is_orthogonal {
                Turns::new(grid)
            } else {
                Turns::default()
            },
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
            tiles.checksum = tiles.checksum.wrapping_add(hash_of(grid, cell, tile));
        }
        for pushed in grid.pushed() {
            tiles.admit(
                stage,
                pushed.cell,
                pushed.around(palette.rect(pushed.tile, cells)?),
            )?;
        }
        if tiles.hangs {
            grid.iter()
                .for_each(|(cell, _)| tiles.move_line(stage, cell, 0.0));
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
        let old = self.grid.get(cell);
        if old != tile || self.grid.is_stacked(cell) {
            (self.grid.pushed_at(cell)).for_each(|pushed| self.turns.release(pushed, false));
            self.change(stage, cell, |grid| _ = grid.set(cell, tile));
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
        let (old, height) = (self.grid.get(cell), self.grid.pushed_at(cell).count());
        for (place, pushed) in (1..).zip(self.grid.pushed_at(cell)) {
            self.turns.release(pushed, place == height);
        }
        self.change(stage, cell, |grid| grid.set_stacked(cell, &tile));
        self.outdate(cell, layout);
        Ok(old)
    }

    /// A hash of its tiles, and of the order in which they are drawn.
    pub(super) fn checksum(&self) -> u64 {
        self.checksum.wrapping_add(self.turns.checksum)
    }

    /// Changes one cell, and with it the checksum and the line at which its row sorts.
    fn change(&mut self, stage: &mut Stage, cell: IVec2, edit: impl FnOnce(&mut TileGrid)) {
        let hash = |grid: &TileGrid| grid.get(cell).map_or(0, |top| hash_of(grid, cell, top));
        let (old, overhang) = (hash(&self.grid), self.overhang(cell));
        edit(&mut self.grid);
        self.checksum = (self.checksum.wrapping_sub(old)).wrapping_add(hash(&self.grid));
        self.move_line(stage, cell, overhang);
    }

    /// How far the tiles of a cell hang below it, where that counts for sorting.
    fn overhang(&self, cell: IVec2) -> f32 {
        if !self.hangs {
            return 0.0;
        }
        let rects = (self.grid.stack(cell)).flat_map(|it| self.palette.rect(it.tile, self.cells));
        rects.fold(0.0, |most, rect| most.max(rect.max.y - self.cells.size.y))
    }

    /// Keeps a row sorting at its lowest tile's bottom edge, after a cell's overhang was `before`.
    fn move_line(&self, stage: &mut Stage, cell: IVec2, before: f32) {
        let overhang = self.overhang(cell);
        if overhang == before {
            return;
        }
        let Some(mut row) = self
            .pieces
            .node(cell.y)
            .and_then(|it| stage.node_mut(it).ok())
        else {
            return;
        };
        let foot = self.corners.geometry.sorting_line(cell);
        let (old, mut line) = (row.pos().y, foot + overhang);
        if overhang > before {
            line = line.max(old);
        }
        for (other, _) in self
            .grid
            .iter_in(cell.with_x(i32::MIN), cell.with_x(i32::MAX))
        {
            if line >= old {
                break;
            }
            line = line.max(foot + self.overhang(other));
        }
        row.set_pos(vec2(0.0, line)).set_origin(vec2(0.0, line));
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
            let foot = self.corners.geometry.sorting_line(cell);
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
        let order = match self.corners.geometry.orientation() {
            Orientation::Orthogonal | Orientation::Oblique { .. } => self.palette.order,
            // Diamonds and hexagons interlock, so nearer ones must come later.
            _ => RenderOrder::RightDown,
        };
        let way = match order {
            RenderOrder::RightDown => ivec2(1, 1),
            RenderOrder::RightUp => ivec2(1, -1),
            RenderOrder::LeftDown => ivec2(-1, 1),
            RenderOrder::LeftUp => ivec2(-1, -1),
        };
        if self.y_sorted { way.with_y(1) } else { way }
    }
}

/// A hash of all that a cell holds, with `top` on top. A plain tile has the same however it got there.
fn hash_of(grid: &TileGrid, cell: IVec2, top: Tile) -> u64 {
    let mut hasher = StateHasher::new();
    hasher.add(&(cell, top.to_bits()));
    for (height, tile) in (0_u32..).zip(grid.pushed_at(cell)) {
        if height > 0 || !tile.is_plain() || grid.pushed_at(cell).nth(1).is_some() {
            hasher.add(&tile.bits());
        }
    }
    hasher.finish()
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
