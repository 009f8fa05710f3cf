//! Glyphs that are pictures and not plain outlines: those of bitmap fonts and of colour fonts.

use stage_core::Rect;
use stage_core::glam::{UVec2, Vec2, Vec4, uvec2};

use crate::Font;

/// How a glyph is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "color-fonts"), allow(dead_code))]
pub(crate) enum Look {
    /// From its outline.
    Outline,
    /// From pixels that were made for one size. The text's colour multiplies them.
    Pixels,
    /// From layers that all take the text's colour.
    Tinted,
    /// From a picture that keeps its own colours.
    Colored,
}

/// Draws a font's pictures. It is a trait so that the linker drops the kinds that a game never
/// loads.
pub(crate) trait Pictures: Send + Sync {
    fn look(&self, glyph: u16) -> Look;

    /// The glyph's ink around its point on the baseline, at `em` texels to the em, with y down.
    fn bounds(&self, font: &Font, glyph: u16, em: Vec2) -> Option<Rect>;

    /// Draws the glyph on a clear canvas. A damaged one leaves it clear.
    fn draw(&self, font: &Font, glyph: u16, em: Vec2, smooth: bool, canvas: &mut Canvas);
}

/// Premultiplied texels.
pub(crate) struct Canvas {
    /// Where the glyph's point on the baseline lies.
    pub(crate) origin: Vec2,
    pub(crate) size: UVec2,
    pub(crate) texels: Vec<Vec4>,
}

impl Canvas {
    /// A clear one that covers whole texels around a glyph's point.
    pub(crate) fn new(bounds: Rect) -> Self {
        let size = bounds.size().as_uvec2();
        Self {
            origin: -bounds.min,
            size,
            texels: vec![Vec4::ZERO; size.element_product() as usize],
        }
    }

    /// Stretches an image of straight alpha over `place`, which is around the glyph's point.
    ///
    /// If `filtered`, it averages areas to reduce the image, and blends neighbours to enlarge it.
    pub(crate) fn stretch(
        &mut self,
        size: UVec2,
        pixel: &dyn Fn(UVec2) -> [u8; 4],
        place: Rect,
        filtered: bool,
    ) {
        let step = size.as_vec2() / place.size();
        let half = step.max(Vec2::ONE) / 2.0;
        let width = self.size.x;
        for (at, texel) in (0..).zip(&mut self.texels) {
            let center = uvec2(at % width, at / width).as_vec2() + 0.5;
            let center = (center - self.origin - place.min) * step;
            let (min, max) = match filtered {
                true => (center - half, center + half),
                false => (center.floor(), center.floor() + 1.0),
            };
            let (first, end) = (min.as_uvec2(), max.ceil().as_uvec2().min(size));
            for y in first.y..end.y {
                for x in first.x..end.x {
                    let corner = uvec2(x, y).as_vec2();
                    let share = (max.min(corner + 1.0) - min.max(corner)) / (max - min);
                    *texel += premultiplied(pixel(uvec2(x, y))) * share.element_product();
                }
            }
        }
    }

    /// Its texels with straight alpha.
    pub(crate) fn rgba(&self) -> impl Iterator<Item = [u8; 4]> {
        self.texels.iter().map(|&texel| {
            let straight = (texel.truncate() / texel.w).extend(texel.w);
            (straight * 255.0 + 0.5).to_array().map(|part| part as u8)
        })
    }
}

pub(crate) fn premultiplied(rgba: [u8; 4]) -> Vec4 {
    let color = Vec4::from(rgba.map(f32::from)) / 255.0;
    (color.truncate() * color.w).extend(color.w)
}
