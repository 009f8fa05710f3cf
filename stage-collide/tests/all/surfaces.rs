//! Queries that start on a surface, on a seam, or where an earlier one ended.

use stage_collide::{
    CellShape, Collider, ColliderGrid, CollisionShape, CollisionWorld, Lattice, PlacedShape,
};
use stage_core::glam::{Affine2, Vec2, ivec2, vec2};
use stage_core::{Rect, Rng};

fn rect(x: f32, y: f32, width: f32, height: f32) -> CollisionShape {
    CollisionShape::rect(Rect::new(x, y, width, height)).unwrap()
}

fn cells(rows: &[&str], size: f32) -> impl Iterator<Item = Vec2> {
    (0_u8..).zip(rows).flat_map(move |(y, row)| {
        let solid = (0_u8..).zip(row.chars()).filter(|cell| cell.1 == '#');
        solid.map(move |(x, _)| vec2(x.into(), y.into()) * size)
    })
}

fn tiles(rows: &[&str], size: f32) -> CollisionShape {
    let cell = CellShape::solid(&rect(0.0, 0.0, size, size)).unwrap();
    let grid = ColliderGrid::from_rows(rows, Vec2::splat(size), &[('#', &cell)]);
    grid.unwrap().into()
}

/// As a grid, and as a compound of boxes.
fn both(rows: &[&str], size: f32) -> [CollisionShape; 2] {
    let boxes = cells(rows, size).map(|at| rect(at.x, at.y, size, size));
    [tiles(rows, size), CollisionShape::compound(boxes).unwrap()]
}

fn ray(shape: PlacedShape<'_>, origin: Vec2, direction: Vec2) -> Option<(f32, Vec2)> {
    let hit = shape.ray(origin, direction, f32::INFINITY)?;
    Some((hit.distance, hit.normal))
}

fn sweep(mover: PlacedShape<'_>, motion: Vec2, other: &CollisionShape) -> Option<(f32, Vec2)> {
    let hit = mover.sweep(motion, other.at(Vec2::ZERO))?;
    Some((hit.distance, hit.normal))
}

/// Rooms whose inside runs from 1 to 4 times `size`, turned, mirrored and far away.
fn each_room(mut visit: impl FnMut(PlacedShape<'_>, Affine2, f32)) {
    for (size, far) in [(16.0, 0.0), (16.0, 30_000.0), (0.3, 7.7)] {
        let inside = Rect::new(size, size, size * 3.0, size * 3.0).corners();
        let chain = CollisionShape::chain(inside.into_iter().chain([inside[0]])).unwrap();
        let walls = both(&["#####", "#...#", "#...#", "#...#", "#####"], size);
        for room in walls.iter().chain([&chain]) {
            for (mirror, angle) in [(1.0, 0.0), (-1.0, 0.6)] {
                let to = Affine2::from_scale_angle_translation(
                    vec2(mirror, 1.0),
                    angle,
                    Vec2::splat(far),
                );
                visit(room.at(Vec2::ZERO).transformed(to), to, size);
            }
        }
    }
}

#[test]
fn a_beam_that_is_reflected_where_it_hit_crosses_the_room_again() {
    each_room(|room, to, size| {
        let mut origin = to.transform_point2(vec2(2.0, 1.5) * size);
        let mut direction = to.transform_vector2(Vec2::ONE).normalize();
        // It goes round a rectangle whose sides are 2.5 and 0.5 diagonals long.
        for bounce in 0..24 {
            let hit = room.ray(origin, direction, f32::INFINITY).unwrap();
            let diagonals = hit.distance / size / 2.0_f32.sqrt();
            let expected = if bounce == 0 {
                2.0
            } else {
                [2.5, 0.5][bounce % 2]
            };
            assert!((diagonals - expected).abs() < 0.02, "{bounce}: {hit:?}");
            (origin, direction) = (hit.point, direction.reflect(hit.normal));
        }
    });
}

#[test]
fn a_bouncing_ball_neither_sticks_nor_leaves_its_room() {
    each_room(|room, to, size| {
        let (rng, middle) = (
            &mut Rng::new(1),
            to.transform_point2(Vec2::splat(2.5 * size)),
        );
        let half = size / 4.0;
        let round = CollisionShape::circle(Vec2::ZERO, half).unwrap();
        for ball in [round, rect(-half, -half, half * 2.0, half * 2.0)] {
            let (mut pos, mut motion, mut way) = (middle, rng.direction() * size * 9.0, 0.0);
            for _ in 0..60 {
                let hit = ball.at(pos).sweep(motion, room).unwrap();
                (pos, motion) = (pos + motion * hit.fraction, motion.reflect(hit.normal));
                assert!(pos.distance(middle) < 1.8 * size, "{hit:?}");
                way += hit.distance;
            }
            assert!(way > 60.0 * size, "{way}");
        }
    });
}

#[test]
fn a_ray_from_a_seam_is_inside_and_one_from_the_surface_hits_only_if_it_goes_in() {
    for wall in both(&["###", "###"], 16.0) {
        let wall = wall.at(Vec2::ZERO);
        for direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, vec2(0.6, 0.8)] {
            for origin in [vec2(16.0, 8.0), vec2(8.0, 16.0), vec2(16.0, 16.0)] {
                assert_eq!(ray(wall, origin, direction), Some((0.0, -direction)));
            }
        }
        for origin in [vec2(8.0, 0.0), vec2(16.0, 0.0)] {
            assert_eq!(ray(wall, origin, Vec2::Y), Some((0.0, Vec2::NEG_Y)));
            assert_eq!(ray(wall, origin, vec2(1.0, -1.0)), None);
        }
    }
    let floor = tiles(&["...#", "####"], 16.0);
    for x in [8.0, 16.0] {
        let from = |direction| ray(floor.at(Vec2::ZERO), vec2(x, 16.0), direction);
        assert_eq!(from(Vec2::X), Some((48.0 - x, Vec2::NEG_X)));
        assert_eq!(from(Vec2::NEG_X), None);
        assert_eq!(from(Vec2::ONE), Some((0.0, Vec2::NEG_Y)));
    }
}

#[test]
fn every_point_on_a_seam_of_a_placed_grid_is_in_it() {
    let to = Affine2::from_angle_translation(0.4, vec2(-3.3, 0.7));
    let wall = tiles(&["############"; 12], 0.3);
    let wall = wall.at(Vec2::ZERO).transformed(to);
    for corner in cells(&["###########"; 11], 0.3) {
        for offset in [vec2(0.3, 0.3), vec2(0.3, 0.1), vec2(0.2, 0.3)] {
            let point = to.transform_point2(corner + offset);
            assert!(wall.contains(point), "{point}");
            assert_eq!(wall.nearest(point).unwrap().distance, 0.0);
            assert_eq!(ray(wall, point, to.x_axis).unwrap().0, 0.0);
        }
    }
}

#[test]
fn what_lands_on_a_one_way_platform_stays_on_it() {
    let plank = rect(0.0, 0.0, 16.0, 4.0);
    let cell = CellShape::one_way(&plank, Vec2::NEG_Y).unwrap();
    let grid = ColliderGrid::from_rows(["="], Vec2::splat(16.0), &[('=', &cell)]).unwrap();
    let line = CollisionShape::segment(Vec2::ZERO, vec2(16.0, 0.0)).unwrap();
    let ball = CollisionShape::circle(Vec2::ZERO, 2.3).unwrap();
    let rng = &mut Rng::new(2);
    let [plank, line] = [plank, line].map(|shape| Collider::new(shape).one_way());
    for platform in [plank, line, Collider::new(grid)] {
        let platform = platform.placed();
        for _ in 0..50 {
            let (start, fall) = (vec2(3.0, rng.range(-900.0..-9.0)), vec2(0.0, 999.0));
            let pos = start + fall * ball.at(start).sweep(fall, platform).unwrap().fraction;
            let again = ball.at(pos).sweep(Vec2::Y, platform);
            assert!(again.is_some_and(|hit| hit.distance < 1e-3), "{pos}");
        }
        let feet = vec2(3.0, 0.0);
        assert_eq!(ray(platform, feet, Vec2::Y), Some((0.0, Vec2::NEG_Y)));
        assert_eq!(ray(platform, feet, Vec2::NEG_Y), None);
    }
}

#[test]
fn a_sweep_from_inside_meets_no_inner_edge_but_does_meet_walls() {
    let post = rect(-1.0, -4.0, 2.0, 4.0);
    for cave in both(&["####", "...#", "####", "####"], 16.0) {
        let sunk = post.at(vec2(8.0, 35.0));
        assert_eq!(sweep(sunk, vec2(30.0, 0.0), &cave), None);
        assert_eq!(
            sweep(sunk, vec2(99.0, 0.0), &cave),
            Some((39.0, Vec2::NEG_X))
        );
        let buried = post.at(vec2(24.0, 42.0));
        assert_eq!(
            sweep(buried, vec2(0.0, -99.0), &cave),
            Some((22.0, Vec2::Y))
        );
        // This leaves the floor faster than it enters the wall.
        let cornered = post.at(vec2(47.25, 33.0));
        assert_eq!(
            sweep(cornered, vec2(9.0, -9.0), &cave),
            Some((0.0, Vec2::NEG_X))
        );
    }
}

#[test]
fn a_box_that_rounding_has_sunk_slides_over_joints() {
    let mover = rect(-4.0, -8.0, 8.0, 8.0);
    let chain = CollisionShape::chain([0.0, 16.0, 32.0].map(|x| vec2(x, 0.0))).unwrap();
    let [_, boxes] = both(&["##"], 16.0);
    for floor in [chain, boxes, rect(16.0, 0.0, 16.0, 16.0)] {
        for x in [8.0, 12.0] {
            assert_eq!(sweep(mover.at(vec2(x, 3e-5)), Vec2::X * 20.0, &floor), None);
        }
    }
    let step = rect(16.0, -0.01, 16.0, 16.0);
    let hit = sweep(mover.at(Vec2::ZERO), Vec2::X * 20.0, &step);
    assert_eq!(hit, Some((12.0, Vec2::NEG_X)));
}

#[test]
fn a_box_as_tall_as_its_corridor_is_pushed_back_into_it() {
    for (size, far) in [(16.0, 0.0), (0.3, 0.0), (0.3, 41.7)] {
        let (mover, at) = (rect(0.0, 0.0, size, size), Vec2::splat(far));
        for corridor in both(&["#######", ".......", "#######"], size) {
            let (corridor, pos) = (corridor.at(at), at + vec2(3.0, 1.0) * size);
            let contact = mover
                .at(pos + Vec2::Y * size / 8.0)
                .overlap(corridor)
                .unwrap();
            let error = contact.normal * contact.depth / size - vec2(0.0, -0.125);
            assert!(error.length() < 1e-4, "{size} {far}: {contact:?}");
            for motion in [Vec2::X, Vec2::NEG_X] {
                assert_eq!(mover.at(pos).sweep(motion * size, corridor), None);
            }
        }
    }
}

#[test]
fn an_arrow_does_not_slip_through_a_corner_or_a_seam() {
    let arrow = CollisionShape::segment(Vec2::ZERO, vec2(3.0, 4.0)).unwrap();
    let hit = sweep(
        arrow.at(vec2(-6.0, -8.0)),
        vec2(6.0, 8.0),
        &tiles(&["#"], 16.0),
    );
    assert_eq!(hit.map(|hit| hit.0), Some(5.0));
    let arrow = CollisionShape::segment(Vec2::ZERO, vec2(0.0, 4.0)).unwrap();
    for floor in both(&["##"], 16.0) {
        let hit = sweep(arrow.at(vec2(16.0, -9.0)), Vec2::Y * 99.0, &floor);
        assert_eq!(hit, Some((5.0, Vec2::NEG_Y)));
    }
}

#[test]
fn what_rests_under_a_smoothed_step_does_not_fall_through() {
    let [high, low] = [0.0, 0.25].map(|y| CellShape::solid(&rect(0.0, y, 16.0, 8.0)).unwrap());
    let floor = ColliderGrid::from_rows(["-_"], Vec2::splat(16.0), &[('-', &high), ('_', &low)]);
    let (floor, feet) = (CollisionShape::from(floor.unwrap()), vec2(20.0, 0.25));
    let hit = sweep(rect(-1.0, -2.0, 2.0, 2.0).at(feet), Vec2::Y * 4.0, &floor);
    assert_eq!(hit.map(|hit| hit.0), Some(0.0));
    let above = feet - Vec2::Y * 0.125;
    assert_eq!(
        ray(floor.at(Vec2::ZERO), above, Vec2::Y),
        Some((0.125, Vec2::NEG_Y))
    );
}

#[test]
fn a_round_tile_stays_round_in_a_squashed_grid() {
    let disc = CollisionShape::circle(Vec2::splat(8.0), 8.0).unwrap();
    let mut grid = ColliderGrid::new(Lattice::orthogonal(Vec2::splat(16.0))).unwrap();
    grid.set(ivec2(0, 0), &CellShape::solid(&disc).unwrap())
        .unwrap();
    for shape in [disc, grid.into()] {
        let squash = Affine2::from_scale(vec2(1.0, 0.25));
        let placed = shape.at(Vec2::ZERO).transformed(squash);
        assert!(placed.contains(vec2(8.0, 9.0)));
        let hit = ray(placed, vec2(8.0, 20.0), Vec2::NEG_Y);
        assert_eq!(hit, Some((10.0, Vec2::Y)));
    }
}

#[test]
fn a_sensor_of_tiles_notices_no_other_tiles() {
    let mut world = CollisionWorld::new();
    let mut add = |collider| world.collider_add(collider).unwrap();
    let water = add(Collider::new(tiles(&["##"], 16.0)).sensor());
    add(Collider::new(tiles(&[".##"], 16.0)));
    let fish = add(Collider::new(rect(1.0, 1.0, 2.0, 2.0)));
    world.step();
    let found: Vec<_> = world.in_sensor(water).map(|info| info.id).collect();
    assert_eq!(found, [fish]);
}

#[test]
fn a_ray_along_a_floor_ends_at_the_wall_whichever_way_it_was_rounded() {
    for floor in both(&["...#", "####"], 16.0) {
        for y in [16.0_f32.next_down(), 16.0, 16.0_f32.next_up()] {
            for tilt in [-1e-8, 0.0, 1e-8] {
                let hit = ray(floor.at(Vec2::ZERO), vec2(8.0, y), vec2(1.0, tilt));
                assert_eq!(hit, Some((40.0, Vec2::NEG_X)), "{y} {tilt}");
            }
        }
    }
}

#[test]
fn a_ray_from_the_corner_of_a_room_crosses_it() {
    let to = Affine2::from_angle(std::f32::consts::FRAC_PI_4);
    for room in both(&["###", "#.#", "###"], 16.0) {
        let (room, corner) = (room.at(Vec2::ZERO).transformed(to), Vec2::splat(16.0));
        let across = to.transform_vector2(vec2(4.0, 3.0));
        let (distance, _) = ray(room, to.transform_point2(corner), across).unwrap();
        assert!((distance - 20.0).abs() < 1e-4, "{distance}");
    }
}

#[test]
fn a_hit_exactly_on_a_joint_has_the_normal_of_the_surface() {
    let mover = rect(-1.0, -2.0, 2.0, 2.0);
    for order in [[0.0, 16.0], [16.0, 0.0]] {
        let floor = CollisionShape::compound(order.map(|x| rect(x, 0.0, 16.0, 16.0))).unwrap();
        for way in [-1.0, 1.0] {
            let (from, motion) = (vec2(16.0 - way * 3.0, -4.0), vec2(way * 6.0, 8.0));
            let expected = Some((5.0, Vec2::NEG_Y));
            assert_eq!(
                sweep(mover.at(from - Vec2::X * way), motion, &floor),
                expected
            );
            assert_eq!(ray(floor.at(Vec2::ZERO), from, motion), expected);
        }
    }
}
