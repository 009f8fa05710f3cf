//! The way out of an overlap between shapes of several parts.
//!
//! The shortest way out of one part often leads into the next, through an edge that lies inside the
//! whole. So a few directions are each followed until nothing overlaps, and the shortest is taken.

use stage_core::glam::Vec2;

use super::difference::{Difference, Span};
use super::placed::padded;
use super::point::Point;
use super::{Contact, Detail, Part, PlacedShape};

const MAX_DIRECTIONS: usize = 24;
/// How many parts in a row a direction is followed through.
const MAX_STEPS: usize = 64;

/// `deepest` is the deepest contact between any two of their parts.
pub(super) fn escape(
    mover: &PlacedShape<'_>,
    other: &PlacedShape<'_>,
    deepest: Contact,
) -> Contact {
    let size = mover.bounds.size().min(other.bounds.size()).max_element();
    let rounding = (mover.rounding_at(deepest.point)).max(other.rounding_at(deepest.point));
    let shapes = Shapes {
        mover,
        other,
        tolerance: f64::from(size * 1e-6 + (rounding * 2.0).min(size * 1e-2)),
    };
    // No way out can be shorter than the deepest contact.
    let shortest = f64::from(deepest.depth) * (1.0 + 1e-6) + shapes.tolerance;
    if shapes.way_out(deepest.normal.into(), shortest).is_some() {
        return deepest;
    }

    // Leaving the other's bounds is always a way out.
    let (back, on) = (
        mover.bounds.max - other.bounds.min,
        other.bounds.max - mover.bounds.min,
    );
    let axes = [
        (Vec2::NEG_Y, back.y),
        (Vec2::NEG_X, back.x),
        (Vec2::X, on.x),
        (Vec2::Y, on.y),
    ];
    let mut best = (Point::UP, f64::INFINITY);
    let mut directions = Directions::default();
    for (axis, distance) in axes {
        directions.add(axis.into());
        if f64::from(distance) < best.1 {
            best = (axis.into(), distance.into());
        }
    }
    directions.add(shapes.pushed_out(deepest));
    shapes.each_pair(Vec2::ZERO, |own, part| {
        if let Some(contact) = own.convex.contact(part.convex, 0.0) {
            directions.add(contact.normal.into());
            Difference::new(&own.convex, &part.convex, 0.0)
                .each_edge(|_, edge| directions.add(edge.outward()));
        }
    });
    for &direction in &directions.list[..directions.count] {
        if let Some(distance) = shapes.way_out(direction, best.1) {
            best = (direction, distance);
        }
    }

    let (normal, depth) = (best.0.to_vec2(), best.1 as f32);
    let margin = (padded(mover.bounds).size() - mover.bounds.size()).x + depth * 1e-5;
    let touching = mover
        .deepest_contact(normal * depth, other, margin)
        .unwrap_or(deepest);
    Contact {
        normal,
        depth,
        ..touching
    }
}

struct Shapes<'a> {
    mover: &'a PlacedShape<'a>,
    other: &'a PlacedShape<'a>,
    tolerance: f64,
}

impl Shapes<'_> {
    fn each_pair(&self, offset: Vec2, visit: impl FnMut(Part<'_>, Part<'_>)) {
        self.mover
            .each_pair(offset, self.other, 0.0, Detail::Solid, visit);
    }

    /// How far the mover must go to be free, if that is less than `limit`.
    fn way_out(&self, direction: Point, limit: f64) -> Option<f64> {
        let mut distance = 0.0;
        for _ in 0..MAX_STEPS {
            let (here, mut next) = (distance + self.tolerance, distance);
            self.each_pair((direction * distance).to_vec2(), |own, part| {
                let span = Difference::new(&own.convex, &part.convex, 0.0).span(direction);
                // What only touches is free, as in a gap that it just fits. A line would rest in a seam.
                let blocks = |span: &Span| match own.convex.is_line() {
                    true => span.depth > 0.0 && span.entry < here,
                    false => span.depth > self.tolerance && span.entry < distance - self.tolerance,
                };
                if let Some(span) = span.filter(blocks) {
                    next = next.max(span.exit);
                }
            });
            if next >= limit {
                return None;
            }
            if next <= here {
                return Some(next);
            }
            distance = next;
        }
        None
    }

    /// Where a few pushes out of the deepest part lead. In a corner that is between both walls' normals.
    fn pushed_out(&self, deepest: Contact) -> Point {
        let mut offset = deepest.normal * deepest.depth;
        for _ in 0..3 {
            if let Some(contact) = self.mover.deepest_contact(offset, self.other, 0.0) {
                offset += contact.normal * contact.depth;
            }
        }
        offset.into()
    }
}

#[derive(Default)]
struct Directions {
    list: [Point; MAX_DIRECTIONS],
    count: usize,
}

impl Directions {
    fn add(&mut self, direction: Point) {
        let is_new = |new: &Point| {
            self.list[..self.count]
                .iter()
                .all(|old| old.dot(*new) < 1.0 - 1e-9)
        };
        if let Some(direction) = direction.unit().filter(is_new)
            && self.count < MAX_DIRECTIONS
        {
            self.list[self.count] = direction;
            self.count += 1;
        }
    }
}
