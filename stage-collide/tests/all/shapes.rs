//! What parry cannot judge: exact touches, chains, mirrors and one-way sides.

use stage_collide::{CollideError, Collider, CollisionShape};
use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{Rect, Rng};

use crate::random_shapes::{Form, star};

pub(crate) fn rect(x: f32, y: f32, width: f32, height: f32) -> CollisionShape {
    CollisionShape::rect(Rect::new(x, y, width, height)).unwrap()
}

pub(crate) fn polygon(points: &[[f32; 2]]) -> Result<CollisionShape, CollideError> {
    CollisionShape::polygon(points.iter().copied().map(Vec2::from))
}

#[test]
fn shapes_that_only_touch_do_not_overlap_and_slide_past_each_other() {
    let (floor, next) = (rect(0.0, 0.0, 16.0, 16.0), rect(16.0, 0.0, 16.0, 16.0));
    let movers = [
        rect(-4.0, -8.0, 8.0, 8.0),
        CollisionShape::circle(vec2(0.0, -4.0), 4.0).unwrap(),
        CollisionShape::capsule(vec2(0.0, -4.0), vec2(0.0, -12.0), 4.0).unwrap(),
    ];
    for mover in &movers {
        let (resting, floor) = (mover.at(vec2(8.0, 0.0)), floor.at(Vec2::ZERO));
        assert_eq!(resting.overlap(floor), None);
        assert_eq!(resting.sweep(vec2(99.0, 0.0), floor), None);
        assert_eq!(resting.sweep(vec2(99.0, 0.0), next.at(Vec2::ZERO)), None);
        assert_eq!(resting.sweep(vec2(1.0, -1.0), floor), None);
        let hit = resting.sweep(vec2(1.0, 1.0), floor).unwrap();
        assert_eq!(
            (hit.distance, hit.normal, hit.point),
            (0.0, Vec2::NEG_Y, vec2(8.0, 0.0))
        );
    }
}

#[test]
fn a_sweep_of_any_length_stops_at_the_thinnest_wall() {
    let wall = CollisionShape::segment(vec2(100.0, -5.0), vec2(100.0, 5.0)).unwrap();
    let bullet = CollisionShape::circle(Vec2::ZERO, 0.5).unwrap();
    for speed in [1e3, 1e9, 1e20, f32::MAX] {
        let hit = bullet
            .at(Vec2::ZERO)
            .sweep(vec2(speed, 0.0), wall.at(Vec2::ZERO))
            .unwrap();
        assert_eq!((hit.distance, hit.normal), (99.5, Vec2::NEG_X), "{speed}");
    }
}

#[test]
fn a_box_that_meets_a_corner_head_on_stops() {
    let square = rect(0.0, 0.0, 10.0, 10.0);
    let hit = square
        .at(Vec2::ZERO)
        .sweep(vec2(40.0, 40.0), square.at(vec2(20.0, 20.0)))
        .unwrap();
    assert_eq!((hit.fraction, hit.point), (0.25, vec2(20.0, 20.0)));
}

#[test]
fn a_sweep_from_inside_can_only_leave() {
    let (mover, wall) = (rect(0.0, 0.0, 4.0, 4.0), rect(3.0, -20.0, 20.0, 40.0));
    let (mover, wall) = (mover.at(Vec2::ZERO), wall.at(Vec2::ZERO));
    assert_eq!(
        mover
            .sweep(vec2(5.0, 0.0), wall)
            .map(|hit| (hit.distance, hit.normal)),
        Some((0.0, Vec2::NEG_X))
    );
    assert_eq!(mover.sweep(vec2(-5.0, 0.0), wall), None);
    assert_eq!(mover.sweep(vec2(0.0, 5.0), wall), None);
}

#[test]
fn no_ray_slips_between_the_segments_of_a_chain() {
    for seed in 0..200 {
        let mut points = star(&mut Rng::new(seed));
        points.push(points[0]);
        let chain = CollisionShape::chain(points.clone()).unwrap();
        for corner in points {
            let hit = chain.at(Vec2::ZERO).ray(Vec2::ZERO, corner, f32::INFINITY);
            assert!(
                hit.is_some_and(|hit| hit.point.distance(corner) < 1e-3),
                "{seed}: {hit:?}"
            );
        }
    }
}

#[test]
fn circles_on_one_spot_and_segments_in_one_line_have_answers() {
    let circle = CollisionShape::circle(Vec2::ZERO, 2.0).unwrap();
    let contact = circle.at(Vec2::ONE).overlap(circle.at(Vec2::ONE)).unwrap();
    assert_eq!((contact.normal, contact.depth), (Vec2::NEG_Y, 4.0));

    let capsule = CollisionShape::capsule(Vec2::ZERO, vec2(10.0, 0.0), 1.0).unwrap();
    let contact = capsule
        .at(vec2(4.0, 0.0))
        .overlap(capsule.at(Vec2::ZERO))
        .unwrap();
    assert_eq!((contact.normal.abs(), contact.depth), (Vec2::Y, 2.0));

    let segment = CollisionShape::segment(Vec2::ZERO, vec2(10.0, 0.0)).unwrap();
    let gap = segment
        .at(vec2(13.0, 0.0))
        .separation(segment.at(Vec2::ZERO))
        .unwrap();
    assert_eq!(
        (gap.normal, gap.depth, gap.point),
        (Vec2::X, -3.0, vec2(10.0, 0.0))
    );
}

#[test]
fn placing_by_a_mirror_or_a_scale_is_as_making_the_shape_so() {
    for seed in 0..500 {
        let rng = &mut Rng::new(seed);
        let shape = match seed % 3 {
            0 => CollisionShape::polygon(star(rng)).unwrap(),
            _ => Form::random(rng).shape(),
        };
        let scale = vec2(rng.range(0.5..2.0), rng.range(0.5..2.0)) * rng.direction().signum();
        let transform = Affine2::from_scale_angle_translation(
            scale,
            rng.range(-3.0..3.0),
            rng.direction() * 9.0,
        );
        let made = shape.transformed(transform).unwrap();
        let (made, placed) = (
            made.at(Vec2::ZERO),
            shape.at(Vec2::ZERO).transformed(transform),
        );
        let point = rng.direction() * rng.range(0.0..60.0);
        let distances = [made, placed].map(|shape| shape.nearest(point).unwrap().distance);
        assert!(
            (distances[0] - distances[1]).abs() < 1e-3,
            "{seed}: {distances:?}"
        );
        let hits = [made, placed].map(|shape| {
            shape
                .ray(point, -point, 99.0)
                .map_or(-1.0, |hit| hit.distance)
        });
        assert!((hits[0] - hits[1]).abs() < 1e-2, "{seed}: {hits:?}");
    }
}

#[test]
fn answers_far_from_zero_are_those_near_it() {
    let far = vec2(30_000.0, -30_000.0);
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let (a, b) = (Form::random(rng).shape(), Form::random(rng).shape());
        let offset = (rng.direction() * 40.0).round() / 4.0;
        let [near, far] =
            [Vec2::ZERO, far].map(|at| a.at(at + offset).separation(b.at(at)).unwrap());
        assert!(
            (near.depth - far.depth).abs() < 1e-5 && near.normal.distance(far.normal) < 1e-5,
            "{seed}"
        );
    }
}

#[test]
fn a_one_way_shape_stops_only_what_comes_against_its_side() {
    let platform = Collider::new(rect(0.0, 0.0, 32.0, 8.0)).one_way();
    let ball = CollisionShape::circle(Vec2::ZERO, 2.0).unwrap();
    let stops = |collider: &Collider, from: Vec2, motion: Vec2| {
        let swept = ball.at(from).sweep(motion, collider.placed()).is_some();
        assert_eq!(
            collider
                .placed()
                .ray(from, motion, motion.length())
                .is_some(),
            swept,
            "{from}"
        );
        swept
    };
    assert!(stops(&platform, vec2(8.0, -10.0), vec2(0.0, 50.0)));
    assert!(!stops(&platform, vec2(8.0, 20.0), vec2(0.0, -50.0)));
    assert!(!stops(&platform, vec2(-9.0, 4.0), vec2(50.0, 0.0)));
    assert!(!stops(&platform, vec2(8.0, 2.0), vec2(0.0, 50.0)));
    for scale in [vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let flipped = Collider {
            transform: Affine2::from_scale(scale),
            ..platform.clone()
        };
        assert!(stops(&flipped, vec2(8.0 * scale.x, 20.0), vec2(0.0, -50.0)));
        assert!(!stops(
            &flipped,
            vec2(8.0 * scale.x, -20.0),
            vec2(0.0, 50.0)
        ));
    }
}

#[test]
fn each_segment_of_a_long_chain_is_found() {
    let corner = |index: u16| vec2(f32::from(index) * 2.0, f32::from(index % 2) * 2.0);
    for count in [8, 9, 64, 65, 700] {
        let chain = CollisionShape::chain((0..=count).map(corner)).unwrap();
        let chain = chain.at(Vec2::ZERO);
        for index in 0..count {
            let above = vec2(corner(index).x + 1.0, -4.0);
            let hit = chain.ray(above, Vec2::Y, 9.0);
            assert_eq!(hit.map(|hit| hit.distance), Some(5.0), "{index} of {count}");
        }
    }
}
