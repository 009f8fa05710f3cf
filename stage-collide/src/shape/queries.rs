//! Overlaps, sweeps, rays and nearest points of whole shapes, from those of their convex parts.

use stage_core::Rect;
use stage_core::glam::Vec2;

use super::convex::larger_scale;
use super::escape::escape;
use super::placed::padded;
use super::point::Point;
use super::{Contact, Convex, Detail, Hit, March, Nearest, Part, PlacedShape, touch, widening};

impl PlacedShape<'_> {
    /// Whether the two overlap. Shapes that only touch do not.
    ///
    /// It is quicker than [`overlap`](Self::overlap) for shapes of several parts.
    pub fn overlaps(&self, other: PlacedShape<'_>) -> bool {
        let mut found = false;
        self.each_pair(Vec2::ZERO, &other, 0.0, Detail::Solid, |own, part| {
            found = found || own.convex.contact(part.convex, 0.0).is_some();
        });
        found
    }

    /// How the two overlap, if they do. Moving this shape by `normal * depth` parts them.
    ///
    /// For convex shapes that is the shortest such move. For concave ones and grids it never leads
    /// through an inner edge, and is the shortest among the directions that their nearby sides face.
    #[inline]
    pub fn overlap(&self, other: PlacedShape<'_>) -> Option<Contact> {
        if !touch(self.bounds, other.bounds) {
            return None;
        }
        if let (Some(own), Some(part), false) =
            (self.as_convex(), other.as_convex(), other.skips_one_way)
        {
            return own.contact(part, 0.0);
        }
        let deepest = self.deepest_contact(Vec2::ZERO, &other, 0.0)?;
        Some(escape(self, &other, deepest))
    }

    /// As [`overlap`](Self::overlap), but shapes that are apart give their gap as a negative depth.
    ///
    /// The contact's point is then the nearest one of `other`, and `point - normal * depth` is the
    /// nearest one of this shape. It is `None` only if one of them can meet nothing.
    pub fn separation(&self, other: PlacedShape<'_>) -> Option<Contact> {
        self.overlap(other).or_else(|| {
            widening(
                self.bounds,
                f32::INFINITY,
                other.bounds,
                other.stride(),
                |reach| self.deepest_contact(Vec2::ZERO, &other, reach),
            )
        })
    }

    /// Where this shape first meets `other` if it moves by `motion`, however long that is.
    ///
    /// Grazing is not a hit. A shape that starts in `other` hits at once, unless it moves along the
    /// surface or outward.
    pub fn sweep(&self, motion: Vec2, other: PlacedShape<'_>) -> Option<Hit> {
        let length = Point::from(motion).length() as f32;
        let direction = Point::from(motion).unit()?.to_vec2();
        let is_single = self.shape.as_convex().is_some() && other.shape.as_convex().is_some();
        let solid = PlacedShape {
            skips_one_way: true,
            ..other
        };
        if !is_single
            && let Some(contact) = self.overlap(solid)
            && contact.normal.dot(direction) < -1e-6
        {
            let hit = Hit::new(0.0, length, contact.point, contact.normal);
            return Some(Hit {
                cell: contact.cell,
                ..hit
            });
        }
        let mut first = None;
        self.each_part(self.bounds, Detail::Solid, |own| {
            other.cast(own.convex.bounds(), motion, length, &mut first, |part| {
                let hit = own.convex.sweep(motion, part.convex, 0.0)?;
                // The way out of the whole was judged above, and that of one part may be an inner edge.
                let may_start_inside = is_single && part.one_way.is_none();
                let starts_inside = || hit.distance == 0.0 && is_sunk(own.convex, part.convex);
                (may_start_inside || !starts_inside()).then_some(hit)
            });
        });
        first
    }

    /// Where a ray first meets this shape, within `reach`, which may be infinite.
    ///
    /// `direction` may have any length. A ray that starts inside hits at once, with a normal against it.
    pub fn ray(&self, origin: Vec2, direction: Vec2, reach: f32) -> Option<Hit> {
        let start = Rect::around([origin]);
        let test = |part: Part<'_>| part.convex.ray(origin, direction, reach);
        let mut first = None;
        if self.shape.as_grid().is_some() && reach >= 0.0 {
            self.each_part(start, Detail::Solid, |part| {
                if first.is_none() && part.one_way.is_none() {
                    let inside = test(part).filter(|hit| hit.distance == 0.0);
                    first = inside.map(|hit| Hit {
                        cell: part.cell,
                        ..hit
                    });
                }
            });
        }
        self.cast(start, direction, reach, &mut first, |part| {
            let starts_inside = || is_sunk(Convex::point(origin), part.convex);
            test(part).filter(|_| part.one_way.is_none() || !starts_inside())
        });
        first
    }

    /// Whether `point` is inside it or on its surface.
    pub fn contains(&self, point: Vec2) -> bool {
        self.nearest_within(point, 0.0).is_some()
    }

    /// Its point that is nearest to `point`. It is `None` only if it can meet nothing.
    pub fn nearest(&self, point: Vec2) -> Option<Nearest> {
        let start = Rect::around([point]);
        widening(start, f32::INFINITY, self.bounds, self.stride(), |reach| {
            self.nearest_within(point, reach)
        })
    }

    pub(crate) fn nearest_within(&self, point: Vec2, reach: f32) -> Option<Nearest> {
        let mut best: Option<Nearest> = None;
        self.each_part(
            padded(Rect::around([point]).grown(reach)),
            Detail::Solid,
            |part| {
                let Some(contact) = Convex::point(point).contact(part.convex, f32::INFINITY) else {
                    return;
                };
                let distance = (-contact.depth).max(0.0) + 0.0;
                if distance <= reach && best.is_none_or(|best| distance < best.distance) {
                    best = Some(Nearest {
                        point: if distance > 0.0 { contact.point } else { point },
                        distance,
                        cell: part.cell,
                    });
                }
            },
        );
        best
    }

    /// The deepest contact of any two parts within `margin`, with this shape moved by `offset`.
    pub(super) fn deepest_contact(
        &self,
        offset: Vec2,
        other: &PlacedShape<'_>,
        margin: f32,
    ) -> Option<Contact> {
        let mut deepest: Option<Contact> = None;
        self.each_pair(offset, other, margin, Detail::Solid, |own, part| {
            if let Some(contact) = own.convex.translated(offset).contact(part.convex, margin)
                && deepest.is_none_or(|deepest| contact.depth > deepest.depth)
            {
                deepest = Some(Contact {
                    cell: part.cell,
                    ..contact
                });
            }
        });
        deepest
    }

    /// Gives the pairs of parts that may be within `margin` once this shape has moved by `offset`. They
    /// are given where they are now.
    pub(super) fn each_pair(
        &self,
        offset: Vec2,
        other: &PlacedShape<'_>,
        margin: f32,
        detail: Detail,
        mut visit: impl FnMut(Part<'_>, Part<'_>),
    ) {
        if !touch(other.bounds, other.bounds) {
            return;
        }
        self.each_part(
            padded(other.bounds.translated(-offset).grown(margin)),
            Detail::Solid,
            |own| {
                let area = padded(own.convex.bounds().translated(offset).grown(margin));
                other.each_part(area, detail, |part| visit(own, part));
            },
        );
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
        for (from, area) in March::new(start, direction, reach, self.bounds, self.stride()) {
            if first.is_some_and(|first| first.distance < from) {
                break;
            }
            self.each_part(area, Detail::Outline, |part| {
                if let Some(hit) = test(part)
                    && part
                        .one_way
                        .is_none_or(|side| is_against(side, hit.normal, direction))
                    && first.is_none_or(|first| hit.distance < first.distance)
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

    /// How long a way one query of its parts handles well. Only a grid finds them by place.
    fn stride(&self) -> f32 {
        match self.shape.as_grid() {
            Some(grid) => grid.stride() * larger_scale(self.transform.matrix2),
            None => f32::INFINITY,
        }
    }
}

/// Whether a hit is on the solid side of something one-way. Its ends are square to that side.
fn is_against(side: Vec2, normal: Vec2, direction: Vec2) -> bool {
    normal.dot(side) > 1e-4 && normal.dot(direction) < 0.0
}

/// Whether two parts overlap by more than the rounding of their places, as after an earlier sweep.
fn is_sunk(own: Convex<'_>, part: Convex<'_>) -> bool {
    let bounds = own.bounds();
    let rounding = (padded(bounds).size() - bounds.size()).x;
    own.contact(part, 0.0)
        .is_some_and(|contact| contact.depth > rounding)
}
