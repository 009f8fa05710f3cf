use stage_collide::{Lattice, PathGrid, PathQuery};
use stage_core::Rng;
use stage_core::glam::{Vec2, ivec2, uvec2, vec2};

use super::maps::{WALL, Walls, drawn, maps, open_cells};

fn point_on(grid: &PathGrid, rng: &mut Rng) -> Vec2 {
    grid.point_of(*rng.choose(&open_cells(grid)).unwrap()) + rng.direction() * rng.range(0.0..6.0)
}

/// By many samples.
fn cost_along(grid: &PathGrid, points: &[Vec2]) -> f32 {
    let cost = |leg: &[Vec2]| {
        let samples = (0..400).map(|step| leg[0].lerp(leg[1], (step as f32 + 0.5) / 400.0));
        samples
            .map(|point| grid.cost(grid.cell_at(point)))
            .sum::<f32>()
            / 400.0
            * leg[0].distance(leg[1])
    };
    points.windows(2).map(cost).sum()
}

#[test]
fn sight_and_walking_agree_with_the_shapes_of_the_walls() {
    let mut counts = [0; 2];
    for (map, mut rng) in maps(4) {
        let (grid, walls) = (&map.grid, Walls::of(&map.grid));
        for _ in 0..40 {
            let (from, to) = (point_on(grid, &mut rng), point_on(grid, &mut rng));
            let sees = grid.has_line_of_sight(from, to);
            assert_eq!(sees, grid.has_line_of_sight(to, from));
            for (is_clear, radius) in [(sees, 0.0), (grid.can_walk(from, to), map.radius)] {
                // Within a hair of touching, either answer will do.
                let tested = if is_clear {
                    (radius - 0.05_f32).max(0.001)
                } else {
                    radius + 0.05
                };
                assert_eq!(
                    walls.stop(from, to, tested),
                    !is_clear,
                    "{grid:?}, from {from} to {to}"
                );
                counts[usize::from(is_clear)] += 1;
            }
        }
    }
    assert!(counts[0] > 1000 && counts[1] > 1000, "{counts:?}");
}

#[test]
fn sight_passes_no_corner_and_may_end_on_a_wall() {
    let grid = drawn(&[".#", "#.", ".."]);
    assert!(!grid.has_line_of_sight(vec2(5.0, 5.0), vec2(15.0, 15.0)));
    assert!(grid.has_line_of_sight(vec2(0.0, 5.0), vec2(10.0, 5.0)));
    assert!(grid.has_line_of_sight(vec2(5.0, 5.0), vec2(5.0, 5.0)));
    assert!(!grid.has_line_of_sight(vec2(15.0, 5.0), vec2(15.0, 5.0)));
}

#[test]
fn a_line_along_the_edges_of_thousands_of_cells_meets_the_one_wall_there() {
    let mut grid = PathGrid::new(Lattice::orthogonal(Vec2::splat(7.0)), uvec2(4200, 2)).unwrap();
    let (from, to) = (vec2(1.0, 7.0), vec2(29_399.0, 7.0));
    assert!(grid.can_walk(from, to));
    assert_eq!(
        grid.find(PathQuery::points(from, to).smoothed())
            .unwrap()
            .points(),
        [from, to]
    );
    for row in [0, 1] {
        grid.set_cost(ivec2(4100, row), WALL).unwrap();
        assert!(!grid.can_walk(from, to) && !grid.can_walk(to, from));
        grid.set_cost(ivec2(4100, row), 1.0).unwrap();
    }
}

#[test]
fn a_smoothed_path_touches_no_wall_and_costs_no_more() {
    let mut points = [0; 2];
    for (map, mut rng) in maps(5) {
        let (grid, walls) = (&map.grid, Walls::of(&map.grid));
        for _ in 0..8 {
            let (from, to) = (point_on(grid, &mut rng), point_on(grid, &mut rng));
            let query = PathQuery::points(from, to);
            let (Ok(plain), Ok(smooth)) = (grid.find(query), grid.find(query.smoothed())) else {
                continue;
            };
            let starts_cramped = walls.stop(from, from, map.radius + 0.05);
            for leg in smooth.points().windows(2).skip(starts_cramped.into()) {
                assert!(
                    !walls.stop(leg[0], leg[1], (map.radius - 0.05).max(0.001)),
                    "{grid:?}: {leg:?}"
                );
            }
            let costs = [&smooth, &plain].map(|path| cost_along(grid, path.points()));
            assert!(
                costs[0] <= costs[1] * 1.02,
                "{grid:?}: {costs:?} for {smooth:?}"
            );
            assert_eq!(
                (smooth.points()[0], smooth.points().last()),
                (from, plain.points().last())
            );
            assert_eq!(smooth.cells(), plain.cells());
            points = [
                points[0] + plain.points().len(),
                points[1] + smooth.points().len(),
            ];
        }
    }
    assert!(points[1] * 3 < points[0] * 2, "{points:?}");
}

#[test]
fn smoothing_keeps_out_of_mud_and_on_a_road() {
    for rows in [
        [".~~~~~.", ".~~~~~.", "......."],
        ["=.....=", "=.....=", "======="],
    ] {
        let (grid, query) = (drawn(&rows), PathQuery::cells(ivec2(0, 0), ivec2(6, 0)));
        let path = grid.find(query.smoothed()).unwrap();
        assert!(
            path.points().iter().any(|point| point.y == 25.0),
            "{path:?}"
        );
        assert!(cost_along(&grid, path.points()) <= path.cost() * 1.01);
    }
    let open = drawn(&["......."; 3]);
    assert_eq!(
        open.find(PathQuery::cells(ivec2(0, 0), ivec2(6, 2)).smoothed())
            .unwrap()
            .points()
            .len(),
        2
    );
}

#[test]
fn a_path_is_followed_at_an_even_pace_and_knows_when_a_wall_is_ahead() {
    let mut grid = drawn(&["...", "##.", "..."]);
    let mut path = grid
        .find(PathQuery::cells(ivec2(0, 0), ivec2(0, 2)).smoothed())
        .unwrap();
    let mut pos = vec2(5.0, 5.0);
    for stride in [0.0, -1.0, f32::NAN] {
        assert_eq!(path.step(pos, stride), Vec2::ZERO);
    }
    assert_eq!(
        [0.0, 0.5].map(|dt| path.velocity(pos, 8.0, dt).x),
        [0.0, 8.0]
    );
    pos += path.step(pos, 24.0);
    assert_eq!(
        (pos, path.remaining()),
        (vec2(25.0, 9.0), &[vec2(25.0, 25.0), vec2(5.0, 25.0)][..])
    );

    grid.set_cost(ivec2(1, 0), WALL).unwrap();
    assert!(!path.is_blocked(&grid));
    grid.set_cost(ivec2(1, 2), WALL).unwrap();
    assert!(path.is_blocked(&grid));

    pos += path.step(pos, f32::INFINITY);
    assert!(pos == vec2(5.0, 25.0) && path.is_finished() && !path.is_blocked(&grid));
    assert_eq!(path.step(pos, 5.0), Vec2::ZERO);
}
