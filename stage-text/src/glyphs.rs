//! Turns a layout into quads, rasterising the glyphs that the atlas lacks.

use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, Region, ResourceError, Resources};

use crate::TextError;
use crate::atlas::{Atlas, Sprite, Ticket};
use crate::grid::Grid;
use crate::layout::Layout;
use crate::library::Library;
use crate::raster::{EM_STEPS, GlyphKey, PHASES, Rasterizer};

/// Above this many pixels to the em, a fraction of one makes no visible difference.
const LARGEST_FINE_EM: f32 = 48.0;
/// A glyph that finds no room is halved, but stays legible.
const SMALLEST_REDUCED_EM: f32 = 12.0;

pub(crate) struct Glyphs {
    pub(crate) atlas: Atlas,
    pub(crate) rasterized: u64,
    rasterizer: Rasterizer,
    /// The count of evictions when the atlas was last empty.
    evicted_when_packed: u64,
    overflowed: bool,
}

enum Fetched<'a> {
    Sprite(&'a Sprite),
    Blank,
    NoRoom,
}

impl Glyphs {
    pub(crate) fn new(max_pages: usize) -> Self {
        Self {
            atlas: Atlas::new(max_pages),
            rasterized: 0,
            rasterizer: Rasterizer::default(),
            evicted_when_packed: 0,
            overflowed: false,
        }
    }

    pub(crate) fn begin_frame(&mut self) {
        self.atlas.frame += 1;
        // The holes that evictions left may be all that stood in the way.
        if std::mem::take(&mut self.overflowed) && self.atlas.evicted != self.evicted_when_packed {
            self.forget();
        }
    }

    pub(crate) fn forget(&mut self) {
        self.atlas.clear();
        self.rasterizer = Rasterizer::default();
        self.evicted_when_packed = self.atlas.evicted;
    }

    /// Gives `push` each glyph that fits, with its rectangle in the text's space.
    ///
    /// Returns whether all had their full resolution.
    pub(crate) fn quads(
        &mut self,
        library: &Library,
        resources: &mut Resources,
        layout: &Layout,
        grid: &Grid,
        mut push: impl FnMut(Rect, &Region, Ticket),
    ) -> Result<bool, TextError> {
        let em = grid.density * layout.size;
        let fine = grid.exact && em.max_element() <= LARGEST_FINE_EM;
        let phases = if fine { f32::from(PHASES) } else { 1.0 };
        let texel = grid.shrink / grid.density;
        let (mut complete, mut missing) = (true, false);
        for glyph in &layout.glyphs {
            let mut pen = glyph.pos * grid.density;
            let mut phase = 0;
            if grid.exact {
                let x = (pen.x * phases).round() / phases;
                pen = vec2(x.floor(), pen.y.round());
                phase = ((x - pen.x) * phases) as u8;
            }
            let mut reduction = 1.0;
            loop {
                let full = reduction == 1.0;
                let key = GlyphKey {
                    font: glyph.font,
                    id: glyph.id,
                    em: (em / reduction * EM_STEPS)
                        .round()
                        .max(Vec2::ONE)
                        .to_array()
                        .map(|steps| steps as u16),
                    phase: if full { phase } else { 0 },
                    smooth: layout.pixel.is_none(),
                    hinted: fine && full,
                };
                match self.fetch(library, resources, key)? {
                    Fetched::Sprite(Sprite {
                        region,
                        bounds,
                        ticket,
                        ..
                    }) => {
                        let pos = grid.corner + (pen + bounds.min * reduction) * texel;
                        push(
                            Rect::from_pos_size(pos, bounds.size() * reduction * texel),
                            region,
                            *ticket,
                        );
                    }
                    Fetched::Blank => {}
                    Fetched::NoRoom
                        if em.max_element() / reduction >= 2.0 * SMALLEST_REDUCED_EM =>
                    {
                        (reduction, complete) = (reduction * 2.0, false);
                        continue;
                    }
                    Fetched::NoRoom => missing = true,
                }
                break;
            }
        }
        self.overflowed |= missing;
        if missing {
            Err(TextError::AtlasFull {
                pages: self.atlas.max_pages,
            })
        } else {
            Ok(complete)
        }
    }

    fn fetch(
        &mut self,
        library: &Library,
        resources: &mut Resources,
        key: GlyphKey,
    ) -> Result<Fetched<'_>, ResourceError> {
        if self.atlas.find(&key).is_none() {
            let Some(bounds) = library
                .get(key.font)
                .and_then(|font| self.rasterizer.load(font, key))
            else {
                return Ok(Fetched::Blank);
            };
            let size = bounds.size().as_uvec2();
            let Some(space) = self.atlas.reserve(resources, size, key.smooth)? else {
                return Ok(Fetched::NoRoom);
            };
            self.atlas.insert(
                resources,
                space,
                key,
                bounds,
                self.rasterizer.fill(size, key.smooth),
            )?;
            self.rasterized += 1;
        }
        Ok(self
            .atlas
            .find(&key)
            .map_or(Fetched::Blank, Fetched::Sprite))
    }
}
