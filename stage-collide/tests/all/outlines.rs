//! Concave outlines: how they are split, and that their parts act as one shape.

use stage_collide::CollisionShape;
use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, Rng};

use crate::random_shapes::{Form, star};
use crate::shapes::{polygon, rect};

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
