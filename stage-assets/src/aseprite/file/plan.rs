//! What each frame draws and in which order, so that all the work is counted before any is done.

use std::collections::HashMap;
use std::ops::Range;

use stage_core::glam::UVec2;

use super::blend::{Mode, multiply};
use super::details::AsepriteLayer;
use super::document::{Cel, Content, Depth, Document, TileMasks};
use crate::limits::check;
use crate::texture::bitmap::{Area, CLEAR, Pixel, area};
use crate::{Cause, Limits};

pub(super) struct Step {
    pub(super) layer: usize,
    /// Never empty.
    pub(super) area: Area,
    pub(super) mode: Mode,
    pub(super) opacity: u8,
    pub(super) source: Source,
}

pub(super) enum Source {
    Cel(Grid, Option<Tiles>),
    Group(Vec<Step>),
}

/// The pixels or the cells of a cel.
pub(super) struct Grid {
    pub(super) block: usize,
    pub(super) width: u32,
    /// How many of the cel's pixels lie to the left of the canvas, and above it.
    pub(super) skipped: UVec2,
}

pub(super) struct Tiles {
    pub(super) block: usize,
    pub(super) size: UVec2,
    pub(super) count: usize,
    pub(super) zero_is_empty: bool,
    pub(super) masks: TileMasks,
}

/// A picture that one or more frames show.
pub(super) struct Picture {
    /// The first of those frames.
    pub(super) frame: usize,
    /// Outside of this it is clear.
    pub(super) area: Area,
    pub(super) fill: Pixel,
    pub(super) steps: Vec<Step>,
}

pub(super) struct Plan {
    pub(super) pictures: Vec<Picture>,
    /// The picture of each frame. Frames whose cels are all linked have the same one.
    pub(super) frames: Vec<usize>,
    /// How often each block is drawn from.
    pub(super) uses: Vec<usize>,
}

struct Planner<'a> {
    document: &'a Document<'a>,
    limits: &'a Limits,
    uses: Vec<usize>,
    work: u64,
}

pub(super) fn plan(
    document: &Document<'_>,
    drawn: &[bool],
    frames: Range<usize>,
    limits: &Limits,
) -> Result<Plan, Cause> {
    let uses = vec![0; document.blocks.len()];
    let mut planner = Planner {
        document,
        limits,
        uses,
        work: 0,
    };
    let mut layers = document.layers.iter().zip(drawn);
    let has_background = layers.any(|(layer, &drawn)| layer.is_background && drawn);
    let (mut pictures, mut shown, mut known) = (Vec::new(), Vec::new(), HashMap::new());
    for frame in frames {
        let cels = document.frames[frame].cels.iter().copied();
        let cels: Vec<_> = cels.filter(|cel| drawn[cel.layer]).collect();
        let key = (document.frames[frame].palette, cels);
        if !known.contains_key(&key) {
            pictures.push(planner.picture(frame, &key.1, has_background)?);
        }
        shown.push(*known.entry(key).or_insert(pictures.len() - 1));
    }
    Ok(Plan {
        pictures,
        frames: shown,
        uses: planner.uses,
    })
}

impl Planner<'_> {
    fn picture(
        &mut self,
        frame: usize,
        cels: &[Cel],
        has_background: bool,
    ) -> Result<Picture, Cause> {
        let document = self.document;
        let steps = self.steps(cels, &document.top_layers)?;
        let held = group_pixels(&steps);
        check(held, "image_pixels", self.limits.image_pixels, || {
            format!("{held} pixels in the nested groups of frame {frame}")
        })?;
        let (fill, covered) = match document.depth {
            // On a background layer, the transparent index is a colour like any other.
            Depth::Indexed { transparent } if has_background => {
                let palette = &document.palettes[document.frames[frame].palette];
                (
                    palette.color(transparent),
                    Area {
                        pos: UVec2::ZERO,
                        size: document.size,
                    },
                )
            }
            _ => (CLEAR, around(&steps)),
        };
        self.spend(area(covered.size))?;
        Ok(Picture {
            frame,
            area: covered,
            fill,
            steps,
        })
    }

    /// The steps for the cels that lie within these layers of one group, from the back.
    fn steps(&mut self, mut cels: &[Cel], siblings: &[usize]) -> Result<Vec<Step>, Cause> {
        let document = self.document;
        let mut steps = Vec::new();
        while let Some(cel) = cels.first() {
            // A group's layers follow it in the file, up to its next sibling.
            let next = siblings.partition_point(|&sibling| sibling <= cel.layer);
            let (place, layer) = match document.composes_groups {
                true => (next - 1, siblings[next - 1]),
                false => (cel.layer, cel.layer),
            };
            let (count, z_index, step) = if layer == cel.layer {
                (1, cel.z_index, self.cel(cel)?)
            } else {
                let end = siblings.get(next).copied().unwrap_or(usize::MAX);
                let count = cels.partition_point(|cel| cel.layer < end);
                let inner = self.steps(&cels[..count], &document.layers[layer].children)?;
                (
                    count,
                    0,
                    self.step(layer, around(&inner), 255, Source::Group(inner))?,
                )
            };
            let is_over_background = !document.layers[layer].is_background;
            let order = (
                is_over_background,
                place as i32 + i32::from(z_index),
                z_index,
            );
            steps.extend(step.map(|step| (order, step)));
            cels = &cels[count..];
        }
        steps.sort_by_key(|&(order, _)| order);
        Ok(steps.into_iter().map(|(_, step)| step).collect())
    }

    fn cel(&mut self, cel: &Cel) -> Result<Option<Step>, Cause> {
        let (block, size, tiles) = match (self.document.layers[cel.layer].kind, cel.content) {
            (kind @ 3.., _) => return Err(self.unsupported(format!("the type {kind}"), cel.layer)),
            (_, Content::Unknown(kind)) => {
                return Err(self.unsupported(format!("a cel of type {kind}"), cel.layer));
            }
            (_, Content::Pixels { block, size }) => (block, size, None),
            (_, Content::Tiles { block, size, masks }) => {
                (block, size, Some(self.tiles(cel.layer, masks)?))
            }
        };
        let scale = tiles.as_ref().map_or(UVec2::ONE, |tiles| tiles.size);
        let on_canvas = |at: UVec2| at.saturating_add_signed(cel.pos).min(self.document.size);
        let (min, max) = (on_canvas(UVec2::ZERO), on_canvas(size * scale));
        let shown = Area {
            pos: min,
            size: max - min,
        };
        let skipped = UVec2::ZERO.saturating_add_signed(-cel.pos);
        let blocks = [Some(block), tiles.as_ref().map(|tiles| tiles.block)];
        let source = Source::Cel(
            Grid {
                block,
                width: size.x,
                skipped,
            },
            tiles,
        );
        let step = self.step(cel.layer, shown, cel.opacity, source)?;
        for block in blocks.into_iter().flatten().filter(|_| step.is_some()) {
            if self.uses[block] == 0 {
                self.spend(self.document.blocks[block].items)?;
            }
            self.uses[block] += 1;
        }
        Ok(step)
    }

    fn tiles(&self, layer: usize, masks: TileMasks) -> Result<Tiles, Cause> {
        let details = &self.document.details;
        let AsepriteLayer { path, tileset, .. } = &details.layers[layer];
        let missing = || Cause::Invalid(format!("the layer {path:?} has tiles but no tileset"));
        let index = tileset.ok_or_else(missing)?;
        let tileset = &self.document.tilesets[index];
        let external = |file| self.unsupported(format!("the external tileset {file:?}"), layer);
        Ok(Tiles {
            block: tileset.block.clone().map_err(external)?,
            size: details.tilesets[index].tile_size,
            count: details.tilesets[index].tile_count,
            zero_is_empty: tileset.zero_is_empty,
            masks,
        })
    }

    /// `None` if it lies off the canvas.
    fn step(
        &mut self,
        layer: usize,
        shown: Area,
        opacity: u8,
        source: Source,
    ) -> Result<Option<Step>, Cause> {
        /// What a step costs besides its pixels. It also bounds the memory of a plan.
        const OVERHEAD: u64 = 256;
        let own = &self.document.layers[layer];
        let unknown = || self.unsupported(format!("the blend mode {}", own.blend), layer);
        let mode = Mode::from_number(own.blend).ok_or_else(unknown)?;
        self.spend(OVERHEAD + area(shown.size) * mode.cost())?;
        Ok((area(shown.size) > 0).then(|| Step {
            layer,
            area: shown,
            mode,
            opacity: multiply(opacity.into(), own.opacity.into()) as u8,
            source,
        }))
    }

    fn spend(&mut self, pixels: u64) -> Result<(), Cause> {
        self.work = self.work.saturating_add(pixels);
        check(
            self.work,
            "blended_pixels",
            self.limits.blended_pixels,
            || format!("{} pixels or more to blend", self.work),
        )
    }

    fn unsupported(&self, what: String, layer: usize) -> Cause {
        let path = &self.document.details.layers[layer].path;
        Cause::Unsupported(format!("{what} of the layer {path:?}"))
    }
}

fn around(steps: &[Step]) -> Area {
    let min = steps.iter().map(|step| step.area.pos).reduce(UVec2::min);
    let ends = steps.iter().map(|step| step.area.pos + step.area.size);
    let pos = min.unwrap_or_default();
    let size = ends.fold(pos, UVec2::max) - pos;
    Area { pos, size }
}

/// The most pixels that groups hold at once.
fn group_pixels(steps: &[Step]) -> u64 {
    let held = steps.iter().map(|step| match &step.source {
        Source::Group(inner) => area(step.area.size) + group_pixels(inner),
        Source::Cel(..) => 0,
    });
    held.max().unwrap_or(0)
}
