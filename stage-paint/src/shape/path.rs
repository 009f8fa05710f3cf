//! Polygons and strokes. Each becomes outlines half a fringe too small, which are filled as one
//! area, so that nothing is blended twice; the fringe then goes round that area's boundary.

use stage_core::glam::Vec2;
use stage_core::{Color, Rect};

use super::contours::{Contours, corners, same};
use super::fill::Filler;
use super::offset::{Turn, offset_corner};
use super::tessellator::Grain;
use super::triangles::{Ink, Triangles, ink};
use super::{Cap, Join, fringe, rounded};

#[derive(Default)]
pub(super) struct Paths {
    filler: Filler,
    spine: Vec<Vec2>,
    outlines: Contours,
    boundary: Contours,
}

impl Paths {
    pub(super) fn fill(
        &mut self,
        points: &[Vec2],
        color: Color,
        grain: Grain,
        out: &mut Triangles,
    ) {
        if !points.iter().all(|point| point.is_finite()) {
            return;
        }
        let Self {
            filler,
            outlines,
            boundary,
            ..
        } = self;
        // Inset by exactly half a pixel, a part one pixel thick would have no area left to fill.
        let grain = Grain {
            fringe: grain.fringe * 0.93,
            ..grain
        };
        outlines.clear();
        outlines.add(points.iter().copied());
        if grain.fringe > 0.0 {
            filler.fill(outlines, None, boundary);
            boundary.reverse();
            outlines.clear();
            for contour in boundary.iter() {
                for corner in corners(contour) {
                    offset_corner(corner, grain.fringe / 2.0, Turn::Square, false, |point| {
                        outlines.push(point);
                    });
                }
                outlines.close();
            }
        }
        self.fill_outlines(ink(color), grain, out);
    }

    /// Strokes an open line with a cap, or a closed one with none.
    pub(super) fn stroke(
        &mut self,
        points: &[Vec2],
        cap: Option<Cap>,
        join: Join,
        (width, color): (f32, Color),
        grain: Grain,
        out: &mut Triangles,
    ) {
        /// A core thinner than this share of the fringe is not worth filling.
        const THINNEST_CORE: f32 = 0.125;
        if !(width > 0.0 && width.is_finite() && points.iter().all(|point| point.is_finite())) {
            return;
        }
        self.spine.clear();
        self.spine.extend(points);
        self.spine.dedup_by(|a, b| same(*a, *b));
        if let &[dot] = self.spine.as_slice() {
            if let Some(cap @ (Cap::Square | Cap::Round)) = cap {
                let rect = Rect::from_center_size(dot, Vec2::splat(width));
                rounded::draw(
                    rect,
                    (cap == Cap::Square).then_some(0.0),
                    Some(color),
                    None,
                    grain,
                    out,
                );
            }
            return;
        }
        self.trace_both_sides(cap, grain);

        let core = width - grain.fringe;
        if core < grain.fringe * THINNEST_CORE {
            let reach = width.max(grain.fringe);
            let ink = ink(color) * (width / reach);
            return self
                .boundary
                .iter()
                .for_each(|side| fringe::add(side, reach, Turn::Stub, ink, out));
        }
        let round = Turn::Round(grain.quarter_steps(width / 2.0));
        let joint = match join {
            Join::Miter => Turn::Miter,
            Join::Bevel => Turn::Bevel,
            Join::Round => round,
        };
        let end = match cap {
            Some(Cap::Butt) => Turn::Bevel,
            Some(Cap::Square) => Turn::Square,
            Some(Cap::Round) => round,
            None => joint,
        };
        let outlines = &mut self.outlines;
        outlines.clear();
        for side in self.boundary.iter() {
            for (index, corner) in corners(side).enumerate() {
                let turn = if index == 0 || index == side.len() / 2 {
                    end
                } else {
                    joint
                };
                offset_corner(corner, core / 2.0, turn, true, |point| outlines.push(point));
            }
            outlines.close();
        }
        self.fill_outlines(ink(color), grain, out);
    }

    /// Makes `boundary` the outline of a stroke of no width: along the spine, and back again.
    fn trace_both_sides(&mut self, cap: Option<Cap>, grain: Grain) {
        let Self {
            spine, boundary, ..
        } = self;
        boundary.clear();
        if cap == Some(Cap::Butt) {
            // The fringe must straddle each end, as it does each side.
            for _ in 0..2 {
                if let [.., before, end] = spine.as_mut_slice() {
                    let back = (grain.fringe / 2.0).min(end.distance(*before) * 0.45);
                    *end += (*before - *end).normalize_or_zero() * back;
                }
                spine.reverse();
            }
        }
        spine.iter().for_each(|&point| boundary.push(point));
        if cap.is_none() {
            boundary.close();
        }
        boundary.add(spine.iter().rev().copied());
    }

    fn fill_outlines(&mut self, ink: Ink, grain: Grain, out: &mut Triangles) {
        self.filler
            .fill(&self.outlines, Some((ink, out)), &mut self.boundary);
        if grain.fringe > 0.0 {
            for contour in self.boundary.iter() {
                if !fringe::plug(contour, grain.fringe, ink, out) {
                    fringe::add(contour, grain.fringe, Turn::Square, ink, out);
                }
            }
        }
    }
}
