//! The painting of a tile layer's meshes.

use stage_core::glam::{IVec2, Vec2, ivec2};
use stage_core::{Color, Mesh};

use super::palette::{Cells, NEVER, Palette};
use super::pieces::Share;
use crate::data::grid::CHUNK;
use crate::data::stack::{Pushed, turn_within};
use crate::geometry::slots::TileCorners;
use crate::{Orientation, Tile, TileGrid};

pub(super) struct Painter<'a> {
    pub(super) grid: &'a TileGrid,
    pub(super) palette: &'a Palette,
    pub(super) cells: Cells,
    pub(super) corners: TileCorners,
    pub(super) way: IVec2,
    /// A share's key is the one row to paint.
    pub(super) by_row: bool,
    pub(super) tint: Color,
    pub(super) now: u64,
    /// The stacked tiles of the mesh that is being painted. It is kept for its memory.
    pub(super) pushed: &'a mut Vec<Pushed>,
}

impl Painter<'_> {
    /// Returns when the first of the frames painted ends.
    pub(super) fn paint(&mut self, mesh: &mut Mesh, shares: &[Share]) -> u64 {
        let (mut soonest, by_row) = (NEVER, self.by_row);
        self.pushed.clear();
        for band in shares.chunk_by(|a, b| a.1.y == b.1.y) {
            let (key, first) = band[0];
            for y in lines(first.y, self.way.y).filter(|&y| !by_row || y == key) {
                for (_, chunk) in band {
                    soonest = soonest.min(match self.corners.geometry.orientation() {
                        Orientation::Orthogonal => self.paint_row(mesh, chunk.x, y),
                        _ => self.paint_slots(mesh, chunk.x, y),
                    });
                }
            }
        }
        self.grid.sort_pushed(self.pushed);
        for pushed in self.pushed.iter() {
            soonest = soonest.min(self.paint_pushed(mesh, pushed));
        }
        soonest
    }

    /// Paints the cells that hold one plain tile, and puts the tiles of the others aside.
    fn paint_row(&mut self, mesh: &mut Mesh, chunk_x: i32, y: i32) -> u64 {
        let Some(row) = self.grid.row(chunk_x, y) else {
            return NEVER;
        };
        let stacks = self.grid.stack_row(chunk_x, y);
        if let Some(stacks) = stacks {
            self.pushed.extend_from_slice(&stacks.tiles);
        }
        let mut soonest = NEVER;
        for x in lines(chunk_x, self.way.x) {
            if let Some(tile) = row[x.rem_euclid(CHUNK) as usize]
                && !stacks.is_some_and(|stacks| stacks.has(x))
            {
                let corner = ivec2(x, y).as_vec2() * self.cells.size;
                soonest = soonest.min(self.paint_tile(mesh, tile, corner, 0.0, self.tint));
            }
        }
        soonest
    }

    /// Paints the part of a row of slots that lies in a column of their chunks.
    fn paint_slots(&self, mesh: &mut Mesh, chunk_x: i32, y: i32) -> u64 {
        let mut soonest = NEVER;
        for x in lines(chunk_x, self.way.x) {
            let Some(cell) = self.corners.geometry.cell_of_slot(ivec2(x, y)) else {
                continue;
            };
            if self.grid.is_stacked(cell) {
                for pushed in self.grid.pushed_at(cell) {
                    soonest = soonest.min(self.paint_pushed(mesh, pushed));
                }
            } else if let Some(tile) = self.grid.get(cell) {
                let corner = self.corners.of(cell);
                soonest = soonest.min(self.paint_tile(mesh, tile, corner, 0.0, self.tint));
            }
        }
        soonest
    }

    fn paint_pushed(&self, mesh: &mut Mesh, pushed: &Pushed) -> u64 {
        let corner = self.corners.of(pushed.cell) + pushed.offset;
        let mut color = self.tint;
        color.a *= pushed.alpha.clamp(0.0, 1.0);
        self.paint_tile(mesh, pushed.tile, corner, pushed.rotation, color)
    }

    #[inline]
    fn paint_tile(
        &self,
        mesh: &mut Mesh,
        tile: Tile,
        corner: Vec2,
        rotation: f32,
        color: Color,
    ) -> u64 {
        let Some(art) = self.palette.art(tile) else {
            return NEVER;
        };
        let (region, end) = art.frame(self.now);
        if region.is_some() {
            let rect = self.palette.rect_of(art, tile, self.cells);
            let mut place = rect.unit_transform() * tile.orientation();
            if rotation != 0.0 {
                place = turn_within(rect, rotation) * place;
            }
            place.translation += corner;
            mesh.push_quad(place, region, color);
        }
        end
    }
}

/// The columns or rows of a chunk, forwards or backwards.
fn lines(chunk: i32, way: i32) -> impl Iterator<Item = i32> {
    (0..CHUNK).map(move |step| chunk * CHUNK + if way > 0 { step } else { CHUNK - 1 - step })
}
