use stage_core::glam::{Affine2, IVec2, Mat2, Vec2};
use stage_core::{Rect, math};

use super::convex::larger_scale;
use super::{CollisionShape, Convex, Kind};

/// A [`CollisionShape`] at a place in the world. [`CollisionShape::at`] makes one, and
/// [`Collider::placed`](crate::Collider::placed) gives a collider's.
///
/// One whose place is not finite, or that is scaled to nothing, meets nothing.
#[derive(Clone, Copy, Debug)]
pub struct PlacedShape<'a> {
    pub(crate) shape: &'a CollisionShape,
    pub(crate) transform: Affine2,
    /// [`Rect::NOTHING`] if it can meet nothing.
    pub(crate) bounds: Rect,
    /// The only side from which it stops things, in its own space.
    pub(crate) one_way: Option<Vec2>,
    /// Whether to leave out the parts that are one-way.
    pub(crate) skips_one_way: bool,
}

/// Which parts of a grid are wanted. Other shapes give their solid parts for both.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Filled parts, for overlaps.
    Solid,
    /// Outer edges as segments, for rays and sweeps.
    Outline,
}

/// A convex part of a shape.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    /// Where it is placed.
    pub convex: Convex<'a>,
    /// Its cell in a grid, unless it is an edge that runs along several.
    pub cell: Option<IVec2>,
    /// The direction, of length one, in which its only solid side faces.
    pub one_way: Option<Vec2>,
}

impl<'a> PlacedShape<'a> {
    #[inline]
    pub(crate) fn new(shape: &'a CollisionShape, transform: Affine2) -> Self {
        let bounds = match &shape.0 {
            _ if !is_usable(transform) => Rect::NOTHING,
            Kind::Circle(center, radius) => {
                Convex::new(center, *radius).transformed(transform).bounds()
            }
            Kind::Figures(all) => {
                let parts = all
                    .parts
                    .iter()
                    .map(|part| part.convex().transformed(transform).bounds());
                parts.fold(Rect::NOTHING, Rect::union)
            }
            Kind::Grid(grid) => around_transformed(grid.bounds(), transform)
                .grown(overhang(grid.largest_radius(), transform.matrix2)),
        };
        Self {
            shape,
            transform,
            bounds,
            one_way: None,
            skips_one_way: false,
        }
    }

    /// The same, turned about its position by an angle in radians.
    #[must_use]
    pub fn rotated(self, angle: f32) -> Self {
        self.with_transform(rotated(self.transform, angle))
    }

    /// The same after `transform`. What is round stays round, and grows by the larger scale.
    #[must_use]
    pub fn transformed(self, transform: Affine2) -> Self {
        self.with_transform(transform * self.transform)
    }

    /// The same, with whatever is one-way in it left out of every query.
    #[doc(hidden)]
    #[must_use]
    pub fn without_one_way(self) -> Self {
        Self {
            skips_one_way: true,
            ..self
        }
    }

    /// The upright rectangle around it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    fn with_transform(self, transform: Affine2) -> Self {
        Self {
            transform,
            bounds: Self::new(self.shape, transform).bounds,
            ..self
        }
    }

    /// The whole of it, if it is one convex part.
    #[inline]
    pub(crate) fn as_convex(&self) -> Option<Convex<'a>> {
        Some(self.shape.as_convex()?.transformed(self.transform))
    }

    /// Gives the parts that may touch `area`, in the world and in a fixed order.
    pub(crate) fn each_part(&self, area: Rect, detail: Detail, mut visit: impl FnMut(Part<'_>)) {
        if !touch(area, self.bounds) {
            return;
        }
        let mut place = |part: Part<'_>| {
            let side = part.one_way.or(self.one_way);
            if !(self.skips_one_way && side.is_some()) {
                visit(Part {
                    convex: part.convex.transformed(self.transform),
                    cell: part.cell,
                    one_way: side.map(|side| normal_after(self.transform.matrix2, side)),
                });
            }
        };
        let plain = |convex| Part {
            convex,
            cell: None,
            one_way: None,
        };
        match &self.shape.0 {
            Kind::Circle(center, radius) => place(plain(Convex::new(center, *radius))),
            Kind::Figures(all) if all.parts.len() == 1 => place(plain(all.parts[0].convex())),
            Kind::Figures(all) => {
                let reach = overhang(all.largest_radius, self.transform.matrix2);
                let area = self.to_own_space(area.intersection(self.bounds).grown(reach));
                all.index
                    .each_in(area, |part| place(plain(all.parts[part].convex())));
            }
            Kind::Grid(grid) => {
                let reach = overhang(grid.largest_radius(), self.transform.matrix2);
                grid.each_part(
                    self.to_own_space(area.intersection(self.bounds).grown(reach)),
                    detail,
                    &mut place,
                );
            }
        }
    }

    /// The cell whose surface is at a point of the world, if this is a grid.
    pub(crate) fn cell_near(&self, point: Vec2) -> Option<IVec2> {
        let (grid, transform) = (self.shape.as_grid()?, self.transform);
        grid.cell_near(transform.matrix2.inverse() * (point - transform.translation))
    }

    fn to_own_space(self, area: Rect) -> Rect {
        let local = padded(area).translated(-self.transform.translation);
        if self.transform.matrix2 == Mat2::IDENTITY {
            return padded(local);
        }
        padded(around_transformed(
            local,
            Affine2::from_mat2(self.transform.matrix2.inverse()),
        ))
    }
}

/// Whether two rectangles share a point. Unlike in `Rect::overlaps`, edges count, and so do
/// rectangles with no area.
#[inline]
pub(crate) fn touch(first: Rect, second: Rect) -> bool {
    (first.min.x <= second.max.x)
        & (second.min.x <= first.max.x)
        & (first.min.y <= second.max.y)
        & (second.min.y <= first.max.y)
        && first.min.x <= first.max.x
        && second.min.x <= second.max.x
}

/// Grown by more than the rounding of a few sums can have taken from it.
#[inline]
pub(super) fn padded(area: Rect) -> Rect {
    area.grown(area.min.abs().max(area.max.abs()).max_element() * 1e-6)
}

/// Whether a shape keeps an area under it.
#[inline]
pub(crate) fn is_usable(transform: Affine2) -> bool {
    transform.is_finite() && transform.matrix2.determinant().is_normal()
}

/// Turned about its own position.
pub(crate) fn rotated(transform: Affine2, angle: f32) -> Affine2 {
    let axis = math::direction(angle);
    Affine2::from_mat2_translation(
        Mat2::from_cols(axis, axis.perp()) * transform.matrix2,
        transform.translation,
    )
}

/// Under an uneven scale what is round stays so, and reaches up to this far beyond its scaled bounds.
#[inline]
fn overhang(radius: f32, matrix: Mat2) -> f32 {
    let (x_axis, y_axis) = (matrix.x_axis, matrix.y_axis);
    if radius == 0.0 || y_axis == x_axis.perp() || y_axis == -x_axis.perp() {
        return 0.0;
    }
    radius * larger_scale(matrix)
}

fn around_transformed(area: Rect, transform: Affine2) -> Rect {
    if !touch(area, area) {
        return Rect::NOTHING;
    }
    Rect::around(
        area.corners()
            .map(|corner| transform.transform_point2(corner)),
    )
}

/// A normal stays square to its surface, which under an uneven scale a transformed one would not.
fn normal_after(matrix: Mat2, normal: Vec2) -> Vec2 {
    let turned = -(matrix * normal.perp()).perp() * matrix.determinant().signum();
    turned.normalize_or_zero()
}
