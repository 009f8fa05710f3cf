//! Turns a layout into quads, rasterising the glyphs that the atlas lacks.

use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, Region, ResourceError, Resources};

use crate::TextError;
use crate::atlas::{Atlas, Ticket};
use crate::claims::Claims;
use crate::crowding::{Crowding, SMALLEST_COARSENED_EM};
use crate::grid::{Grid, ladder, resolution_serves};
use crate::layout::Glyph;
use crate::library::Library;
use crate::picture::Look;
use crate::raster::{GlyphKey, PHASES, Rasterizer, em_steps, growth_steps};

/// Above this many pixels to the em, a fraction of one makes no visible difference.
const LARGEST_FINE_EM: f32 = 48.0;
/// A glyph that finds no room is reduced, but stays legible.
const SMALLEST_REDUCED_EM: f32 = 12.0;
/// Once a frame needs this share of the atlas, the sizes of a large glyph share their rasters.
const LARGE_SHARING_LOAD: f32 = 0.375;
/// Finer text shows the difference more, and saves less by it.
const FINE_SHARING_LOAD: f32 = 0.5;
/// Up to this share of the atlas, it can hold glyphs that labels may have stopped showing.
const ROOMY_LOAD: f32 = 0.125;

/// Glyphs that are drawn alike.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) glyphs: &'a [Glyph],
    /// The height of an em.
    pub(crate) size: f32,
    /// For unsmoothed text, the side of one of its pixels.
    pub(crate) pixel: Option<f32>,
    /// If positive, white silhouettes that are grown by this width take the place of the glyphs.
    pub(crate) outline: f32,
}

/// A glyph that is ready to draw.
pub(crate) struct Quad<'a> {
    /// Its place among the glyphs of its run.
    pub(crate) index: usize,
    /// In the text's space.
    pub(crate) rect: Rect,
    pub(crate) region: &'a Region,
    pub(crate) ticket: Ticket,
    /// It has colours of its own, so only the alpha of the text's colour applies to it.
    pub(crate) colored: bool,
}

pub(crate) struct Glyphs {
    pub(crate) atlas: Atlas,
    pub(crate) claims: Claims,
    pub(crate) rasterized: u64,
    pub(crate) crowded_out: u64,
    rasterizer: Rasterizer,
    crowding: Crowding,
}

enum Fetched {
    Held,
    Blank,
    NoRoom,
}

impl Glyphs {
    pub(crate) fn new(max_pages: usize) -> Self {
        Self {
            atlas: Atlas::new(max_pages),
            claims: Claims::default(),
            rasterized: 0,
            crowded_out: 0,
            rasterizer: Rasterizer::default(),
            crowding: Crowding::default(),
        }
    }

    pub(crate) fn begin_frame(&mut self) {
        self.atlas.begin_frame();
        if self.crowding.begin_frame(&self.atlas) {
            self.forget();
        }
        if !self.is_roomy() {
            self.claims.begin_round();
        }
    }

    /// Whether glyphs that nothing shows can stay without standing in another's way. One of them
    /// can hold a whole page to its filter, so there must be pages left to add.
    fn is_roomy(&self) -> bool {
        self.atlas.load() <= ROOMY_LOAD
            && self.atlas.page_count() + 1 < self.atlas.max_pages
            && self.crowding.largest_em.is_none()
    }

    pub(crate) fn forget(&mut self) {
        self.atlas.clear();
        self.rasterizer = Rasterizer::default();
        self.crowding.evicted_when_packed = self.atlas.evicted;
    }

    /// Gives `push` each glyph that can be drawn.
    ///
    /// Returns whether all had the raster that they asked for.
    pub(crate) fn quads(
        &mut self,
        library: &Library,
        resources: &mut Resources,
        run: Run<'_>,
        grid: &Grid,
        mut push: impl FnMut(Quad<'_>),
    ) -> Result<bool, TextError> {
        let grid = grid.for_run(run.size, run.pixel);
        let em = grid.density * run.size;
        let growth = growth_steps(run.outline / run.size);
        let fine = grid.exact && em.max_element() <= LARGEST_FINE_EM;
        let texel = grid.shrink / grid.density;
        let (mut complete, crowded_out) = (true, self.crowded_out);
        for (index, glyph) in run.glyphs.iter().enumerate() {
            let font = library.get(glyph.font);
            let look = font.map_or(Look::Outline, |font| font.look(glyph.id));
            let has_phases = fine && look == Look::Outline;
            let phases = if has_phases { f32::from(PHASES) } else { 1.0 };
            let mut pen = glyph.pos * grid.density;
            let mut phase = 0;
            if grid.exact {
                let x = (pen.x * phases).round() / phases;
                pen = vec2(x.floor(), pen.y.round());
                phase = ((x - pen.x) * phases) as u8;
            }
            let shown = GlyphKey {
                font: glyph.font,
                id: glyph.id,
                em: em_steps(em),
                phase,
                smooth: run.pixel.is_none(),
                growth,
                hinted: fine,
            };
            let picture = font.filter(|_| look != Look::Outline);
            let wanted = picture.map_or(shown, |font| shown.for_picture(font));
            let sprite = match self.atlas.find(&wanted) {
                Some(sprite) => Some(sprite),
                None => self
                    .supply(library, resources, wanted)?
                    .and_then(|key| self.atlas.find(&key)),
            };
            let Some(sprite) = sprite else {
                continue;
            };
            complete &= sprite.key == wanted;
            let (ratio, shift) = (shown.em() / sprite.key.em(), |key: GlyphKey| {
                vec2(f32::from(key.phase) / f32::from(PHASES), 0.0)
            });
            let corner = shift(wanted) + (sprite.bounds.min - shift(sprite.key)) * ratio;
            let rect = Rect::from_pos_size(
                grid.corner + (pen + corner) * texel,
                sprite.bounds.size() * ratio * texel,
            );
            push(Quad {
                index,
                rect,
                region: &sprite.region,
                ticket: sprite.ticket,
                colored: look == Look::Colored && growth == 0,
            });
        }
        if self.crowded_out == crowded_out {
            return Ok(complete);
        }
        self.crowding.overflowed = true;
        Err(TextError::AtlasFull {
            pages: self.atlas.max_pages,
        })
    }

    /// The best raster that the atlas has or can take for one that it lacks.
    fn supply(
        &mut self,
        library: &Library,
        resources: &mut Resources,
        wanted: GlyphKey,
    ) -> Result<Option<GlyphKey>, ResourceError> {
        let first = self.affordable(wanted);
        let may_reduce = wanted.em().max_element() >= SMALLEST_COARSENED_EM;
        let reduced = ladder()
            .rev()
            .filter(|em| may_reduce && (SMALLEST_REDUCED_EM..first.em().max_element()).contains(em))
            .map(|em| wanted.resized(Vec2::splat(em)));
        for key in std::iter::once(first).chain(reduced) {
            match self.fetch(library, resources, key)? {
                Fetched::Held => return Ok(Some(key)),
                Fetched::Blank => return Ok(None),
                Fetched::NoRoom => {}
            }
        }
        // Any size is better than a gap.
        self.crowded_out += 1;
        let larger = self.atlas.sizes_of(wanted, wanted.em().x).next();
        Ok(larger.or_else(|| self.atlas.sizes_of(wanted, 0.0).next_back()))
    }

    /// The raster to ask for, given how much else the frame needs.
    fn affordable(&self, wanted: GlyphKey) -> GlyphKey {
        let (em, longest) = (wanted.em(), wanted.em().max_element());
        if let Some(largest) = self
            .crowding
            .largest_em
            .filter(|&largest| longest > largest)
        {
            return wanted.resized(Vec2::splat(largest));
        }
        let sharing_load = if longest > LARGEST_FINE_EM {
            LARGE_SHARING_LOAD
        } else {
            FINE_SHARING_LOAD
        };
        if !wanted.smooth || longest < SMALLEST_COARSENED_EM || self.atlas.load() < sharing_load {
            return wanted;
        }
        let mut larger = self.atlas.sizes_of(wanted, em.x * 0.95);
        if let Some(near) = larger.find(|key| resolution_serves(key.em(), em)) {
            return near;
        }
        // A shape that has only this size saves nothing by a shared one, which is larger.
        let has_others = self.atlas.sizes_of(wanted, 0.0).next().is_some();
        ladder()
            .find(|&step| has_others && step >= longest)
            .map_or(wanted, |step| wanted.resized(Vec2::splat(step)))
    }

    fn fetch(
        &mut self,
        library: &Library,
        resources: &mut Resources,
        key: GlyphKey,
    ) -> Result<Fetched, ResourceError> {
        if self.atlas.find(&key).is_some() {
            return Ok(Fetched::Held);
        }
        let font = library.get(key.font);
        let Some((font, bounds)) = font.zip(font.and_then(|font| self.rasterizer.load(font, key)))
        else {
            return Ok(Fetched::Blank);
        };
        let size = bounds.size().as_uvec2();
        let Some(space) = self.atlas.reserve(resources, size, key.smooth)? else {
            return Ok(Fetched::NoRoom);
        };
        let texels = self.rasterizer.fill(font, key, bounds);
        self.atlas.insert(resources, space, key, bounds, texels)?;
        self.rasterized += 1;
        Ok(Fetched::Held)
    }
}
