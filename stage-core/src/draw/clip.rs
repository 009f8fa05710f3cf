//! Convex polygons, cut by the rectangles of clipping nodes.

use glam::{Affine2, Vec2};

use crate::Rect;

/// Clockwise with y down. Fewer than three corners leave nothing.
#[derive(Debug, Default)]
pub(crate) struct Convex {
    corners: Vec<Vec2>,
    spare: Vec<Vec2>,
}

impl Convex {
    /// `None` once nothing is left.
    pub(crate) fn corners(&self) -> Option<&[Vec2]> {
        (self.corners.len() >= 3).then_some(&self.corners)
    }

    /// Makes room for the corners that a few cuts can leave.
    pub(crate) fn reserve(&mut self) {
        for corners in [&mut self.corners, &mut self.spare] {
            corners.clear();
            corners.reserve(16);
        }
    }

    /// Starts again from `rect` under `transform`.
    pub(crate) fn reset(&mut self, rect: Rect, transform: &Affine2) {
        self.corners.clear();
        self.corners
            .extend(outline(rect, transform).into_iter().flatten());
    }

    /// Keeps what lies in `rect` under `transform`.
    pub(crate) fn cut(&mut self, rect: Rect, transform: &Affine2) {
        match outline(rect, transform) {
            Some(outline) => self.cut_by(&outline),
            None => self.corners.clear(),
        }
    }

    /// Keeps what lies in a convex, clockwise polygon.
    pub(crate) fn cut_by(&mut self, outline: &[Vec2]) {
        for (from, to) in edges(outline) {
            let depth = |point: Vec2| (to - from).perp_dot(point - from);
            self.spare.clear();
            for (a, b) in edges(&self.corners) {
                let (depth_a, depth_b) = (depth(a), depth(b));
                if depth_a >= 0.0 {
                    self.spare.push(a);
                }
                if depth_a.min(depth_b) < 0.0 && depth_a.max(depth_b) > 0.0 {
                    let mut crossing = a + (b - a) * (depth_a / (depth_a - depth_b));
                    // On an upright edge the crossing is known exactly.
                    crossing = Vec2::select(from.cmpeq(to), from, crossing);
                    self.spare.push(crossing);
                }
            }
            self.spare.dedup();
            std::mem::swap(&mut self.corners, &mut self.spare);
        }
        let first = self.corners.first().copied().unwrap_or_default();
        let area: f32 = edges(&self.corners)
            .map(|(a, b)| (a - first).perp_dot(b - first))
            .sum();
        if area.is_nan() || area <= 0.0 {
            self.corners.clear();
        }
    }
}

fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners
        .iter()
        .copied()
        .zip(corners.iter().copied().cycle().skip(1))
}

/// The corners of `rect` under `transform`, clockwise; `None` if flat or not finite.
fn outline(rect: Rect, transform: &Affine2) -> Option<[Vec2; 4]> {
    let mut corners = rect
        .corners()
        .map(|corner| transform.transform_point2(corner));
    let handedness = transform.matrix2.determinant();
    if handedness < 0.0 {
        corners.reverse();
    }
    (!rect.is_empty() && handedness != 0.0 && corners.iter().all(|corner| corner.is_finite()))
        .then_some(corners)
}
