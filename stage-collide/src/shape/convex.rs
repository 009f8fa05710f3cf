use stage_core::Rect;
use stage_core::glam::{Affine2, Mat2, Vec2};

use super::difference::{Difference, Span};
use super::point::Point;
use crate::{Contact, Hit};

/// Motion that goes into a surface by less than this share of its length is taken to run along it.
/// A vector of floats that was projected onto the surface is off by about a tenth of that.
const GRAZING: f64 = 1e-6;

/// Every shape is made of these: some corners, a radius round them, and a transform.
///
/// One corner makes a circle or a point, and two a capsule or a segment. More must be convex and run
/// clockwise on the screen. Nothing is checked.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Convex<'a> {
    points: &'a [Vec2],
    radius: f32,
    transform: Affine2,
}

impl<'a> Convex<'a> {
    /// `points` must not be empty.
    #[inline]
    pub fn new(points: &'a [Vec2], radius: f32) -> Self {
        Self {
            points,
            radius,
            transform: Affine2::IDENTITY,
        }
    }

    /// A single point.
    #[inline]
    pub fn point(pos: Vec2) -> Convex<'static> {
        Convex::new(&[Vec2::ZERO], 0.0).translated(pos)
    }

    /// The same after `transform`. What is round stays round, and grows by the larger scale.
    #[inline]
    #[must_use]
    pub fn transformed(self, transform: Affine2) -> Self {
        if transform.matrix2 == Mat2::IDENTITY {
            return self.translated(transform.translation);
        }
        Self {
            points: self.points,
            radius: self.radius * larger_scale(transform.matrix2),
            transform: transform * self.transform,
        }
    }

    /// The same, moved.
    #[inline]
    #[must_use]
    pub fn translated(mut self, offset: Vec2) -> Self {
        self.transform.translation += offset;
        self
    }

    /// How far it reaches beyond its corners.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Its corners where they are placed. They run clockwise, also after a mirroring.
    #[inline]
    pub fn corners(self) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<'a> {
        (0..self.points.len()).map(move |index| self.corner(index).to_vec2())
    }

    /// The upright rectangle around it. That of a point or a level segment has no area.
    #[inline]
    pub fn bounds(self) -> Rect {
        Rect::around(self.corners()).grown(self.radius)
    }

    /// How it meets `other`, if they overlap or the gap between them is less than `margin`.
    #[inline]
    pub fn contact(self, other: Convex<'_>, margin: f32) -> Option<Contact> {
        let (normal, gap) = Difference::new(&self, &other, 0.0).separation();
        (gap < margin.into()).then(|| {
            let point = touching_point(&self, Point::default(), &other, normal);
            Contact::new(point, normal.to_vec2(), -gap as f32 + 0.0)
        })
    }

    /// Where it stops on its way along `motion`, which is `skin` short of touching `other`.
    ///
    /// If it starts nearer than that, it stops at once unless it moves along `other` or away from it.
    /// To graze is not to hit.
    pub fn sweep(self, motion: Vec2, other: Convex<'_>, skin: f32) -> Option<Hit> {
        self.sweep_unless(motion, other, skin, |span, _| span.depth == 0.0)
    }

    /// As [`sweep`](Self::sweep) with no skin, but what rounding alone has put in its way is grazed.
    pub(super) fn sweep_loosely(self, motion: Vec2, other: Convex<'_>) -> Option<Hit> {
        self.sweep_unless(motion, other, 0.0, |span, direction| {
            let (across, slack) = (direction.outward(), self.slack());
            let reach = |way: Point| self.furthest(way, direction).0 + f64::from(self.radius);
            let width = reach(across) + reach(-across);
            if self.is_line() && width <= slack {
                // Like a ray, it would graze both sides of a joint and slip through.
                return span.depth == 0.0 && span.entry < 0.0;
            }
            // What sinks slowly into the surface that it rests on is not grazing that.
            let sinks = span.entry <= 0.0 && span.normal.dot(direction) > -1e-3;
            span.depth == 0.0 || (span.depth <= slack.min(width / 4.0) && !sinks)
        })
    }

    /// How deep in a surface rounding can leave it, once it was moved by what a sweep said. A long
    /// way that ends near zero is off by more than the numbers there show, so its size counts too.
    pub(super) fn slack(self) -> f64 {
        let bounds = self.bounds();
        let place = bounds.min.abs().max(bounds.max.abs()).max_element();
        f64::from(place * 1e-6 + bounds.size().min_element() * 1e-4)
    }

    /// Whether it is a segment.
    pub(super) fn is_line(&self) -> bool {
        self.points.len() == 2 && self.radius == 0.0
    }

    /// Whether it is an edge of a clockwise outline, which `direction` crosses from the inside.
    pub(super) fn is_left_by(&self, direction: Point) -> bool {
        self.is_line() && (self.corner(1) - self.corner(0)).outward().dot(direction) > 0.0
    }

    #[inline]
    fn sweep_unless(
        self,
        motion: Vec2,
        other: Convex<'_>,
        skin: f32,
        grazes: impl Fn(&Span, Point) -> bool,
    ) -> Option<Hit> {
        let motion = Point::from(motion);
        let (direction, length) = (motion.unit()?, motion.length());
        let difference = Difference::new(&self, &other, skin);
        let span = difference.span(direction)?;
        if span.exit <= 0.0 || span.entry > length || grazes(&span, direction) {
            return None;
        }
        let (distance, normal) = if span.entry >= 0.0 {
            (span.entry, span.normal)
        } else {
            (0.0, difference.separation().0)
        };
        (normal.dot(direction) < -GRAZING).then(|| Hit {
            distance: distance as f32,
            fraction: (distance / length) as f32,
            point: touching_point(&self, direction * distance, &other, normal),
            normal: normal.to_vec2(),
            cell: None,
        })
    }

    /// Where a ray first touches it. One that starts inside hits at once, with a normal against the ray.
    ///
    /// Unlike a sweep, a ray hits a corner that it grazes, or it would slip between two segments.
    pub fn ray(self, origin: Vec2, direction: Vec2, reach: f32) -> Option<Hit> {
        let direction = Point::from(direction).unit()?;
        let start = Convex::point(origin);
        let span = Difference::new(&start, &self, 0.0).span(direction)?;
        if span.exit <= 0.0 || span.entry > reach.into() || (span.depth == 0.0 && span.entry < 0.0)
        {
            return None;
        }
        let (distance, normal) = if span.entry >= 0.0 {
            (span.entry, span.normal)
        } else {
            (0.0, -direction)
        };
        let point = (Point::from(origin) + direction * distance).to_vec2();
        Some(Hit::new(
            distance as f32 + 0.0,
            reach,
            point,
            normal.to_vec2(),
        ))
    }

    #[inline]
    pub(super) fn corner_count(&self) -> usize {
        self.points.len()
    }

    #[inline]
    pub(super) fn corner(&self, index: usize) -> Point {
        let Affine2 {
            matrix2,
            translation,
        } = self.transform;
        let mirrored = matrix2.determinant() < 0.0;
        let local = Point::from(
            self.points[if mirrored {
                self.points.len() - 1 - index
            } else {
                index
            }],
        );
        Point::from(matrix2.x_axis) * local.x
            + Point::from(matrix2.y_axis) * local.y
            + translation.into()
    }

    /// How far its corners reach along `direction`, and the range of `across` that those cover.
    fn furthest(&self, direction: Point, across: Point) -> (f64, [f64; 2]) {
        let mut best = self.corner(0);
        let mut range = [best.dot(across); 2];
        for corner in (1..self.points.len()).map(|index| self.corner(index)) {
            let (rise, place) = ((corner - best).dot(direction), corner.dot(across));
            if rise.abs() <= (corner - best).dot(across).abs() * GRAZING {
                range = [range[0].min(place), range[1].max(place)];
            } else if rise > 0.0 {
                (best, range) = (corner, [place; 2]);
            }
        }
        (best.dot(direction), range)
    }
}

#[inline]
pub(super) fn larger_scale(matrix: Mat2) -> f32 {
    let [x, y] = [matrix.x_axis, matrix.y_axis].map(|axis| Point::from(axis).length());
    x.max(y) as f32
}

/// The point of `other` that faces `mover` along `normal`, once that has moved by `offset`.
#[inline]
fn touching_point(mover: &Convex<'_>, offset: Point, other: &Convex<'_>, normal: Point) -> Vec2 {
    if other.points.len() == 1 {
        return (other.corner(0) + normal * other.radius.into()).to_vec2();
    }
    let across = normal.outward();
    let (height, side) = other.furthest(normal, across);
    let facing = mover.furthest(-normal, across).1;
    let [from, to] = facing.map(|end| (end + offset.dot(across)).max(side[0]).min(side[1]));
    (normal * (height + f64::from(other.radius)) + across * ((from + to) / 2.0)).to_vec2()
}
