use stage_collide::{Budget, Lattice, NoPath, PathGrid, PathQuery, Shifted};
use stage_core::StateHasher;
use stage_core::glam::{Vec2, ivec2, uvec2, vec2};

use super::maps::{Graph, WALL, cells_of, drawn, maps, open_cells};

fn assert_near(ours: f64, theirs: f64) {
    assert!(
        (ours - theirs).abs() <= 3e-4 * theirs,
        "{ours} is not {theirs}"
    );
}

#[test]
fn every_search_finds_what_a_plain_dijkstra_finds() {
    let (mut found, mut cut_off) = (0, 0);
    for (map, mut rng) in maps(1) {
        let (grid, graph, open) = (&map.grid, Graph::of(&map), open_cells(&map.grid));
        let start = *rng.choose(&open).unwrap();
        let costs = graph.costs_from(start);
        for &goal in open.iter().step_by(3) {
            let query = PathQuery::cells(start, goal);
            let answers = [
                grid.find(query),
                grid.search(query)
                    .advance(&mut Budget::unlimited())
                    .unwrap(),
            ];
            let least = costs[graph.index(goal)];
            if least.is_infinite() {
                assert_eq!(
                    answers,
                    [Err(NoPath::Unreachable), Err(NoPath::Unreachable)],
                    "{grid:?}"
                );
                cut_off += 1;
                continue;
            }
            let paths = answers.map(Result::unwrap);
            assert_eq!(paths[0].cost(), paths[1].cost());
            for path in paths {
                assert_eq!(
                    [path.cells()[0], *path.cells().last().unwrap()],
                    [start, goal]
                );
                assert_near(path.cost().into(), least);
                assert_near(graph.cost_of(path.cells()), least);
                assert!(path.reaches_goal() && !path.is_blocked(grid));
                assert!(
                    path.cells()
                        .iter()
                        .map(|&cell| grid.point_of(cell))
                        .eq(path.points().iter().copied())
                );
            }
            found += 1;
        }
        let reached = grid.reachable(start, f32::INFINITY);
        assert_eq!(
            reached.len(),
            costs.iter().filter(|cost| cost.is_finite()).count()
        );
        assert!(reached.is_sorted_by_key(|it| it.1));
        reached
            .iter()
            .for_each(|&(cell, cost)| assert_near(cost.into(), costs[graph.index(cell)]));
    }
    assert!(
        found > 1000 && cut_off > 50,
        "{found} found and {cut_off} cut off"
    );
}

#[test]
fn no_corner_is_cut() {
    let query = PathQuery::cells(ivec2(0, 0), ivec2(1, 1));
    assert_eq!(drawn(&["..", ".."]).find(query).unwrap().cells().len(), 2);
    let round = drawn(&[".#", ".."]).find(query.smoothed()).unwrap();
    assert_eq!(
        round.points(),
        [vec2(5.0, 5.0), vec2(5.0, 15.0), vec2(15.0, 15.0)]
    );
    assert_eq!(drawn(&[".#", "#."]).find(query), Err(NoPath::Unreachable));
}

#[test]
fn a_door_lets_through_every_agent_that_is_no_wider_than_it() {
    for door in 1..=5 {
        let cost =
            |cell: stage_core::glam::IVec2| match cell.x != 8 || (6..6 + door).contains(&cell.y) {
                true => 1.0,
                false => WALL,
            };
        let lattice = Lattice::orthogonal(Vec2::splat(10.0));
        let grid = PathGrid::from_fn(lattice, ivec2(0, 0), uvec2(17, 17), cost).unwrap();
        for (radius, passes) in [(-4.5, true), (-0.1, true), (0.0, true), (0.3, false)] {
            let grid = grid
                .clone()
                .with_radius(5.0 * door as f32 + radius)
                .unwrap();
            let path = grid.find(PathQuery::cells(ivec2(3, 3), ivec2(13, 13)));
            assert_eq!(path.is_ok(), passes, "{grid:?} at a door of {door}");
        }
    }
}

#[test]
fn steps_can_be_counted_whatever_their_length() {
    let squashed = Lattice::hexagonal(vec2(44.0, 24.0), Shifted::OddColumns, 20.0);
    let mut board = PathGrid::new(squashed, uvec2(9, 9))
        .unwrap()
        .counting_steps();
    let cost = |board: &PathGrid, to| {
        board
            .find(PathQuery::cells(ivec2(4, 4), to))
            .unwrap()
            .cost()
    };
    assert_eq!(
        [cost(&board, ivec2(4, 7)), cost(&board, ivec2(7, 4))],
        [3.0, 3.0]
    );
    board.set_cost(ivec2(4, 5), 2.0).unwrap();
    assert_eq!(cost(&board, ivec2(4, 5)), 1.5);
    assert_eq!(board.reachable(ivec2(4, 4), 1.0).len(), 1 + 5);
    assert_eq!(drawn(&["#."]).reachable(ivec2(0, 0), 99.0), []);
}

#[test]
fn an_edited_grid_is_the_same_as_one_that_was_made_so() {
    for (map, mut rng) in maps(2) {
        let (mut grid, cells) = (map.grid.clone(), cells_of(&map.grid, 0).collect::<Vec<_>>());
        let before = StateHasher::new().add(&grid).finish();
        for _ in 0..12 {
            let walls: Vec<_> = cells
                .iter()
                .copied()
                .filter(|&cell| grid.cost(cell) == WALL)
                .collect();
            grid.set_cost(*rng.choose(&walls).unwrap_or(&cells[0]), 0.7)
                .unwrap();
            grid.set_cost(*rng.choose(&cells).unwrap(), WALL).unwrap();
        }
        let fresh = PathGrid::from_fn(grid.lattice(), grid.first_cell(), grid.size(), |cell| {
            grid.cost(cell)
        });
        let fresh = fresh.unwrap().with_radius(map.radius).unwrap();
        let fresh = if map.has_diagonals {
            fresh
        } else {
            fresh.without_diagonals()
        };
        let [edited, made, original] =
            [&grid, &fresh, &map.grid].map(|it| StateHasher::new().add(it).finish());
        assert!(edited == made && edited != before && original == before);
        for &cell in cells.iter().step_by(5) {
            assert_eq!(grid.reachable(cell, 120.0), fresh.reachable(cell, 120.0));
        }
    }
}
