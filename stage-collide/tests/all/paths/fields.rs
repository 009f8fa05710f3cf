use stage_collide::{Budget, FlowField, PathGrid, PathQuery};
use stage_core::glam::{IVec2, Vec2, ivec2, uvec2, vec2};

use super::maps::{WALL, Walls, cells_of, drawn, lattices, maps, open_cells};

fn field_to(grid: &PathGrid, goals: &[Vec2]) -> FlowField {
    let mut field = FlowField::new();
    assert!(field.update(grid, goals, &mut Budget::unlimited()));
    field
}

#[test]
fn distances_are_those_of_the_crates_dijkstra_from_the_nearest_goal() {
    for (map, mut rng) in maps(6) {
        let (grid, open) = (&map.grid, open_cells(&map.grid));
        let goals: Vec<_> = (0..=rng.below(3))
            .map(|_| *rng.choose(&open).unwrap())
            .collect();
        let field = field_to(
            grid,
            &goals
                .iter()
                .map(|&cell| grid.point_of(cell))
                .collect::<Vec<_>>(),
        );
        let reached: Vec<_> = goals
            .iter()
            .flat_map(|&goal| grid.reachable(goal, f32::INFINITY))
            .collect();
        for cell in cells_of(grid, 1) {
            let least = reached
                .iter()
                .filter(|it| it.0 == cell)
                .map(|it| it.1)
                .reduce(f32::min);
            assert_eq!(field.cell_distance(cell), least);
            assert_eq!(field.next_cell(cell).is_some(), least > Some(0.0));
            if let Some(next) = field.next_cell(cell) {
                let step = grid.find(PathQuery::cells(cell, next)).unwrap().cost();
                assert!((step + field.cell_distance(next).unwrap() - least.unwrap()).abs() < 0.01);
                assert_eq!(field.distance(grid.point_of(cell)), least);
            }
        }
    }
}

#[test]
fn from_anywhere_an_agent_arrives_and_its_middle_enters_no_wall() {
    let mut walks = 0;
    for (map, mut rng) in maps(7) {
        let (grid, open, walls) = (&map.grid, open_cells(&map.grid), Walls::of(&map.grid));
        let goal = grid.point_of(*rng.choose(&open).unwrap());
        let field = field_to(grid, &[goal]);
        for &cell in open.iter().step_by(4) {
            let mut pos = grid.point_of(cell) + rng.direction() * rng.range(0.0..6.0);
            let Some(distance) = field.distance(pos) else {
                assert_eq!(
                    (field.direction(pos), field.step(pos, 1.0)),
                    (None, Vec2::ZERO)
                );
                continue;
            };
            // The cheapest ground costs 0.4.
            for step in 0..(distance / 0.4 / 1.5) as usize + 20 {
                pos += field.step(pos, 1.5);
                assert_ne!(
                    grid.cost(grid.lattice().cell_at(pos)),
                    WALL,
                    "{grid:?} at {pos}"
                );
                if step == 20 && map.radius > 0.0 {
                    assert!(!walls.stop(pos, pos, map.radius * 0.3), "{grid:?} at {pos}");
                }
            }
            assert_eq!(
                (pos, field.direction(pos)),
                (goal, Some(Vec2::ZERO)),
                "{grid:?} from {cell}"
            );
            walks += 1;
        }
    }
    assert!(walks > 1000);
}

#[test]
fn in_the_open_agents_walk_nearly_straight_and_turn_gently() {
    for lattice in lattices() {
        let grid = PathGrid::from_fn(lattice, IVec2::splat(-45), uvec2(91, 91), |_| 1.0).unwrap();
        let goal = grid.point_of(IVec2::ZERO);
        let field = field_to(&grid, &[goal]);
        for turn in 0..48 {
            let mut pos = goal + stage_core::math::direction(turn as f32 * 0.131) * 420.0;
            let (mut last, mut walked) = (field.direction(pos).unwrap(), 0.0);
            // Eight fixed ways would be 22 degrees out, and 8% longer.
            assert!(
                last.dot((goal - pos).normalize()) > 0.996,
                "{lattice:?}: more than 5 degrees out"
            );
            while pos != goal {
                let way = field.direction(pos).unwrap();
                assert!(
                    way.dot(last) > 0.999 || pos.distance(goal) < 90.0,
                    "{lattice:?}: a jolt at {pos}"
                );
                (last, walked) = (way, walked + 1.0);
                pos += field.step(pos, 1.0);
            }
            assert!(walked < 420.0 * 1.015, "{lattice:?}: {walked}");
        }
    }
}

#[test]
fn walls_lead_agents_out_and_draw_them_to_the_nearest_side() {
    let grid = drawn(&["....#....", "....#...."]);
    let field = field_to(&grid, &[vec2(5.0, 5.0)]);
    assert_eq!(field.direction(vec2(48.0, 5.0)), Some(Vec2::NEG_X));
    assert_eq!(field.direction(vec2(52.0, 5.0)), None);
    assert_eq!(
        [0.0, 0.25, 0.5].map(|dt| field.velocity(vec2(8.0, 5.0), 8.0, dt).x),
        [0.0, -8.0, -6.0]
    );

    let field = field_to(&grid, &[vec2(45.0, 5.0)]);
    for (from, end) in [(5.0, 35.0), (85.0, 55.0)] {
        let pos = (0..50).fold(vec2(from, 15.0), |pos, _| pos + field.step(pos, 1.0));
        assert_eq!(pos, vec2(end, 5.0));
    }
    for goals in [&[][..], &[vec2(999.0, 0.0)]] {
        assert_eq!(field_to(&grid, goals).direction(vec2(5.0, 5.0)), None);
    }
    assert_eq!(FlowField::new().direction(vec2(5.0, 5.0)), None);
}

#[test]
fn a_range_bounds_the_field_and_its_work() {
    let grid = PathGrid::new(lattices()[0], uvec2(128, 128))
        .unwrap()
        .without_diagonals();
    let (mut field, mut budget) = (FlowField::within(48.0), Budget::cells(1000));
    assert!(field.update(&grid, &[grid.point_of(ivec2(64, 64))], &mut budget));
    assert_eq!(
        [67, 68].map(|x| field.cell_distance(ivec2(x, 64))),
        [Some(48.0), None]
    );
    // It wipes 256 cells for the price of one, and visits 25.
    assert_eq!(1000 - budget.left(), 128 * 128 / 256 + 25);
}
