//! Checks an outline, and splits it into convex parts.

use std::collections::BTreeMap;

use earcut::Earcut;
use stage_core::Rect;
use stage_core::glam::Vec2;

use super::point::Point;
use crate::CollideError;

/// The same outline clockwise, with no repeated corner and none that lies on a straight stretch.
pub(super) fn clean(mut points: Vec<Vec2>) -> Result<Vec<Vec2>, CollideError> {
    drop_straight_corners(&mut points);
    if let Some([first, second]) = crossing_edges(&points) {
        return Err(CollideError::Invalid(format!(
            "a polygon crosses itself: the edge from {first} crosses the edge from {second}"
        )));
    }
    let (area, _) = moments(&points, Vec2::ZERO);
    if area == 0.0 {
        let fault = "a polygon has no area: it needs three corners that are not in a line";
        return Err(CollideError::Invalid(fault.into()));
    }
    if area < 0.0 {
        points.reverse();
    }
    Ok(points)
}

/// Convex parts that together cover a [clean] outline.
pub(super) fn split(outline: &[Vec2]) -> Result<Vec<Vec<Vec2>>, CollideError> {
    let parts = convex_parts(outline);
    // An outline can also cross itself at a corner, or lie on itself, and then no parts add up to it.
    let size = f64::from(Rect::around(outline.iter().copied()).size().max_element());
    let left = parts
        .iter()
        .fold(moments(outline, outline[0]), |(area, moment), part| {
            let (part_area, part_moment) = moments(part, outline[0]);
            (area - part_area, moment - part_moment)
        });
    if left.0.abs() + left.1.length() / size > size * size * 1e-9 {
        return Err(CollideError::Invalid(
            "a polygon crosses or covers itself".into(),
        ));
    }
    Ok(parts)
}

fn convex_parts(outline: &[Vec2]) -> Vec<Vec<Vec2>> {
    if is_convex(outline) {
        return vec![outline.to_vec()];
    }
    let mut triangles: Vec<u32> = Vec::new();
    let corners = outline
        .iter()
        .map(|corner| corner.to_array().map(f64::from));
    Earcut::new().earcut(corners, &[], &mut triangles);

    // Hertel and Mehlhorn's method: take away each diagonal that leaves a convex part.
    let at = |index: u32| outline[index as usize];
    let mut parts: Vec<Vec<u32>> = Vec::new();
    let mut owners = BTreeMap::new();
    for triangle in triangles.chunks_exact(3) {
        let mut part = triangle.to_vec();
        if turn(at(part[0]), at(part[1]), at(part[2])) < 0.0 {
            part.reverse();
        }
        owners.extend(edges(&part).map(|edge| (edge, parts.len())));
        parts.push(part);
    }
    let diagonals: Vec<_> = owners
        .keys()
        .copied()
        .filter(|(from, to)| from < to)
        .collect();
    for (from, to) in diagonals {
        let (Some(&first), Some(&second)) = (owners.get(&(from, to)), owners.get(&(to, from)))
        else {
            continue;
        };
        let mut joined = walk_from(&parts[first], to);
        joined.extend(walk_from(&parts[second], from));
        let corners: Vec<_> = joined.iter().map(|&index| at(index)).collect();
        if first != second && is_convex(&corners) {
            owners.extend(edges(&joined).map(|edge| (edge, first)));
            parts[first] = joined;
            parts[second].clear();
        }
    }
    let parts = parts.into_iter().map(|part| {
        let mut corners = part.into_iter().map(at).collect();
        drop_straight_corners(&mut corners);
        corners
    });
    parts.filter(|part| part.len() >= 3).collect()
}

/// The corners of `part` from `start` on, without the last.
fn walk_from(part: &[u32], start: u32) -> Vec<u32> {
    let skipped = part.iter().position(|&index| index == start).unwrap_or(0);
    let round = part.iter().copied().cycle().skip(skipped);
    round.take(part.len().saturating_sub(1)).collect()
}

fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    corners
        .iter()
        .copied()
        .zip(corners.iter().copied().cycle().skip(1))
}

/// A repeated corner and a spike with no width count as straight too.
fn drop_straight_corners(points: &mut Vec<Vec2>) {
    let (mut index, mut kept) = (0, 0);
    while kept < points.len() {
        index %= points.len();
        if turn_at(points, index) == 0.0 {
            points.remove(index);
            kept = 0;
            index = (index + points.len()).saturating_sub(1);
        } else {
            (index, kept) = (index + 1, kept + 1);
        }
    }
}

/// The starts of two edges that cross. Edges that only touch, as round a keyhole, do not count.
fn crossing_edges(points: &[Vec2]) -> Option<[Vec2; 2]> {
    let parts = |(from, to), (first, second)| turn(from, to, first) * turn(from, to, second) < 0.0;
    edges(points).enumerate().find_map(|(index, edge)| {
        let mut earlier = edges(points).take(index);
        let other = earlier.find(|&other| parts(edge, other) && parts(other, edge))?;
        Some([other.0, edge.0])
    })
}

/// Twice the area, which is negative if the corners run anticlockwise, and that times the way from
/// `origin` to the centroid.
fn moments(points: &[Vec2], origin: Vec2) -> (f64, Point) {
    points
        .windows(2)
        .fold(Default::default(), |(area, moment), pair| {
            let [a, b, c] = [points[0], pair[0], pair[1]].map(|at| Point::from(at) - origin.into());
            let triangle = turn(points[0], pair[0], pair[1]);
            (area + triangle, moment + (a + b + c) * (triangle / 3.0))
        })
}

/// It must bend only clockwise, and go round only once.
fn is_convex(points: &[Vec2]) -> bool {
    let descends = edges(points).map(|(from, to)| (to.y, to.x) > (from.y, from.x));
    let tops = descends
        .clone()
        .zip(descends.cycle().skip(1))
        .filter(|&pair| pair == (false, true));
    tops.count() == 1 && (0..points.len()).all(|index| turn_at(points, index) >= 0.0)
}

fn turn_at(points: &[Vec2], index: usize) -> f64 {
    let count = points.len();
    turn(
        points[(index + count - 1) % count],
        points[index],
        points[(index + 1) % count],
    )
}

/// Positive if the way through three points bends clockwise.
fn turn(first: Vec2, second: Vec2, third: Vec2) -> f64 {
    let [first, second, third] = [first, second, third].map(Point::from);
    (second - first).cross(third - second)
}
