//! Grows a glyph's coverage, to make its outline.
//!
//! It works on texels and not on curves, so that it serves every kind of font, and so that a wide
//! outline round a tight curve has none of the holes that a stroke would leave.

use stage_core::glam::{Vec2, vec2};

/// Up to this radius, each texel is compared with all of its neighbours.
const LARGEST_SEARCH: f32 = 4.0;

#[derive(Default)]
pub(crate) struct Grower {
    source: Vec<u8>,
    /// For each texel, the one that seems to hold the nearest ink.
    nearest: Vec<Option<[u16; 2]>>,
}

/// The round brush that is drawn along a glyph's edge.
#[derive(Clone, Copy)]
struct Brush {
    radius: f32,
    /// Makes an ellipse round, for text that is stretched.
    squeeze: Vec2,
    smooth: bool,
}

impl Brush {
    /// The coverage that a texel gives to one that lies `offset` away, before it is clamped.
    fn reach(self, coverage: u8, offset: Vec2) -> f32 {
        let (coverage, distance) = (f32::from(coverage), (offset * self.squeeze).length());
        if self.smooth {
            // A texel that is half covered has the edge at its centre.
            coverage + (self.radius - distance) * 255.0
        } else if distance < self.radius + 0.5 {
            // Too little to show, but it makes the nearest of equals win.
            coverage - distance / 2048.0
        } else {
            (self.radius - distance) * 255.0
        }
    }
}

impl Grower {
    /// Grows rows of `width` texels, which have room for it. Unless `smooth`, it adds whole texels.
    pub(crate) fn grow(&mut self, coverage: &mut [u8], width: usize, radius: Vec2, smooth: bool) {
        if radius.min_element() <= 0.0 || coverage.is_empty() {
            return;
        }
        let brush = Brush {
            radius: radius.max_element(),
            squeeze: radius.max_element() / radius,
            smooth,
        };
        self.source.clear();
        self.source.extend_from_slice(coverage);
        if brush.radius <= LARGEST_SEARCH {
            self.stamp(coverage, width, brush);
        } else {
            self.sweep(coverage, width, brush);
        }
    }

    /// Exact, at a cost that grows with the brush's area.
    fn stamp(&self, coverage: &mut [u8], width: usize, brush: Brush) {
        let (reach, height) = (brush.radius.ceil() as isize, coverage.len() / width);
        let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
        for (dx, dy) in offsets {
            let gain = brush.reach(255, vec2(dx as f32, dy as f32)).round() as i32 - 255;
            if gain <= -255 {
                continue;
            }
            for y in 0..height {
                let Some(from) = y.checked_add_signed(dy).filter(|&from| from < height) else {
                    continue;
                };
                let to = coverage[y * width..][..width].iter_mut();
                let from = self.source[from * width..][..width].iter();
                let pairs = (to.skip((-dx).max(0) as usize)).zip(from.skip(dx.max(0) as usize));
                for (to, &from) in pairs.filter(|(_, from)| **from > 0) {
                    *to = (*to).max((i32::from(from) + gain).clamp(0, 255) as u8);
                }
            }
        }
    }

    /// A distance transform: two sweeps hand the nearest ink from neighbour to neighbour.
    fn sweep(&mut self, coverage: &mut [u8], width: usize, brush: Brush) {
        let (source, nearest) = (&self.source, &mut self.nearest);
        let height = source.len() / width;
        let place = |at: usize| [(at % width) as u16, (at / width) as u16];
        nearest.clear();
        nearest.extend((0..source.len()).map(|at| (source[at] > 0).then(|| place(at))));
        let gives = |[x, y]: [u16; 2], to: Vec2| {
            let coverage = source[usize::from(y) * width + usize::from(x)];
            brush.reach(coverage, vec2(x.into(), y.into()) - to)
        };
        let mut visit = |x: usize, y: usize, neighbours: &[(isize, isize)]| {
            let (at, here) = (y * width + x, vec2(x as f32, y as f32));
            let mut best = nearest[at].map_or(f32::MIN, |ink| gives(ink, here));
            for &(dx, dy) in neighbours {
                let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                if x < width
                    && y < height
                    && let Some(ink) = nearest[y * width + x]
                    && gives(ink, here) > best
                {
                    (best, nearest[at]) = (gives(ink, here), Some(ink));
                }
            }
            coverage[at] = best.round() as u8;
        };
        for y in 0..height {
            (0..width).for_each(|x| visit(x, y, &[(-1, 0), (-1, -1), (0, -1), (1, -1)]));
            (0..width).rev().for_each(|x| visit(x, y, &[(1, 0)]));
        }
        for y in (0..height).rev() {
            (0..width)
                .rev()
                .for_each(|x| visit(x, y, &[(1, 0), (1, 1), (0, 1), (-1, 1)]));
            (0..width).for_each(|x| visit(x, y, &[(-1, 0)]));
        }
    }
}
