//! Draws the steps of a `COLR` glyph.

use cosmic_text::skrifa::FontRef;
use stage_core::Rect;
use stage_core::glam::{Affine2, UVec2, Vec2, Vec4, uvec2, vec2};

use super::blend::composite;
use super::brush::Fill;
use super::scene::{Scene, Step};
use crate::outline::Outline;
use crate::picture::Canvas;

/// An edge that reaches further, in texels, would overflow the rasteriser's arithmetic.
const MAX_REACH: f32 = 16_384.0;

/// How much of each texel in a rectangle lies within all of the clips.
#[derive(Default)]
struct Mask {
    corner: UVec2,
    size: UVec2,
    coverage: Vec<u8>,
}

/// `scale` is in texels to a font unit.
pub(super) fn paint(scene: &Scene, tables: &FontRef<'_>, scale: Vec2, canvas: &mut Canvas) {
    let to_texels =
        Affine2::from_translation(canvas.origin) * Affine2::from_scale(scale * vec2(1.0, -1.0));
    let area = canvas.texels.len();
    let whole = Mask {
        corner: UVec2::ZERO,
        size: canvas.size,
        coverage: vec![255; area],
    };
    let (mut outline, mut scratch) = (Outline::default(), zeno::Scratch::default());
    let (mut masks, mut layers_below) = (Vec::new(), Vec::new());
    for step in &scene.steps {
        let mask = masks.last().unwrap_or(&whole);
        match step {
            Step::PushClip(clip, transform) => {
                clip.load(tables, to_texels * *transform, &mut outline);
                masks.push(mask.within(&mut outline, &mut scratch));
            }
            Step::PopClip => _ = masks.pop(),
            Step::Fill(Fill::Solid(color), _) => mask.fill(canvas, |_| *color),
            Step::Fill(Fill::Gradient(gradient), transform) => {
                let to_texels = to_texels * *transform;
                if to_texels.matrix2.determinant().is_normal() {
                    let back = to_texels.inverse();
                    mask.fill(canvas, |at| gradient.color_at(back.transform_point2(at)));
                }
            }
            Step::PushLayer => {
                layers_below.push(std::mem::replace(
                    &mut canvas.texels,
                    vec![Vec4::ZERO; area],
                ));
            }
            Step::PopLayer(mode) => {
                let below = layers_below.pop().unwrap_or_default();
                for (texel, below) in canvas.texels.iter_mut().zip(below) {
                    *texel = composite(*mode, *texel, below);
                }
            }
        }
    }
}

impl Mask {
    /// The part of it that lies inside `outline`.
    fn within(&self, outline: &mut Outline, scratch: &mut zeno::Scratch) -> Self {
        let own = Rect::from_pos_size(self.corner.as_vec2(), self.size.as_vec2());
        let bounds = Rect::around(outline.points()).intersection(own);
        let is_near = |point: Vec2| point.abs().cmple(Vec2::splat(MAX_REACH)).all();
        if bounds.is_empty() || !outline.points().all(is_near) {
            return Self::default();
        }
        let corner = bounds.min.as_uvec2();
        let size = bounds.max.ceil().as_uvec2() - corner;
        let mut coverage = vec![0; size.element_product() as usize];
        outline.map(|point| point - corner.as_vec2());
        zeno::Mask::with_scratch(outline.path(), scratch)
            .size(size.x, size.y)
            .render_into(&mut coverage, None);

        let offset = corner - self.corner;
        for (y, row) in (offset.y..).zip(coverage.chunks_mut(size.x as usize)) {
            let outer = &self.coverage[(y * self.size.x + offset.x) as usize..];
            for (own, &outer) in row.iter_mut().zip(outer) {
                *own = ((u16::from(*own) * u16::from(outer) + 127) / 255) as u8;
            }
        }
        Self {
            corner,
            size,
            coverage,
        }
    }

    /// Lays the colour at the centre of each texel over the canvas.
    fn fill(&self, canvas: &mut Canvas, color_at: impl Fn(Vec2) -> Vec4) {
        let rows = self.coverage.chunks(self.size.x.max(1) as usize);
        for (y, row) in (self.corner.y..).zip(rows) {
            for (x, &coverage) in (self.corner.x..).zip(row).filter(|(_, it)| **it > 0) {
                let color = color_at(uvec2(x, y).as_vec2() + 0.5) * (f32::from(coverage) / 255.0);
                let texel = &mut canvas.texels[(y * canvas.size.x + x) as usize];
                *texel = color + *texel * (1.0 - color.w);
            }
        }
    }
}
