//! Shapes with no area, and numbers that are not finite.

use stage_collide::CollisionShape;
use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{Rect, Rng};

use crate::random_shapes::star;
use crate::shapes::{polygon, rect};

#[test]
fn a_shape_with_no_area_or_a_bad_number_is_refused_with_the_cause() {
    let (zero, one) = (Vec2::ZERO, Vec2::ONE);
    let unit = rect(0.0, 0.0, 1.0, 1.0);
    for (result, expected) in [
        (
            CollisionShape::rect(Rect::new(0.0, 0.0, 4.0, 0.0)),
            "a box has no area: its size is [4, 0]",
        ),
        (
            CollisionShape::rect(Rect::new(0.0, 0.0, -4.0, 2.0)),
            "a box has no area",
        ),
        (
            CollisionShape::rect(Rect::new(f32::NAN, 0.0, 4.0, 2.0)),
            "a box needs coordinates that are finite",
        ),
        (
            CollisionShape::rect(Rect::new(0.0, 0.0, 1e30, 2.0)),
            "within 1e15 of zero",
        ),
        (
            CollisionShape::circle(zero, 0.0),
            "a circle needs a radius above zero",
        ),
        (CollisionShape::circle(zero, f32::NAN), "was given NaN"),
        (
            CollisionShape::circle(Vec2::INFINITY, 1.0),
            "a circle needs coordinates",
        ),
        (
            CollisionShape::capsule(zero, one, -1.0),
            "a capsule needs a radius",
        ),
        (CollisionShape::segment(one, one), "a segment has no length"),
        (CollisionShape::chain([]), "a chain has no length"),
        (
            CollisionShape::chain(std::iter::repeat(one)),
            "a chain can have at most 4096 corners",
        ),
        (polygon(&[]), "a polygon has no area"),
        (
            polygon(&[[0., 0.], [1., 1.], [3., 3.]]),
            "a polygon has no area",
        ),
        (
            polygon(&[[0., 0.], [4., 4.], [4., 0.], [0., 4.]]),
            "the edge from [0, 0] crosses the edge from [4, 0]",
        ),
        (
            polygon(&[[0., 0.], [4., 4.], [f32::NAN, 0.]]),
            "a polygon needs coordinates",
        ),
        (CollisionShape::compound([]), "at least one shape"),
        (
            unit.transformed(Affine2::from_scale(Vec2::X)),
            "scaled to nothing",
        ),
        (unit.transformed(Affine2::NAN), "finite"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_query_with_a_number_that_is_not_finite_meets_nothing() {
    let shapes = [
        rect(-5.0, -5.0, 10.0, 10.0),
        CollisionShape::polygon(star(&mut Rng::new(1))).unwrap(),
    ];
    for (shape, bad) in shapes
        .iter()
        .flat_map(|shape| [f32::NAN, f32::INFINITY].map(|bad| (shape, bad)))
    {
        for bad in [vec2(bad, 0.0), vec2(0.0, bad), Vec2::splat(bad)] {
            let (good, lost) = (shape.at(Vec2::ZERO), shape.at(bad));
            assert_eq!(
                (
                    good.overlap(lost),
                    lost.overlap(good),
                    good.separation(lost)
                ),
                (None, None, None)
            );
            assert_eq!(
                (
                    lost.sweep(Vec2::X, good),
                    good.sweep(bad, good),
                    good.sweep(Vec2::X, lost)
                ),
                (None, None, None)
            );
            assert_eq!(
                (good.ray(bad, Vec2::X, 9.0), good.ray(Vec2::ZERO, bad, 9.0)),
                (None, None)
            );
            assert_eq!((good.nearest(bad), lost.nearest(Vec2::ZERO)), (None, None));
            assert!(
                !good.contains(bad)
                    && !good.overlaps(lost)
                    && !good.rotated(bad.element_sum()).overlaps(good)
            );
        }
        assert_eq!(
            shape.at(Vec2::ZERO).ray(Vec2::ZERO, Vec2::X, f32::NAN),
            None
        );
    }
}
