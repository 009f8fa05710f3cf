//! Overlaps and nearest points of whole shapes, from those of their convex parts.

use stage_core::Rect;
use stage_core::glam::Vec2;

use super::convex::larger_scale;
use super::escape::escape;
use super::placed::padded;
use super::{Contact, Convex, Detail, Nearest, Part, PlacedShape, touch, widening};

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

    /// As [`nearest`](Self::nearest), if that point is within `reach`.
    #[doc(hidden)]
    pub fn nearest_within(&self, point: Vec2, reach: f32) -> Option<Nearest> {
        let mut best: Option<Nearest> = None;
        // Each cell's place is rounded by itself, which leaves cracks between them.
        let crack = self
            .shape
            .as_grid()
            .map_or(0.0, |_| self.rounding_at(point));
        self.each_part(
            padded(Rect::around([point]).grown(reach + crack)),
            Detail::Solid,
            |part| {
                let Some(contact) = Convex::point(point).contact(part.convex, f32::INFINITY) else {
                    return;
                };
                let distance = if -contact.depth > crack {
                    -contact.depth
                } else {
                    0.0
                };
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

    /// How far from its surface a point that belongs on it can lie, once it is rounded.
    pub(super) fn rounding_at(&self, point: Vec2) -> f32 {
        let own = match self.shape.as_grid() {
            Some(_) => self.transform.translation.abs().max_element() + self.stride() / 8.0,
            None => self.bounds.size().max_element() * 1e-6,
        };
        (point.abs().max_element() + own) * f32::EPSILON
    }

    /// How long a way one query of its parts handles well. Only a grid finds them by place.
    pub(super) fn stride(&self) -> f32 {
        match self.shape.as_grid() {
            Some(grid) => grid.stride() * larger_scale(self.transform.matrix2),
            None => f32::INFINITY,
        }
    }
}
