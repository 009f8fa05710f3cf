//! Cuts convex polygons to a clip. It happens in world space, so a camera can move for free.

use stage_core::glam::Vec2;

use crate::triangles::TriangleVertex;

#[derive(Default)]
pub(crate) struct Clipper {
    kept: Vec<TriangleVertex>,
    next: Vec<TriangleVertex>,
}

impl Clipper {
    /// The part of `polygon` inside `clip`, which may have fewer than three corners.
    pub(crate) fn cut(&mut self, polygon: &[TriangleVertex], clip: &[Vec2]) -> &[TriangleVertex] {
        self.kept.clear();
        self.kept.extend_from_slice(polygon);
        for edge in edges(clip) {
            if self
                .kept
                .iter()
                .all(|corner| depth(edge, corner.pos.into()) >= 0.0)
            {
                continue;
            }
            self.next.clear();
            for [from, to] in edges(&self.kept) {
                let (from_depth, to_depth) =
                    (depth(edge, from.pos.into()), depth(edge, to.pos.into()));
                // Always measured from the inside, so that polygons which share a side still do.
                if from_depth > 0.0 && to_depth < 0.0 {
                    self.next
                        .push(between(from, to, from_depth / (from_depth - to_depth)));
                } else if from_depth < 0.0 && to_depth > 0.0 {
                    self.next
                        .push(between(to, from, to_depth / (to_depth - from_depth)));
                }
                if to_depth >= 0.0 {
                    self.next.push(to);
                }
            }
            std::mem::swap(&mut self.kept, &mut self.next);
        }
        &self.kept
    }
}

/// Whether the rectangle around `points` lies inside `clip`, so that nothing needs cutting.
pub(crate) fn surrounds(clip: &[Vec2], points: impl Iterator<Item = Vec2>) -> bool {
    let (min, max) = points.fold((Vec2::MAX, Vec2::MIN), |(min, max), point| {
        (min.min(point), max.max(point))
    });
    let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
    edges(clip).all(|edge| corners.iter().all(|&corner| depth(edge, corner) >= 0.0))
}

fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    corners
        .iter()
        .zip(corners.iter().cycle().skip(1))
        .map(|(&from, &to)| [from, to])
}

/// Positive on the inner side of an edge, in proportion to the distance from it.
fn depth([a, b]: [Vec2; 2], point: Vec2) -> f64 {
    let from_a = |to: Vec2, axis: usize| f64::from(to[axis]) - f64::from(a[axis]);
    from_a(b, 0) * from_a(point, 1) - from_a(b, 1) * from_a(point, 0)
}

fn between(from: TriangleVertex, to: TriangleVertex, share: f64) -> TriangleVertex {
    let mix = |from: f64, to: f64| from + (to - from) * share;
    let point = |from: [f32; 2], to: [f32; 2]| {
        [0, 1].map(|axis| mix(from[axis].into(), to[axis].into()) as f32)
    };
    TriangleVertex {
        pos: point(from.pos, to.pos),
        color: [0, 1, 2, 3]
            .map(|channel| (mix(from.color[channel].into(), to.color[channel].into()) + 0.5) as u8),
        source: from.source,
        texel: point(from.texel, to.texel),
    }
}
