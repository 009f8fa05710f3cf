//! Lines against the outline of one cell, which is convex, clockwise and centred on zero.

use stage_core::glam::Vec2;

fn edges(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    let ends = outline.iter().cycle().skip(1);
    outline.iter().copied().zip(ends.copied())
}

/// How many times `along` the line from `from` goes until it enters, and until it leaves. If it
/// misses, the first is the greater.
pub(super) fn crossing(outline: &[Vec2], from: Vec2, along: Vec2) -> (f32, f32) {
    let (mut enters, mut leaves) = (f32::NEG_INFINITY, f32::INFINITY);
    for (start, end) in edges(outline) {
        let edge = end - start;
        let (depth, inwards) = (edge.perp_dot(from - start), edge.perp_dot(along));
        if inwards > 0.0 {
            enters = enters.max(-depth / inwards);
        } else if inwards < 0.0 {
            leaves = leaves.min(-depth / inwards);
        } else if depth < 0.0 {
            return (f32::INFINITY, f32::NEG_INFINITY);
        }
    }
    (enters, leaves)
}

/// Whether a segment comes nearer to the cell than `distance`.
pub(super) fn is_within(outline: &[Vec2], [from, to]: [Vec2; 2], distance: f32) -> bool {
    let (enters, leaves) = crossing(outline, from, to - from);
    let is_near = |point: Vec2, start: Vec2, end: Vec2| {
        let (along, offset) = (end - start, point - start);
        let share = offset.dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
        (offset - along * share.clamp(0.0, 1.0)).length_squared() < distance * distance
    };
    enters.max(0.0) <= leaves.min(1.0)
        || edges(outline).any(|(start, end)| {
            is_near(start, from, to) || is_near(from, start, end) || is_near(to, start, end)
        })
}
