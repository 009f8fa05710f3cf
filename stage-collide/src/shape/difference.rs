//! The Minkowski difference of two convex shapes: every offset by which the first can be moved to
//! overlap the second. An overlap is then a point in one rounded polygon, and a sweep is a ray through
//! it, so each has an exact answer with no iteration.

use super::convex::Convex;
use super::point::Point;

pub(super) struct Difference<'a> {
    mover: &'a Convex<'a>,
    other: &'a Convex<'a>,
    radius: f64,
}

/// The stretch of a line through zero that lies in a [`Difference`].
pub(super) struct Span {
    pub(super) entry: f64,
    pub(super) exit: f64,
    /// The surface's, at the entry.
    pub(super) normal: Point,
    /// How far the line must move sideways to miss it. It is zero if the line only grazes it.
    pub(super) depth: f64,
}

impl<'a> Difference<'a> {
    #[inline]
    pub(super) fn new(mover: &'a Convex<'a>, other: &'a Convex<'a>, skin: f32) -> Self {
        let radius = f64::from(mover.radius()) + f64::from(other.radius()) + f64::from(skin);
        Self {
            mover,
            other,
            radius,
        }
    }

    /// The outward normal of the surface nearest to zero, and the distance to it, negative from inside.
    #[inline]
    pub(super) fn separation(&self) -> (Point, f64) {
        if self.mover.corner_count() + self.other.corner_count() == 2 {
            let apart = self.mover.corner(0) - self.other.corner(0);
            return (
                apart.unit().unwrap_or(Point::UP),
                apart.length() - self.radius,
            );
        }
        self.polygon_separation()
    }

    fn polygon_separation(&self) -> (Point, f64) {
        let mut inside = true;
        let (mut least, mut nearest, mut at_corner) = (f64::INFINITY, Default::default(), true);
        self.each_edge(|from, edge| {
            let (side, along, length) = (from.cross(edge), -from.dot(edge), edge.dot(edge));
            inside &= side > 0.0;
            // Past its end the next edge's start is as near, so each corner is tried once.
            let is_corner = along < 0.0 || along > length || length == 0.0;
            let squared = if is_corner {
                from.dot(from)
            } else {
                side * side / length
            };
            if squared < least {
                (least, nearest, at_corner) = (squared, (from, edge), is_corner);
            }
        });
        let ((from, edge), distance): ((Point, Point), _) = (nearest, least.sqrt());
        if at_corner {
            return ((-from).unit().unwrap_or(Point::UP), distance - self.radius);
        }
        let normal = edge.outward().unit().unwrap_or(Point::UP);
        if inside {
            (normal, -distance - self.radius)
        } else if from.cross(edge) > 0.0 {
            // The polygon is flat, and this is its far side.
            (-normal, distance - self.radius)
        } else {
            (normal, distance - self.radius)
        }
    }

    /// `None` if the line along `direction`, which has length one, misses it.
    pub(super) fn span(&self, direction: Point) -> Option<Span> {
        let radius = self.radius;
        let mut span = Span {
            entry: f64::INFINITY,
            exit: f64::NEG_INFINITY,
            normal: -direction,
            depth: 0.0,
        };
        let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
        self.each_corner_pair(|from, to| {
            let (start, end) = (direction.cross(from), direction.cross(to));
            (left, right) = (left.min(start), right.max(start));
            if radius > 0.0 && start.abs() <= radius {
                let (middle, half) = (
                    direction.dot(from),
                    (radius * radius - start * start).sqrt(),
                );
                span.exit = span.exit.max(middle + half);
                if middle - half < span.entry {
                    span.entry = middle - half;
                    span.normal = (direction * span.entry - from).unit().unwrap_or(-direction);
                }
            }
            if start == end || start.min(end) > radius || start.max(end) < -radius {
                return;
            }
            let Some(normal) = (to - from).outward().unit() else {
                return;
            };
            // Two edges work out their shared corner alike, so no line passes between them.
            let shift = direction.cross(normal) * radius;
            if start.min(end) + shift <= 0.0 && start.max(end) + shift >= 0.0 {
                let crossing =
                    from + (to - from) * ((start + shift) / (start - end)) + normal * radius;
                let distance = direction.dot(crossing);
                if start < end {
                    span.exit = span.exit.max(distance);
                } else if distance <= span.entry {
                    (span.entry, span.normal) = (distance, normal);
                }
            }
        });
        span.depth = (radius - left).min(radius + right).max(0.0);
        (span.entry.is_finite() && span.exit.is_finite()).then_some(span)
    }

    /// Gives each edge of the polygon inside the radius: its start, and the way to its end.
    #[inline]
    pub(super) fn each_edge(&self, mut visit: impl FnMut(Point, Point)) {
        self.each_corner_pair(|from, to| visit(from, to - from));
    }

    /// Walks both outlines clockwise from their tops, always along the edge that has turned less.
    #[inline]
    fn each_corner_pair(&self, mut visit: impl FnMut(Point, Point)) {
        let (mut other, mut mover) = (Walk::new(self.other, 1.0), Walk::new(self.mover, -1.0));
        let mut from = other.here + mover.here;
        loop {
            let lead = match (other.edges_left, mover.edges_left) {
                (0, _) => -1.0,
                (_, 0) => 1.0,
                _ => turn_between(other.next - other.here, mover.next - mover.here),
            };
            if lead >= 0.0 {
                other.advance();
            }
            if lead <= 0.0 || lead.is_nan() {
                mover.advance();
            }
            let to = other.here + mover.here;
            visit(from, to);
            if other.edges_left + mover.edges_left == 0 {
                return;
            }
            from = to;
        }
    }
}

/// Positive if `second` has turned further clockwise from +x than `first`, and zero if as far.
#[inline]
fn turn_between(first: Point, second: Point) -> f64 {
    let is_past_half = |edge: Point| edge.y < 0.0 || (edge.y == 0.0 && edge.x < 0.0);
    match (is_past_half(first), is_past_half(second)) {
        (false, true) => 1.0,
        (true, false) => -1.0,
        _ => first.cross(second),
    }
}

/// A place on the outline of a shape, or with a `sign` of -1 of that shape turned half round zero.
struct Walk<'a> {
    convex: &'a Convex<'a>,
    sign: f64,
    here: Point,
    next: Point,
    next_index: usize,
    edges_left: usize,
}

impl<'a> Walk<'a> {
    #[inline]
    fn new(convex: &'a Convex<'a>, sign: f64) -> Self {
        let count = convex.corner_count();
        let (mut top, mut top_index) = (convex.corner(0) * sign, 0);
        for index in 1..count {
            let corner = convex.corner(index) * sign;
            if (corner.y, corner.x) < (top.y, top.x) {
                (top, top_index) = (corner, index);
            }
        }
        let mut walk = Self {
            convex,
            sign,
            here: top,
            next: top,
            next_index: top_index,
            edges_left: if count > 1 { count + 1 } else { 0 },
        };
        walk.advance();
        walk
    }

    #[inline]
    fn advance(&mut self) {
        if self.edges_left > 0 {
            self.edges_left -= 1;
            self.next_index += 1;
            if self.next_index == self.convex.corner_count() {
                self.next_index = 0;
            }
            self.here = self.next;
            self.next = self.convex.corner(self.next_index) * self.sign;
        }
    }
}
