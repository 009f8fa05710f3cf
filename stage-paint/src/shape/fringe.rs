//! The fade from an area's boundary to nothing, which stands in for anti-aliasing.

use stage_core::glam::Vec2;

use super::contours::corners;
use super::offset::{Turn, offset_corner};
use super::triangles::{Ink, Triangles};

/// Adds a band outside `contour` that fades from `ink` to nothing.
pub(super) fn add(contour: &[Vec2], width: f32, turn: Turn, ink: Ink, out: &mut Triangles) {
    let start = out.next();
    let mut last = None;
    for corner @ [before, at, after] in corners(contour) {
        // A corner's own vertex is followed by those outside it.
        let inner = out.next();
        out.vertices([at], ink);
        offset_corner(corner, width, turn, false, |point| {
            out.vertices([point], Ink::ZERO);
        });
        let (first_outer, last_outer) = (inner + 1, out.next() - 1);
        if first_outer != last_outer && (at - before).perp_dot(after - at) >= 0.0 {
            out.triangle([inner, first_outer, last_outer]);
        }
        if let Some([inner_before, outer_before]) = last.replace([inner, last_outer]) {
            out.quad([inner_before, outer_before, first_outer, inner]);
        }
    }
    if let Some([inner, outer]) = last {
        out.quad([inner, outer, start + 1, start]);
    }
}

/// If `contour` is a hole too small for bands, which would overlap in a bright speck, fills it
/// with a dimple. Returns whether it did.
pub(super) fn plug(contour: &[Vec2], width: f32, ink: Ink, out: &mut Triangles) -> bool {
    let middle = contour.iter().sum::<Vec2>() / contour.len() as f32;
    let (mut twice_area, mut perimeter) = (0.0, 0.0);
    for [_, from, to] in corners(contour) {
        let slice = (to - middle).perp_dot(from - middle);
        if slice < 0.0 {
            return false;
        }
        twice_area += slice;
        perimeter += from.distance(to);
    }
    // For a triangle or a regular polygon, this is the radius of the circle inside it.
    let depth = twice_area / perimeter;
    if depth > 1.25 * width {
        return false;
    }
    let (hub, count) = (out.next(), contour.len() as u32);
    out.vertices([middle], ink * (1.0 - depth / width).max(0.0));
    out.vertices(contour.iter().copied(), ink);
    for corner in 0..count {
        out.triangle([hub, hub + 1 + corner, hub + 1 + (corner + 1) % count]);
    }
    true
}
