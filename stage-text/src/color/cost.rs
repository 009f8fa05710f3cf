//! Refuses a paint graph that would take too long, or too much memory, to draw.
//!
//! A few hundred bytes can name the same layers billions of times over, and skrifa's own walk of
//! the graph cannot be stopped.

use cosmic_text::skrifa::GlyphId;
use cosmic_text::skrifa::raw::tables::colr::{Colr, Paint};

/// The most detailed flag in Noto Color Emoji has a third of this.
const MAX_VISITS: u32 = 1 << 15;
const MAX_DEPTH: u32 = 64;
/// Each of these holds two canvases while it is drawn.
const MAX_NESTED_COMPOSITES: u32 = 8;

#[derive(Clone, Copy, Default)]
struct Nesting {
    paints: u32,
    /// skrifa may walk what is inside a glyph's outline twice, so each of these doubles the cost.
    outlines: u32,
    composites: u32,
}

pub(super) fn is_affordable(colr: &Colr<'_>, glyph: GlyphId) -> bool {
    let mut visits_left = MAX_VISITS;
    match colr.v1_base_glyph(glyph) {
        Ok(Some((root, _))) => visit(colr, &root, Nesting::default(), &mut visits_left).is_some(),
        // Version 0 has one flat list.
        _ => matches!(colr.v0_base_glyph(glyph), Ok(Some(it)) if it.len() <= MAX_VISITS as usize),
    }
}

fn visit(colr: &Colr<'_>, paint: &Paint<'_>, mut within: Nesting, left: &mut u32) -> Option<()> {
    *left = left.checked_sub(1_u32.checked_shl(within.outlines)?)?;
    within.paints += 1;
    within.outlines += u32::from(matches!(paint, Paint::Glyph(_)));
    within.composites += u32::from(matches!(paint, Paint::Composite(_)));
    if within.paints > MAX_DEPTH || within.composites > MAX_NESTED_COMPOSITES {
        return None;
    }
    let mut enter = |paint: Paint<'_>| visit(colr, &paint, within, left);
    macro_rules! with_one_child {
        ($($kind:ident)*) => {
            match paint {
                $(Paint::$kind(paint) => enter(paint.paint().ok()?),)*
                _ => Some(()),
            }
        };
    }
    match paint {
        Paint::ColrLayers(layers) => (layers.first_layer_index() as usize..)
            .take(layers.num_layers().into())
            .try_for_each(|index| enter(colr.v1_layer(index).ok()?.0)),
        Paint::ColrGlyph(other) => enter(colr.v1_base_glyph(other.glyph_id().into()).ok()??.0),
        Paint::Composite(both) => {
            enter(both.backdrop_paint().ok()?)?;
            enter(both.source_paint().ok()?)
        }
        _ => with_one_child!(
            Glyph Transform VarTransform Translate VarTranslate
            Scale VarScale ScaleAroundCenter VarScaleAroundCenter
            ScaleUniform VarScaleUniform ScaleUniformAroundCenter VarScaleUniformAroundCenter
            Rotate VarRotate RotateAroundCenter VarRotateAroundCenter
            Skew VarSkew SkewAroundCenter VarSkewAroundCenter
        ),
    }
}
