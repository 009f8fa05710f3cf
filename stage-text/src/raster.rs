//! Draws one glyph into texels.

use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::outline::{Engine, HintingInstance, HintingOptions, SmoothMode, Target};
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use stage_core::Rect;
use stage_core::glam::{UVec2, Vec2, vec2};

use crate::Font;
use crate::error::guarded;
use crate::font::regular;
use crate::grow::Grower;
use crate::outline::Outline;

/// Sizes are rounded to this many parts of a texel, so that near ones share their glyphs.
const EM_STEPS: f32 = 8.0;
/// A glyph can start at this many places across a texel.
pub(crate) const PHASES: u8 = 4;
/// An outline's width is rounded to this many parts of an em.
const GROWTH_STEPS: f32 = 4096.0;
/// The widest outline, in ems. With it, a glyph of the largest size still fits in a page.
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

    /// How far a silhouette is grown across and down, for an em of so many texels.
    pub(crate) fn radius(self, em: Vec2) -> Vec2 {
        let radius = em * f32::from(self.growth.saturating_sub(1)) / GROWTH_STEPS;
        if self.smooth || self.growth <= 1 {
            radius
        } else {
            radius.round().max(Vec2::ONE)
        }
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
    texels: Vec<u8>,
}

impl Rasterizer {
    /// Takes a glyph's outline, and returns the texels that it needs around its point on the
    /// baseline. `None` if it is blank.
    pub(crate) fn load(&mut self, font: &Font, key: GlyphKey) -> Option<Rect> {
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
        let ink = self.outline.bounds(em)?;
        let reach = key.radius(em).ceil();
        // A clear border lets the edges fade when the glyph is drawn between pixels.
        let border = if key.smooth { 1.0 } else { 0.0 };
        let bounds = Rect {
            min: ink.min.floor() - reach,
            max: ink.max.ceil() + reach,
        }
        .grown(border);
        self.outline.map(|point| point - bounds.min);
        Some(bounds)
    }

    /// The loaded glyph in white, with straight alpha.
    pub(crate) fn fill(&mut self, size: UVec2, key: GlyphKey) -> &[u8] {
        self.coverage.clear();
        self.coverage.resize(size.element_product() as usize, 0);
        zeno::Mask::with_scratch(self.outline.path(), &mut self.scratch)
            .size(size.x, size.y)
            .render_into(&mut self.coverage, None);
        if !key.smooth {
            let hard = |coverage: &mut u8| *coverage = if *coverage < 128 { 0 } else { 255 };
            self.coverage.iter_mut().for_each(hard);
        }
        let radius = key.radius(key.em());
        self.grower
            .grow(&mut self.coverage, size.x as usize, radius, key.smooth);
        self.texels.clear();
        self.texels.extend(
            self.coverage
                .iter()
                .flat_map(|&coverage| [255, 255, 255, coverage]),
        );
        &self.texels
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
