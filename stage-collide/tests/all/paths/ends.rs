use stage_collide::{Budget, FlowField, Lattice, NoPath, Path, PathGrid, PathQuery, Shifted};
use stage_core::glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use stage_core::{Rect, StateHasher};

use super::maps::{WALL, cells_of, drawn, lattices, maps, open_cells};

/// The answer, which both kinds of search must give but for the choice among equal ways.
fn answer(grid: &PathGrid, query: PathQuery) -> Result<Path, NoPath> {
    let (at_once, paused) = (
        grid.find(query),
        grid.search(query)
            .advance(&mut Budget::unlimited())
            .unwrap(),
    );
    let gist = |answer: Result<Path, _>| answer.map(|path| (path.cost(), path.reaches_goal()));
    assert_eq!(gist(at_once.clone()), gist(paused));
    at_once
}

#[test]
fn each_reason_for_no_path_has_its_own_answer() {
    let grid = drawn(&[".#."]);
    for (from, to, fault) in [
        (-1, 0, NoPath::StartOutside),
        (1, 0, NoPath::StartBlocked),
        (0, 3, NoPath::GoalOutside),
        (0, i32::MAX, NoPath::GoalOutside),
        (0, 1, NoPath::GoalBlocked),
        (0, 2, NoPath::Unreachable),
    ] {
        assert_eq!(
            answer(&grid, PathQuery::cells(ivec2(from, 0), ivec2(to, 0))),
            Err(fault)
        );
    }
    let nowhere = answer(&grid, PathQuery::cells(IVec2::ZERO, IVec2::ZERO)).unwrap();
    assert!(nowhere.is_finished() && nowhere.reaches_goal() && nowhere.cells() == [IVec2::ZERO]);

    let narrow = drawn(&["...###", "......", "...###"])
        .with_radius(12.0)
        .unwrap();
    assert_eq!(
        answer(&narrow, PathQuery::cells(ivec2(1, 1), ivec2(3, 1))),
        Err(NoPath::GoalBlocked)
    );
}

#[test]
fn the_nearest_cell_is_the_nearest_of_all_those_in_reach() {
    for (map, mut rng) in maps(3) {
        let (grid, open) = (&map.grid, open_cells(&map.grid));
        let start = *rng.choose(&open).unwrap();
        let in_reach = grid.reachable(start, f32::INFINITY);
        let area = Rect::around(cells_of(grid, 0).map(|cell| grid.point_of(cell)));
        for margin in [0.0, 0.0, 0.0, 0.0, 50.0, 2000.0] {
            let goal = rng.point_in(area.grown(margin));
            let query = PathQuery::points(grid.point_of(start), goal);
            let path = answer(grid, query.or_nearest()).unwrap();
            assert_eq!(path.reaches_goal(), grid.find(query).is_ok());
            if !path.reaches_goal() {
                let distances = in_reach.iter().map(|it| grid.point_of(it.0).distance(goal));
                let least = distances.fold(f32::INFINITY, f32::min);
                assert!(
                    path.points().last().unwrap().distance(goal) < least + 0.05,
                    "{grid:?}"
                );
            }
        }
    }
}

#[test]
fn a_goal_in_a_wall_is_approached_from_the_near_side_without_a_flood() {
    let rows = ["...............", ".......#.......", "..............."];
    for (from, end) in [(0, 6), (14, 8)] {
        let query = PathQuery::cells(ivec2(from, 1), ivec2(7, 1)).or_nearest();
        let path = drawn(&rows)
            .search(query)
            .advance(&mut Budget::cells(8))
            .unwrap()
            .unwrap();
        assert_eq!(path.cells().last(), Some(&ivec2(end, 1)));
    }
}

#[test]
fn an_agent_in_a_wall_or_pressed_against_one_steps_out_first() {
    let grid = drawn(&["#....", "#....", "#....", "#...."]);
    let path = answer(
        &grid,
        PathQuery::points(vec2(8.0, 5.0), vec2(45.0, 5.0))
            .or_nearest()
            .smoothed(),
    )
    .unwrap();
    assert_eq!(
        path.points(),
        [vec2(8.0, 5.0), vec2(15.0, 5.0), vec2(45.0, 5.0)]
    );
    assert!(path.reaches_goal() && !path.is_blocked(&grid));

    let wide = grid.with_radius(12.0).unwrap();
    let path = answer(&wide, PathQuery::points(vec2(11.0, 1.0), vec2(39.0, 29.0))).unwrap();
    // At the goal itself it would touch the edge, so it stops in the goal's cell.
    assert_eq!(
        path.points(),
        [vec2(11.0, 1.0), vec2(25.0, 15.0), vec2(35.0, 25.0)]
    );
}

#[test]
fn what_no_grid_can_hold_is_an_error_that_says_why() {
    let square = Lattice::orthogonal(Vec2::ONE);
    let fault = |lattice, first, size, cost: f32| {
        PathGrid::from_fn(lattice, first, size, |_| cost)
            .unwrap_err()
            .to_string()
    };
    let small = |lattice, cost| fault(lattice, IVec2::ZERO, UVec2::ONE, cost);
    for (message, cause) in [
        (
            fault(square, IVec2::ZERO, UVec2::MAX, 1.0),
            "at most 16777216",
        ),
        (
            fault(square, IVec2::ZERO, uvec2(4097, 4096), 1.0),
            "4097 x 4096",
        ),
        (fault(square, IVec2::MAX, UVec2::ONE, 1.0), "from zero"),
        (
            fault(square, IVec2::ZERO, uvec2(u32::MAX, 0), 1.0),
            "from zero",
        ),
        (small(square, 0.0), "cell [0, 0] cannot cost 0"),
        (small(square, -WALL), "cannot cost -inf"),
        (small(square, f32::NAN), "cannot cost NaN"),
        (small(square, 656.0), "cannot cost 656"),
        (small(Lattice::isometric(vec2(8.0, 0.0)), 1.0), "area"),
        (small(Lattice::orthogonal(vec2(-8.0, 8.0)), 1.0), "area"),
        (small(square.at(Vec2::NAN), 1.0), "finite"),
        (
            small(Lattice::hexagonal(Vec2::ONE, Shifted::OddRows, 2.0), 1.0),
            "side",
        ),
    ] {
        assert!(message.contains(cause), "{message}");
    }
    let mut grid = drawn(&[".."]);
    for radius in [-1.0, 81.0, f32::NAN] {
        assert!(
            grid.clone()
                .with_radius(radius)
                .unwrap_err()
                .to_string()
                .contains("from 0 to 80")
        );
    }
    let before = StateHasher::new().add(&grid).finish();
    assert!(
        grid.set_cost(ivec2(2, 0), 1.0)
            .unwrap_err()
            .to_string()
            .contains("outside")
    );
    assert!(grid.set_cost(ivec2(1, 0), f32::NAN).is_err());
    assert_eq!(StateHasher::new().add(&grid).finish(), before);
}

#[test]
fn wild_points_and_odd_grids_get_answers() {
    let odd = [
        Lattice::orthogonal(vec2(1e-3, 1e3)),
        Lattice::orthogonal(Vec2::splat(1e-12)),
        Lattice::orthogonal(Vec2::splat(1e18)),
        Lattice::hexagonal(vec2(8.0, 8.0), Shifted::OddRows, 0.0),
        Lattice::hexagonal(vec2(8.0, 8.0), Shifted::EvenColumns, 8.0),
    ];
    let wild = [
        Vec2::NAN,
        Vec2::INFINITY,
        Vec2::MAX,
        vec2(f32::MIN, 0.0),
        vec2(1e30, -1e30),
    ];
    for lattice in lattices().into_iter().chain(odd) {
        let empty = PathGrid::new(lattice, uvec2(0, 5)).unwrap();
        assert_eq!(
            answer(
                &empty,
                PathQuery::cells(IVec2::ZERO, IVec2::ZERO).or_nearest()
            ),
            Err(NoPath::StartOutside)
        );
        assert!(FlowField::new().update(&empty, &[Vec2::ZERO], &mut Budget::cells(1)));

        let (grid, mut field) = (
            PathGrid::new(lattice, uvec2(5, 5)).unwrap(),
            FlowField::new(),
        );
        let home = grid.point_of(ivec2(2, 2));
        assert!(
            answer(
                &grid,
                PathQuery::points(home, grid.point_of(ivec2(1, 3))).smoothed()
            )
            .is_ok()
        );
        assert!(field.update(
            &grid,
            &[&wild[..], &[home]].concat(),
            &mut Budget::unlimited()
        ));
        for point in wild {
            assert_eq!(
                answer(&grid, PathQuery::points(point, home).or_nearest()),
                Err(NoPath::StartOutside)
            );
            let toward = answer(
                &grid,
                PathQuery::points(home, point).or_nearest().smoothed(),
            );
            assert_eq!(toward.is_ok(), point.is_finite());
            assert!(!grid.can_walk(home, point) && !grid.has_line_of_sight(point, home));
            assert_eq!(
                (field.direction(point), field.distance(point)),
                (None, None)
            );
            assert_eq!(field.step(point, 1.0), Vec2::ZERO);
        }
        for cell in [IVec2::MIN, IVec2::MAX, ivec2(i32::MAX, i32::MIN)] {
            assert!(grid.reachable(cell, 9.0).is_empty() && field.next_cell(cell).is_none());
            assert_eq!(
                answer(&grid, PathQuery::cells(ivec2(2, 2), cell)),
                Err(NoPath::GoalOutside)
            );
        }
    }
}
