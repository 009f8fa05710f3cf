use stage_collide::{Budget, FlowField, Path, PathGrid, PathQuery, PathSearch};
use stage_core::glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use stage_core::{Rng, StateHash, StateHasher};

use super::maps::{WALL, cells_of, drawn, lattices, maps, open_cells};

fn hash(value: &impl StateHash) -> u64 {
    StateHasher::new().add(value).finish()
}

#[test]
fn all_state_can_be_copied_hashed_and_sent() {
    fn is_state<T: Clone + Send + Sync + StateHash + std::fmt::Debug>() {}
    is_state::<(PathGrid, Path, PathSearch, FlowField, Budget, PathQuery)>();
    let grid = drawn(&["....."]);
    let mut path = grid
        .find(PathQuery::cells(ivec2(0, 0), ivec2(4, 0)))
        .unwrap();
    let before = hash(&path);
    path.step(vec2(5.0, 5.0), 11.0);
    assert_ne!(hash(&path), before);
    let others = [
        grid.clone().without_diagonals(),
        grid.clone().counting_steps(),
        grid.clone().with_radius(1.0).unwrap(),
    ];
    assert!(others.iter().all(|other| hash(other) != hash(&grid)));
}

#[test]
fn a_search_that_is_paused_and_cloned_on_every_tick_ends_as_one_that_is_not() {
    for (map, mut rng) in maps(8) {
        let (grid, open) = (&map.grid, open_cells(&map.grid));
        let [from, to] = [(); 2].map(|()| *rng.choose(&open).unwrap());
        let query = PathQuery::cells(from, to).or_nearest().smoothed();
        let (mut whole, mut paused) = (grid.search(query), grid.search(query));
        let expected = whole.advance(&mut Budget::unlimited()).unwrap();
        assert_eq!(paused.advance(&mut Budget::cells(0)), None);
        let answer = loop {
            let (before, mut budget) = (hash(&paused), Budget::cells(1 + rng.below(5) as u32));
            paused = paused.clone();
            match paused.advance(&mut budget) {
                Some(answer) => break answer,
                None => assert!(budget.is_spent() && hash(&paused) != before),
            }
        };
        assert_eq!((&answer, hash(&paused)), (&expected, hash(&whole)));
        assert_eq!(paused.advance(&mut Budget::cells(0)), Some(expected));
    }
}

#[test]
fn searches_share_a_budget_in_turn() {
    let grid = drawn(&[".........."]);
    let mut searches = [(); 2].map(|()| grid.search(PathQuery::cells(ivec2(0, 0), ivec2(9, 0))));
    let mut tick = || {
        let mut budget = Budget::cells(6);
        searches
            .each_mut()
            .map(|search| search.advance(&mut budget).is_some())
    };
    assert_eq!(
        [tick(), tick(), tick(), tick()],
        [[false, false], [true, false], [true, false], [true, true]]
    );
}

#[test]
fn a_search_sees_the_grid_as_it_was_at_the_start() {
    let mut grid = drawn(&[".........."]);
    let mut search = grid.search(PathQuery::cells(ivec2(0, 0), ivec2(9, 0)));
    assert_eq!(search.advance(&mut Budget::cells(2)), None);
    grid.set_cost(ivec2(7, 0), WALL).unwrap();
    let path = search.advance(&mut Budget::unlimited()).unwrap().unwrap();
    assert!(path.cost() == 90.0 && path.is_blocked(&grid));
}

#[test]
fn agents_follow_the_last_field_until_the_next_is_finished() {
    let (mut grid, mut field) = (drawn(&[".........."]), FlowField::new());
    let (left, middle, right) = (vec2(5.0, 5.0), vec2(55.0, 5.0), vec2(95.0, 5.0));
    // One field takes 11: a wipe, and ten visits.
    let mut tick = |grid: &PathGrid, goal| {
        let is_current = field.update(grid, &[goal], &mut Budget::cells(4));
        (is_current, field.direction(middle).map(|way| way.x))
    };
    assert_eq!(
        [(); 3].map(|()| tick(&grid, left)),
        [(false, None), (false, None), (true, Some(-1.0))]
    );
    assert_eq!(tick(&grid, left + 2.0), (true, Some(-1.0)));
    assert_eq!(tick(&grid, right), (false, Some(-1.0)));
    // Neither an edit nor another goal interrupts it.
    grid.set_cost(ivec2(7, 0), WALL).unwrap();
    assert_eq!(
        [tick(&grid, left), tick(&grid, right)],
        [(false, Some(-1.0)), (false, Some(1.0))]
    );
    assert_eq!(tick(&grid, right), (true, None));
}

#[test]
fn a_field_that_is_restored_on_every_tick_plays_as_one_that_never_was() {
    for (map, mut rng) in maps(9).step_by(4) {
        let (mut grid, cells) = (map.grid.clone(), cells_of(&map.grid, 0).collect::<Vec<_>>());
        let (mut straight, mut restored, mut hashes) =
            (FlowField::new(), FlowField::new(), Vec::new());
        for _ in 0..40 {
            let [goal, edited] = [(); 2].map(|()| *rng.choose(&cells).unwrap());
            grid.set_cost(edited, rng.range(1.0..4.0)).unwrap();
            let snapshot = restored.clone();
            restored.update(&grid, &[grid.point_of(edited)], &mut Budget::unlimited());
            restored = snapshot;
            for field in [&mut straight, &mut restored] {
                field.update(&grid, &[grid.point_of(goal)], &mut Budget::cells(30));
            }
            assert_eq!(hash(&straight), hash(&restored));
            hashes.push(hash(&straight));
            for point in cells
                .iter()
                .step_by(7)
                .map(|&cell| grid.point_of(cell) + 1.0)
            {
                assert_eq!(straight.direction(point), restored.direction(point));
            }
        }
        assert!(straight.is_ready() && hashes.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn chasing_a_moving_goal_allocates_nothing_after_the_first_field() {
    for lattice in lattices().into_iter().step_by(3) {
        let mut rng = Rng::new(10);
        let cost = |_| {
            if rng.chance(0.15) {
                WALL
            } else {
                rng.range(1.0..3.0)
            }
        };
        let grid = PathGrid::from_fn(lattice, IVec2::ZERO, uvec2(48, 48), cost).unwrap();
        let mut agents: Vec<Vec2> = (0..48).map(|x| grid.point_of(ivec2(x, 24))).collect();
        let mut field = FlowField::new();
        field.update(
            &grid,
            &[grid.point_of(ivec2(24, 24))],
            &mut Budget::unlimited(),
        );
        let mut moved = 0.0;
        let counted = allocation_counter::measure(|| {
            for tick in 0..96 {
                field.update(
                    &grid,
                    &[grid.point_of(IVec2::splat(tick / 2))],
                    &mut Budget::cells(700),
                );
                for agent in &mut agents {
                    let step = field.step(*agent, 1.0);
                    (*agent, moved) = (*agent + step, moved + step.length());
                }
            }
        });
        assert!(moved > 3000.0, "{moved}");
        assert_eq!(counted.count_total, 0);
    }
}
