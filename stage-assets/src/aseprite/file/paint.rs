//! Carries out a plan: inflates cels, and blends them into pictures.

use stage_core::glam::{UVec2, uvec2};

use super::cursor::within;
use super::document::{Depth, Document};
use super::palette::Palette;
use super::plan::{Grid, Picture, Source, Step, Tiles};
use crate::limits::check;
use crate::texture::bitmap::{Area, Bitmap, CLEAR, Pixel};
use crate::{Cause, Limits};

pub(super) struct Painter<'a> {
    document: &'a Document<'a>,
    limits: &'a Limits,
    /// A block is unpacked for its first use, and dropped after its last.
    unpacked: Vec<Option<Vec<u8>>>,
    uses_left: Vec<usize>,
    items_held: u64,
}

impl<'a> Painter<'a> {
    pub(super) fn new(document: &'a Document<'a>, uses: Vec<usize>, limits: &'a Limits) -> Self {
        Self {
            document,
            limits,
            unpacked: vec![None; uses.len()],
            uses_left: uses,
            items_held: 0,
        }
    }

    /// The pixels of the picture's area.
    pub(super) fn paint(&mut self, picture: &Picture) -> Result<Bitmap, Cause> {
        let palette = &self.document.palettes[self.document.frames[picture.frame].palette];
        let painted = self.group(&picture.steps, picture.area, picture.fill, palette);
        painted.map_err(within(|| format!("frame {}", picture.frame)))
    }

    fn group(
        &mut self,
        steps: &[Step],
        whole: Area,
        fill: Pixel,
        palette: &Palette,
    ) -> Result<Bitmap, Cause> {
        let mut bitmap = Bitmap::filled(whole.size, fill);
        for step in steps {
            let (corner, size) = (step.area.pos - whole.pos, step.area.size);
            let mut blend = |y, row: &[Pixel]| {
                let span = bitmap.span_mut(corner + uvec2(0, y), size.x);
                step.mode.blend_row(span, row, step.opacity);
            };
            match &step.source {
                Source::Group(inner) => {
                    let group = self.group(inner, step.area, CLEAR, palette)?;
                    (0..size.y).for_each(|y| blend(y, group.row(y)));
                }
                Source::Cel(grid, tiles) => {
                    let path = &self.document.details.layers[step.layer].path;
                    let drawn = self.cel(grid, tiles.as_ref(), size, palette, &mut blend);
                    drawn.map_err(within(|| format!("the layer {path:?}")))?;
                }
            }
        }
        Ok(bitmap)
    }

    /// Gives `take` each row of the part of a cel that is on the canvas.
    fn cel(
        &mut self,
        grid: &Grid,
        tiles: Option<&Tiles>,
        size: UVec2,
        palette: &Palette,
        take: &mut dyn FnMut(u32, &[Pixel]),
    ) -> Result<(), Cause> {
        let blocks = [Some(grid.block), tiles.map(|tiles| tiles.block)];
        blocks
            .into_iter()
            .flatten()
            .try_for_each(|block| self.unpack(block))?;
        let bytes = |block: usize| self.unpacked[block].as_deref().unwrap_or_default();
        let (depth, own) = (self.document.depth, bytes(grid.block));
        let cell_bytes = self.document.blocks[grid.block].item_bytes;
        let index = |at: UVec2| at.y as usize * grid.width as usize + at.x as usize;
        let mut row = vec![CLEAR; size.x as usize];
        for y in 0..size.y {
            let start = grid.skipped + uvec2(0, y);
            if let (Depth::Rgba, None) = (depth, tiles) {
                take(y, &own.as_chunks().0[index(start)..][..row.len()]);
                continue;
            }
            for (x, pixel) in (0..).zip(&mut row) {
                let at = start + uvec2(x, 0);
                *pixel = match tiles {
                    None => color(depth, own, index(at), palette),
                    Some(tiles) => {
                        let cell = &own[index(at / tiles.size) * cell_bytes..][..cell_bytes];
                        let found = tile_pixel(tiles, cell, at % tiles.size);
                        found.map_or(CLEAR, |index| {
                            color(depth, bytes(tiles.block), index, palette)
                        })
                    }
                };
            }
            take(y, &row);
        }
        blocks
            .into_iter()
            .flatten()
            .for_each(|block| self.release(block));
        Ok(())
    }

    fn unpack(&mut self, index: usize) -> Result<(), Cause> {
        if self.unpacked[index].is_none() {
            let block = &self.document.blocks[index];
            self.items_held = self.items_held.saturating_add(block.items);
            check(
                self.items_held,
                "image_pixels",
                self.limits.image_pixels,
                || {
                    format!(
                        "{} pixels in the cels that it needs at once",
                        self.items_held
                    )
                },
            )?;
            self.unpacked[index] = Some(block.unpack()?);
        }
        Ok(())
    }

    fn release(&mut self, index: usize) {
        self.uses_left[index] -= 1;
        if self.uses_left[index] == 0 {
            self.unpacked[index] = None;
            self.items_held -= self.document.blocks[index].items;
        }
    }
}

#[inline]
fn color(depth: Depth, bytes: &[u8], index: usize, palette: &Palette) -> Pixel {
    match depth {
        Depth::Rgba => bytes.as_chunks().0[index],
        Depth::Grey => {
            let [value, alpha] = bytes.as_chunks().0[index];
            [value, value, value, alpha]
        }
        Depth::Indexed { transparent } if bytes[index] == transparent => CLEAR,
        Depth::Indexed { .. } => palette.color(bytes[index]),
    }
}

/// Which pixel of the tileset a cell shows at a place within it.
#[inline]
fn tile_pixel(tiles: &Tiles, cell: &[u8], mut at: UVec2) -> Option<usize> {
    let cell = cell
        .iter()
        .rfold(0, |high, &byte| (high << 8) | u32::from(byte));
    let Tiles { size, masks, .. } = *tiles;
    let id = (cell & masks.id).unbounded_shr(masks.id.trailing_zeros()) as usize;
    if cell & masks.flip_x != 0 {
        at.x = size.x - 1 - at.x;
    }
    if cell & masks.flip_y != 0 {
        at.y = size.y - 1 - at.y;
    }
    if cell & masks.flip_diagonal != 0 {
        at = uvec2(at.y, at.x);
    }
    let is_tile = id < tiles.count && !(tiles.zero_is_empty && id == 0);
    let row = || id * size.y as usize + at.y as usize;
    (is_tile && at.cmplt(size).all()).then(|| row() * size.x as usize + at.x as usize)
}
