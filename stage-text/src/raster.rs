//! Draws one glyph into texels.

use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::outline::{Engine, HintingInstance, HintingOptions, SmoothMode, Target};
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use stage_core::Rect;
use stage_core::glam::{Vec2, vec2};

use crate::Font;
use crate::error::guarded;
use crate::font::regular;
use crate::grow::Grower;
use crate::outline::{Outline, plausible};
use crate::picture::{Canvas, Look};

/// Sizes are rounded to this many parts of a texel, so that near ones share their glyphs.
const EM_STEPS: f32 = 8.0;
/// A glyph can start at this many places across a texel.
pub(crate) const PHASES: u8 = 4;
/// An outline's width is rounded to this many parts of an em.
const GROWTH_STEPS: f32 = 4096.0;
/// The widest outline, in ems.
const MAX_GROWTH: f32 = 0.5;
const HINTED_SIZES_KEPT: usize = 8;

/// Everything that a glyph's texels depend on. The rasters of one shape sort together, by size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GlyphKey {
    pub(crate) id: u16,
    pub(crate) font: u32,
    pub(crate) smooth: bool,
    /// 0 for the glyph itself. Otherwise it is a silhouette, grown by one less than this many
    /// `GROWTH_STEPS`.
    pub(crate) growth: u16,
    /// The width and height of an em, in `EM_STEPS`.
    pub(crate) em: [u16; 2],
    pub(crate) phase: u8,
    pub(crate) hinted: bool,
}

impl GlyphKey {
    /// The width and height of an em, in texels.
    pub(crate) fn em(self) -> Vec2 {
        Vec2::from(self.em.map(f32::from)) / EM_STEPS
    }

    /// The raster to make for a picture, which has no phases or hints. A bitmap gains nothing from
    /// being enlarged before the renderer filters it.
    pub(crate) fn for_picture(self, font: &Font) -> Self {
        let is_filtered_bitmap = self.smooth && font.look(self.id) == Look::Pixels;
        let largest = font.pixels_per_em.filter(|_| is_filtered_bitmap);
        self.resized(self.em().min(Vec2::splat(largest.unwrap_or(f32::MAX))))
    }

    /// The same shape at another size, made for no particular pixels.
    pub(crate) fn resized(self, em: Vec2) -> Self {
        Self {
            em: em_steps(em),
            phase: 0,
            hinted: false,
            ..self
        }
    }
}

pub(crate) fn em_steps(em: Vec2) -> [u16; 2] {
    let steps = (em * EM_STEPS).round().max(Vec2::ONE);
    steps.to_array().map(|steps| steps as u16)
}

/// The `growth` of a key, for an outline that is so many ems wide.
pub(crate) fn growth_steps(width: f32) -> u16 {
    if width > 0.0 {
        (width.min(MAX_GROWTH) * GROWTH_STEPS).round() as u16 + 1
    } else {
        0
    }
}

#[derive(Default)]
pub(crate) struct Rasterizer {
    grower: Grower,
    outline: Outline,
    /// By font and height, the newest last. `None` if the font's hints cannot be run.
    hintings: Vec<((u32, u16), Option<HintingInstance>)>,
    scratch: zeno::Scratch,
    coverage: Vec<u8>,
    texels: Vec<[u8; 4]>,
}

impl Rasterizer {
    /// Takes a glyph, and returns the texels that it needs around its point on the baseline.
    /// `None` if it is blank.
    pub(crate) fn load(&mut self, font: &Font, key: GlyphKey) -> Option<Rect> {
        let ink = match font.picture_of(key.id) {
            // Float error must not add a row to a picture that ends on a texel's edge.
            Some(pictures) => {
                plausible(pictures.bounds(font, key.id, key.em())?, key.em())?.grown(-1e-4)
            }
            None => self.load_outline(font, key)?,
        };
        let reach = Growth::of(font, key).radius.ceil();
        // A clear border lets the edges fade when the glyph is drawn between pixels.
        let border = if key.smooth { 1.0 } else { 0.0 };
        let bounds = Rect {
            min: ink.min.floor() - reach,
            max: ink.max.ceil() + reach,
        };
        Some(bounds.grown(border)).filter(|bounds| !bounds.is_empty())
    }

    /// The loaded glyph with straight alpha. An outline or a silhouette is white.
    pub(crate) fn fill(&mut self, font: &Font, key: GlyphKey, bounds: Rect) -> &[u8] {
        let size = bounds.size().as_uvec2();
        self.coverage.clear();
        self.texels.clear();
        if let Some(pictures) = font.picture_of(key.id) {
            let mut canvas = Canvas::new(bounds);
            pictures.draw(font, key.id, key.em(), key.smooth, &mut canvas);
            self.texels.extend(canvas.rgba());
            self.coverage
                .extend(self.texels.iter().map(|texel| texel[3]));
        } else {
            self.coverage.resize(size.element_product() as usize, 0);
            self.outline.map(|point| point - bounds.min);
            zeno::Mask::with_scratch(self.outline.path(), &mut self.scratch)
                .size(size.x, size.y)
                .render_into(&mut self.coverage, None);
        }
        // A bitmap font's pixels are as its artist drew them, half-clear ones included.
        if !key.smooth && font.look(key.id) != Look::Pixels {
            let hard = |coverage: &mut u8| *coverage = if *coverage < 128 { 0 } else { 255 };
            self.coverage.iter_mut().for_each(hard);
        }
        if key.growth > 0 {
            let Growth { radius, smooth } = Growth::of(font, key);
            (self.grower).grow(&mut self.coverage, size.x as usize, radius, smooth);
            self.texels.clear();
        }
        self.texels.resize(self.coverage.len(), [255; 4]);
        for (texel, &coverage) in self.texels.iter_mut().zip(&self.coverage) {
            texel[3] = coverage;
        }
        self.texels.as_flattened()
    }

    /// Returns the rectangle around it.
    fn load_outline(&mut self, font: &Font, key: GlyphKey) -> Option<Rect> {
        let tables = font.tables()?;
        let em = key.em();
        let size = Size::new(em.y);
        let name = (key.font, key.em[1]);
        if key.hinted && self.hintings.iter().all(|(known, _)| *known != name) {
            if self.hintings.len() == HINTED_SIZES_KEPT {
                self.hintings.remove(0);
            }
            self.hintings.push((name, vertical_hinting(&tables, size)));
        }
        let hinting = self
            .hintings
            .iter()
            .find(|(known, _)| key.hinted && *known == name);
        self.outline.load(
            &tables,
            key.id,
            size,
            hinting.and_then(|(_, hinting)| hinting.as_ref()),
        );

        let shift = vec2(f32::from(key.phase) / f32::from(PHASES), 0.0);
        self.outline
            .map(|point| point * vec2(em.x / em.y, 1.0) + shift);
        self.outline.bounds(em)
    }
}

/// How far a silhouette is grown, across and down.
struct Growth {
    radius: Vec2,
    smooth: bool,
}

impl Growth {
    fn of(font: &Font, key: GlyphKey) -> Self {
        let is_native = font.look(key.id) == Look::Pixels && font.pixels_per_em == Some(key.em().y);
        let smooth = key.smooth && !is_native;
        let mut radius = key.em() * f32::from(key.growth.saturating_sub(1)) / GROWTH_STEPS;
        if !smooth && key.growth > 1 {
            radius = radius.round().max(Vec2::ONE);
        }
        Self { radius, smooth }
    }
}

/// Runs the font's own hints to put horizontal edges on pixels, and leaves widths as laid out.
fn vertical_hinting(tables: &FontRef<'_>, size: Size) -> Option<HintingInstance> {
    let options = HintingOptions {
        engine: Engine::Interpreter,
        target: Target::Smooth {
            mode: SmoothMode::Light,
            symmetric_rendering: true,
            preserve_linear_metrics: true,
        },
    };
    guarded(|| {
        HintingInstance::new(&tables.outline_glyphs(), size, &regular(tables), options).ok()
    })?
}
