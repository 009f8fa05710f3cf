//! Sweeps and rays against whole shapes, from those against their convex parts.
//!
//! A game starts one where the last one ended, which rounding has put on either side of a surface.
//! So what is that near to a surface counts as being on it.

use stage_core::Rect;
use stage_core::glam::{Vec2, vec2};

use super::difference::Difference;
use super::point::Point;
use super::{Convex, Detail, Hit, March, Part, PlacedShape, touch};

impl PlacedShape<'_> {
    /// Where this shape first meets `other` if it moves by `motion`, however long that is.
    ///
    /// Grazing is not a hit, but a segment that moves along its own line hits what a ray would. A shape
    /// that starts in `other` hits at once, unless it moves along the surface or outward.
    pub fn sweep(&self, motion: Vec2, other: PlacedShape<'_>) -> Option<Hit> {
        let length = Point::from(motion).length() as f32;
        let direction = Point::from(motion).unit()?.to_vec2();
        let is_single = self.shape.as_convex().is_some() && other.shape.as_convex().is_some();
        let solid = other.without_one_way();
        let overlap = (!is_single).then(|| self.overlap(solid)).flatten();
        if let Some(contact) = overlap.filter(|contact| contact.normal.dot(direction) < -1e-6) {
            return Some(Hit {
                cell: contact.cell,
                ..Hit::new(0.0, length, contact.point, contact.normal)
            });
        }
        let mut first = None;
        self.each_part(self.bounds, Detail::Solid, |own| {
            let own = own.convex;
            other.cast(own.bounds(), motion, length, &mut first, |part| {
                let hit = own.sweep_loosely(motion, part.convex)?;
                if part.one_way.is_some() {
                    return (hit.distance > 0.0 || !is_sunk(own, part.convex)).then_some(hit);
                }
                let Some(overlap) = overlap else {
                    return Some(hit);
                };
                // An inner edge is in the way only of what is sunk. A wall also is once that is lifted out.
                let lifted = own.translated(overlap.normal * overlap.depth);
                let outer = lifted.sweep_loosely(motion, part.convex)?;
                Some(Hit {
                    normal: if hit.distance > 0.0 {
                        hit.normal
                    } else {
                        outer.normal
                    },
                    ..hit
                })
            });
        });
        first
    }

    /// Where a ray first meets this shape, within `reach`, which may be infinite.
    ///
    /// `direction` may have any length. A ray that starts inside hits at once, with a normal against it.
    /// One that starts on the surface, as at the point of an earlier hit, hits there only if it goes in.
    pub fn ray(&self, origin: Vec2, direction: Vec2, reach: f32) -> Option<Hit> {
        let heading = Point::from(direction).unit().filter(|_| reach >= 0.0)?;
        let rounding = self.rounding_at(origin);
        let ahead = origin + heading.to_vec2() * rounding * 8.0;
        let goes_in = self.is_buried(ahead, rounding);
        if goes_in && self.is_buried(origin, rounding) {
            return Some(Hit {
                cell: self.cell_near(origin),
                ..Hit::new(0.0, reach, origin, (-heading).to_vec2())
            });
        }
        // Along a floor it could sink by a rounding, and pass under the foot of a wall.
        let floor = (!goes_in).then(|| self.side_along(ahead, heading, rounding));
        let origin = origin + floor.flatten().unwrap_or_default() * rounding * 4.0;
        let start = Rect::around([origin]);
        let (near, skin) = (start.grown(rounding * 2.0), f64::from(rounding) * 2.0);

        let test = |part: Part<'_>| {
            let point = Convex::point(origin);
            let difference = Difference::new(&point, &part.convex, 0.0);
            let gap = touch(part.convex.bounds(), near).then(|| difference.separation().1);
            let Some(gap) = gap.filter(|&gap| gap <= skin) else {
                return part.convex.ray(origin, direction, reach);
            };
            let span = difference.span(heading)?;
            let enters = if part.convex.is_line() {
                part.one_way.is_some() || goes_in
            } else {
                span.entry + span.exit > 0.0 && (span.depth > skin || goes_in)
            };
            let distance = span.entry.max(0.0);
            (enters && gap >= -skin && distance <= reach.into()).then(|| {
                let point = (Point::from(origin) + heading * distance).to_vec2();
                Hit::new(distance as f32 + 0.0, reach, point, span.normal.to_vec2())
            })
        };
        let mut first = None;
        self.cast(start, direction, reach, &mut first, test);
        if self.shape.as_grid().is_some() {
            // Where a small step was smoothed, a ray can start between the outline and the cell under it.
            self.each_part(start.grown(self.stride() / 256.0), Detail::Solid, |part| {
                if let Some(hit) = test(part).filter(|_| part.one_way.is_none())
                    && first.is_none_or(|first| hit.distance + rounding * 8.0 < first.distance)
                {
                    first = Some(Hit {
                        cell: part.cell,
                        ..hit
                    });
                }
            });
        }
        first
    }

    /// The normal of a solid's side that is at `point`, and runs along `heading`.
    fn side_along(&self, point: Vec2, heading: Point, rounding: f32) -> Option<Vec2> {
        let (area, mut found) = (Rect::around([point]).grown(rounding * 3.0), None);
        self.each_part(area, Detail::Outline, |part| {
            let (normal, gap) = separation(point, part.convex);
            if gap.abs() <= rounding * 3.0 && normal.dot(heading).abs() < 1e-3 {
                let sides = [normal.to_vec2(), -normal.to_vec2()];
                let is_solid = |way: Vec2| self.is_buried(point + way * rounding * 6.0, rounding);
                found = found.or_else(|| sides.into_iter().find(|&side| is_solid(-side)));
            }
        });
        found
    }

    /// Whether the side that was hit lies against another part. Where two meet flush, a hit exactly on
    /// the joint is one on a corner of each.
    fn is_inner(&self, hit: Hit) -> bool {
        let rounding = self.rounding_at(hit.point);
        let outside = hit.point + hit.normal * rounding * 8.0;
        self.nearest_within(outside, rounding).is_some()
    }

    /// Whether a point is inside by more than `rounding`. On a seam, it takes several parts to surround it.
    fn is_buried(&self, point: Vec2, rounding: f32) -> bool {
        let corners = [
            vec2(-2.0, -2.0),
            vec2(2.0, -2.0),
            vec2(2.0, 2.0),
            vec2(-2.0, 2.0),
        ];
        let (mut is_deep, mut covered) = (false, [false; 4]);
        let area = Rect::around([point]).grown(rounding * 3.0);
        self.each_part(area, Detail::Solid, |part| {
            let gap = |at| separation(at, part.convex).1;
            if is_deep || part.one_way.is_some() || part.convex.is_line() {
                return;
            }
            let middle = gap(point);
            is_deep = middle < -2.0 * rounding;
            if middle.abs() <= 4.0 * rounding {
                for (covered, corner) in covered.iter_mut().zip(corners) {
                    *covered |= gap(point + corner * rounding) < rounding * 0.75;
                }
            }
        });
        is_deep || covered == [true; 4]
    }

    /// Keeps in `first` the nearest hit that `test` finds among the parts on the way of `start`.
    fn cast(
        &self,
        start: Rect,
        direction: Vec2,
        reach: f32,
        first: &mut Option<Hit>,
        test: impl Fn(Part<'_>) -> Option<Hit>,
    ) {
        let Some(heading) = Point::from(direction).unit() else {
            return;
        };
        let is_grid = self.shape.as_grid().is_some();
        for (from, area) in March::new(start, direction, reach, self.bounds, self.stride()) {
            if first.is_some_and(|first| first.distance < from) {
                break;
            }
            self.each_part(area, Detail::Outline, |part| {
                if !(is_grid && part.convex.is_left_by(heading))
                    && let Some(hit) = test(part)
                    && part
                        .one_way
                        .is_none_or(|side| is_against(side, hit.normal, direction))
                    && first.is_none_or(|first| {
                        let is_tie = hit.distance == first.distance && hit.normal != first.normal;
                        hit.distance < first.distance
                            || (is_tie && !is_grid && self.is_inner(first) && !self.is_inner(hit))
                    })
                {
                    *first = Some(Hit {
                        cell: part.cell,
                        ..hit
                    });
                }
            });
        }
        if let Some(hit) = first {
            hit.cell = hit.cell.or_else(|| self.cell_near(hit.point));
        }
    }
}

/// The normal of the surface nearest to a point, and how far outside of it the point is.
fn separation(point: Vec2, part: Convex<'_>) -> (Point, f32) {
    let (normal, gap) = Difference::new(&Convex::point(point), &part, 0.0).separation();
    (normal, gap as f32)
}

/// Whether a hit is on the solid side of something one-way. Its ends are square to that side.
fn is_against(side: Vec2, normal: Vec2, direction: Vec2) -> bool {
    normal.dot(side) > 1e-4 && normal.dot(direction) < 0.0
}

/// Whether two parts overlap by more than an earlier sweep can have left them.
fn is_sunk(own: Convex<'_>, part: Convex<'_>) -> bool {
    (own.contact(part, 0.0)).is_some_and(|contact| f64::from(contact.depth) > own.slack())
}
