//! How a text's texels lie in its own space.

use stage_core::glam::{Affine2, Vec2, vec2};

use crate::layout::Layout;

/// Larger text stretches glyphs of this size.
pub(crate) const MAX_EM: f32 = 512.0;
const MIN_EM: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    /// Texels per unit of the layout.
    pub(crate) density: Vec2,
    /// Shrinks unsmoothed text until its pixels are a whole number of the screen's.
    pub(crate) shrink: Vec2,
    /// Where the layout's corner is drawn: off by less than a pixel, to meet the screen's.
    pub(crate) corner: Vec2,
    /// Each texel is meant for one pixel.
    pub(crate) exact: bool,
}

impl Grid {
    /// The sharpest for text that `to_pixels` puts on a screen of `scale`. It shrinks to `origin`.
    pub(crate) fn sharp(layout: &Layout, origin: Vec2, to_pixels: Affine2, scale: Vec2) -> Self {
        let mut grid = Self::unaligned(layout, origin, stretch(to_pixels), scale);
        let (x, y) = (to_pixels.matrix2.x_axis, to_pixels.matrix2.y_axis);
        let upright = (x.y / x.x).abs() < 1e-5 && (y.x / y.y).abs() < 1e-5;
        if upright && (grid.exact || layout.pixel.is_some()) {
            // Halves are common, and must not round either way with float error.
            const TIE_BREAK: f32 = 1.0 / 37.0;
            let pixel = to_pixels.transform_point2(grid.corner);
            grid.corner += ((pixel + TIE_BREAK).round() - pixel) / vec2(x.x, y.y);
        } else {
            grid.exact = false;
        }
        grid
    }

    /// One of a few sizes, at least as fine as `to_pixels` needs, for text whose scale is changing.
    pub(crate) fn stepped(layout: &Layout, origin: Vec2, to_pixels: Affine2, scale: Vec2) -> Self {
        let wanted = stretch(to_pixels).max_element() * layout.size;
        let em = ladder().find(|&em| em >= wanted).unwrap_or(MAX_EM);
        Self {
            exact: false,
            ..Self::unaligned(layout, origin, Vec2::splat(em / layout.size), scale)
        }
    }

    /// The same for a part of the text that has its own size, or its own size of pixel.
    pub(crate) fn for_run(&self, size: f32, pixel: Option<f32>) -> Self {
        let density = density_at(size, pixel, self.density);
        Self {
            density,
            exact: self.exact && pixel.is_none() && density == self.density,
            ..*self
        }
    }

    /// Whether it is good enough while the text moves.
    pub(crate) fn serves(&self, layout: &Layout, to_pixels: Affine2) -> bool {
        resolution_serves(self.density, density(layout, stretch(to_pixels)))
    }

    /// Whether the two put every glyph in the same place, as far as anyone can see.
    pub(crate) fn matches(&self, other: &Self, to_pixels: Affine2) -> bool {
        let drift = (self.corner - other.corner) * stretch(to_pixels);
        (self.exact, self.shrink) == (other.exact, other.shrink)
            && (self.density / other.density).abs_diff_eq(Vec2::ONE, 1e-5)
            && drift.abs_diff_eq(Vec2::ZERO, 1.0 / 128.0)
    }

    fn unaligned(layout: &Layout, origin: Vec2, stretch: Vec2, scale: Vec2) -> Self {
        let density = density(layout, stretch);
        let whole = |pixels: f32| {
            if pixels < 1.0 {
                1.0
            } else {
                (pixels + 0.01).floor() / pixels
            }
        };
        let shrink = layout
            .pixel
            .map_or(Vec2::ONE, |side| (scale * side).map(whole));
        Self {
            density,
            shrink,
            corner: origin - origin * shrink,
            exact: layout.pixel.is_none() && density == stretch,
        }
    }
}

/// The sizes that text shares when it cannot have its own, ascending, in texels to the em.
pub(crate) fn ladder() -> impl DoubleEndedIterator<Item = f32> {
    let doublings = (2..=9).map(|power| (1 << power) as f32);
    doublings
        .flat_map(|em| [em, em * 1.5])
        .filter(|&em| em <= MAX_EM)
}

/// Whether glyphs of one resolution pass for another: hardly enlarged, and reduced by at most half.
pub(crate) fn resolution_serves(had: Vec2, wanted: Vec2) -> bool {
    let surplus = had / wanted;
    surplus.min_element() >= 0.95 && surplus.max_element() <= 2.0
}

/// Whether a zoom is a multiple of a quarter, as one that stays is likely to be.
pub(crate) fn is_round(zoom: Vec2) -> bool {
    (zoom * 4.0).abs_diff_eq((zoom * 4.0).round(), 1e-4)
}

/// The pixels that a unit covers along each of the text's axes.
pub(crate) fn stretch(to_pixels: Affine2) -> Vec2 {
    vec2(
        to_pixels.matrix2.x_axis.length(),
        to_pixels.matrix2.y_axis.length(),
    )
}

fn density(layout: &Layout, stretch: Vec2) -> Vec2 {
    density_at(layout.size, layout.pixel, stretch)
}

fn density_at(size: f32, pixel: Option<f32>, stretch: Vec2) -> Vec2 {
    let wanted = pixel.map_or(stretch, |side| Vec2::splat(1.0 / side));
    wanted
        .max(Vec2::splat(MIN_EM / size))
        .min(Vec2::splat(MAX_EM / size))
}
