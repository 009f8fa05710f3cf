//! What parry cannot judge: exact touches, concave outlines, mirrors and bad input.

use stage_collide::{CollideError, Collider, CollisionShape};
use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{Rect, Rng};

use crate::random_shapes::{Form, star};

fn rect(x: f32, y: f32, width: f32, height: f32) -> CollisionShape {
    CollisionShape::rect(Rect::new(x, y, width, height)).unwrap()
}

fn polygon(points: &[[f32; 2]]) -> Result<CollisionShape, CollideError> {
    CollisionShape::polygon(points.iter().copied().map(Vec2::from))
}

fn area(points: &[Vec2]) -> f32 {
    let fan = points
        .windows(2)
        .map(|pair| (pair[0] - points[0]).perp_dot(pair[1] - points[0]));
    fan.sum::<f32>() / 2.0
}

fn is_inside(outline: &[Vec2], point: Vec2) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossed = edges.filter(|(a, b)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    });
    crossed
        .map(|(a, b)| if a.y < b.y { 1 } else { -1 })
        .sum::<i32>()
        != 0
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
fn a_concave_outline_is_split_into_convex_parts_that_cover_it() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let mut outline = star(rng);
        if seed % 2 == 1 {
            outline.reverse();
        }
        let shape = CollisionShape::polygon(outline.clone()).unwrap();
        let parts: Vec<Vec<Vec2>> = shape.parts().map(|part| part.corners().collect()).collect();
        for part in &parts {
            let at = |index: usize| part[index % part.len()];
            let turn = |index| (at(index + 1) - at(index)).perp_dot(at(index + 2) - at(index + 1));
            assert!(
                (0..part.len()).all(|index| turn(index) > 0.0),
                "{seed}: {part:?}"
            );
        }
        let covered: f32 = parts.iter().map(|part| area(part)).sum();
        assert!(
            (covered / area(&outline).abs() - 1.0).abs() < 1e-4,
            "{seed}"
        );
        for _ in 0..40 {
            let point = rng.direction() * rng.range(0.0..42.0);
            assert_eq!(
                shape.at(Vec2::ZERO).contains(point),
                is_inside(&outline, point),
                "{seed}: {point}"
            );
        }
    }
}

#[test]
fn outlines_as_people_draw_them_are_accepted() {
    let closed_twice = polygon(&[
        [0., 0.],
        [5., 0.],
        [5., 0.],
        [10., 0.],
        [10., 10.],
        [0., 10.],
        [0., 0.],
    ]);
    assert_eq!(
        closed_twice
            .unwrap()
            .parts()
            .next()
            .unwrap()
            .corners()
            .len(),
        4
    );

    let ell = polygon(&[
        [0., 0.],
        [4., 0.],
        [4., 8.],
        [12., 8.],
        [12., 12.],
        [0., 12.],
    ])
    .unwrap();
    assert_eq!(ell.parts().count(), 2);

    let outer = [[0., 0.], [9., 0.], [9., 9.], [0., 9.], [0., 0.]];
    let keyhole =
        polygon(&[outer, [[3., 3.], [3., 6.], [6., 6.], [6., 3.], [3., 3.]]].concat()).unwrap();
    let holds = |x, y| keyhole.at(Vec2::ZERO).contains(vec2(x, y));
    assert!(holds(1.0, 5.0) && holds(8.0, 5.0) && holds(5.0, 1.0) && !holds(4.5, 4.5));
}

#[test]
fn the_way_out_of_a_concave_shape_leads_out_of_all_of_it() {
    let mut overlaps = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::new(seed);
        let other = CollisionShape::polygon(star(rng)).unwrap();
        let mover = match seed % 5 {
            0 => CollisionShape::polygon(star(rng)).unwrap(),
            _ => Form::random(rng).shape(),
        };
        let (pos, other) = (rng.direction() * rng.range(0.0..45.0), other.at(Vec2::ZERO));
        let Some(contact) = mover.at(pos).overlap(other) else {
            continue;
        };
        overlaps += 1;
        let after = mover
            .at(pos + contact.normal * contact.depth)
            .separation(other)
            .unwrap();
        assert!(
            after.depth.abs() < 1e-3,
            "{seed}: {contact:?} leaves {after:?}"
        );
        assert!(
            other.nearest(contact.point).unwrap().distance < 1e-3,
            "{seed}"
        );
    }
    assert!(overlaps > 500, "{overlaps}");
}

#[test]
fn an_inner_edge_gives_no_normal_and_a_corner_pushes_from_both_walls() {
    let floor = CollisionShape::compound([rect(0.0, 0.0, 16.0, 16.0), rect(16.0, 0.0, 16.0, 16.0)])
        .unwrap();
    let post = rect(-1.0, -8.0, 2.0, 8.0);
    let sunk = post.at(vec2(16.0, 3.0));
    let contact = sunk.overlap(floor.at(Vec2::ZERO)).unwrap();
    assert_eq!((contact.normal, contact.depth), (Vec2::NEG_Y, 3.0));
    assert_eq!(sunk.sweep(vec2(5.0, 0.0), floor.at(Vec2::ZERO)), None);

    let ell = polygon(&[
        [0., 0.],
        [20., 0.],
        [20., 40.],
        [60., 40.],
        [60., 60.],
        [0., 60.],
    ])
    .unwrap();
    let contact = rect(17.0, 34.0, 10.0, 10.0)
        .at(Vec2::ZERO)
        .overlap(ell.at(Vec2::ZERO))
        .unwrap();
    assert!(
        (contact.normal * contact.depth).distance(vec2(3.0, -4.0)) < 1e-4,
        "{contact:?}"
    );
}

#[test]
fn a_sweep_against_a_concave_shape_ends_at_its_first_touch() {
    let mut hits = 0;
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let (other, mover) = (
            CollisionShape::polygon(star(rng)).unwrap(),
            Form::random(rng).shape(),
        );
        let (start, other) = (rng.direction() * 70.0, other.at(Vec2::ZERO));
        let motion = rng.direction() * 60.0 - start;
        let hit = mover.at(start).sweep(motion, other);
        let way = motion * hit.map_or(1.0, |hit| hit.fraction);
        let depth = |share: f32| {
            mover
                .at(start + way * share)
                .separation(other)
                .unwrap()
                .depth
        };
        assert!(
            (0..=20_u8).all(|step| depth(f32::from(step) / 20.0) < 1e-3),
            "{seed}"
        );
        assert!(hit.is_none() || depth(1.0) > -1e-3, "{seed}");
        hits += usize::from(hit.is_some());
    }
    assert!((50..350).contains(&hits), "{hits}");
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

#[test]
fn any_outline_on_a_small_lattice_is_refused_or_covered_exactly() {
    // Corners on few points touch, repeat and line up in every way.
    let mut accepted = 0;
    for seed in 0..6000 {
        let rng = &mut Rng::new(seed);
        let count = 3 + rng.below(6);
        let outline: Vec<_> = (0..count)
            .map(|_| vec2(rng.below(4) as f32, rng.below(4) as f32))
            .collect();
        let Ok(shape) = CollisionShape::polygon(outline.clone()) else {
            continue;
        };
        accepted += 1;
        for _ in 0..20 {
            let point = rng.point_in(Rect::new(0.0, 0.0, 3.0, 3.0));
            assert_eq!(
                shape.at(Vec2::ZERO).contains(point),
                is_inside(&outline, point),
                "{outline:?} at {point}"
            );
        }
    }
    assert!(accepted > 1000, "{accepted}");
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
