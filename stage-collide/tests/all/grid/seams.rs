use stage_core::Rng;
use stage_core::glam::{IVec2, ivec2};

use super::*;

/// Pairs of whole numbers, as the points of an outline.
fn points(numbers: &[i16]) -> Vec<[f32; 2]> {
    let pairs = numbers.chunks(2);
    pairs.map(|xy| [xy[0].into(), xy[1].into()]).collect()
}

#[test]
fn a_block_across_many_chunks_has_four_edges() {
    let mut grid = squares();
    let rock = whole(&grid);
    let cells = (-20..20).flat_map(|y| (-300..40).map(move |x| ivec2(x, y)));
    grid.extend(cells.map(|cell| (cell, &rock))).unwrap();
    let corners = [-4800, -320, 640, -320, 640, 320, -4800, 320];
    assert_eq!(outlines(&grid), [points(&corners)]);
    assert_eq!(grid.bounds(), Rect::new(-4800.0, -320.0, 5440.0, 640.0));
    assert_eq!(grid.iter().count(), 340 * 40);
}

#[test]
fn a_side_that_is_covered_in_part_keeps_the_rest() {
    let half = [0, 8, 16, 8, 16, 0, 32, 0, 32, 16, 0, 16];
    assert_eq!(outlines(&drawn(&["_#"])), [points(&half)]);
    let hill = [0, 16, 16, 16, 32, 0, 48, 16, 48, 32, 0, 32];
    assert_eq!(outlines(&drawn(&["./\\", "###"])), [points(&hill)]);
    let foot = [0, 8, 16, 8, 16, 16, 32, 0, 32, 16, 0, 16];
    assert_eq!(outlines(&drawn(&["_/"])), [points(&foot)]);
}

#[test]
fn a_long_slope_is_one_edge() {
    let row = |y: usize| format!("{}/{}", ".".repeat(39 - y), "#".repeat(y));
    let rows: Vec<_> = (0..40).map(row).collect();
    let grid = drawn(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(outlines(&grid), [points(&[0, 640, 640, 0, 640, 640])]);
}

#[test]
fn shapes_that_overlap_or_overhang_have_one_outline() {
    let mut grid = squares();
    let wide = block(-8.0, 0.0, 40.0, 16.0);
    let twice = CellShape::combined([wide.clone(), wide.clone()]).unwrap();
    let post = block(4.0, -320.0, 8.0, 400.0);
    let cells = [(15, 0, &wide), (16, 0, &twice), (16, 17, &post)];
    (grid.extend(cells.map(|(x, y, shape)| (ivec2(x, y), shape)))).unwrap();
    let cross = [
        232, 0, 260, 0, 260, -48, 268, -48, 268, 0, 288, 0, 288, 16, 268, 16, 268, 352, 260, 352,
        260, 16, 232, 16,
    ];
    assert_eq!(outlines(&grid), [points(&cross)]);
}

#[test]
fn the_parts_of_a_concave_shape_show_no_inner_edge() {
    let cup = points(&[0, 0, 4, 0, 4, 12, 12, 12, 12, 0, 16, 0, 16, 16, 0, 16]);
    let grid = ColliderGrid::from_rows(["u"], CELL, &[('u', &solid(&cup))]).unwrap();
    assert_eq!(outlines(&grid), [cup]);
}

#[test]
fn lines_join_each_other_and_the_ground() {
    assert_eq!(outlines(&drawn(&["---"])), [points(&[0, 0, 48, 0])]);
    let bridge = [0, 0, 64, 0, 64, 16, 48, 16, 48, 0, 16, 0, 16, 16, 0, 16];
    assert_eq!(outlines(&drawn(&["#--#"])), [points(&bridge)]);
}

#[test]
fn one_way_cells_give_their_tops_and_hide_nothing() {
    let grid = drawn(&["..#..", "#===H", "....H"]);
    let tops = edges(&grid).into_iter().filter(|it| it.one_way.is_some());
    let tops: Vec<_> = tops
        .flat_map(|it| it.ends.map(|end| end.to_array()))
        .collect();
    assert_eq!(
        tops,
        points(&[16, 16, 32, 16, 48, 16, 80, 16, 64, 32, 80, 32])
    );
    assert_eq!(edges(&grid).len(), 3 + 4 + 4);
}

#[test]
fn a_platform_rises_to_ground_that_was_drawn_a_little_higher() {
    let mut grid = drawn(&[".=."]);
    let ground = block(0.0, -0.125, 16.0, 16.0);
    (grid.extend([0, 2].map(|x| (ivec2(x, 0), &ground)))).unwrap();
    let top = edges(&grid).into_iter().find(|it| it.one_way.is_some());
    assert_eq!(top.unwrap().ends, [vec2(16.0, -0.125), vec2(32.0, -0.125)]);
}

/// Three rows of 40 squares round x = 0, with each corner a little off.
fn drawn_by_hand(seed: u64) -> ColliderGrid {
    let (mut rng, mut grid) = (Rng::new(seed), squares());
    for cell in (0..3).flat_map(|y| (-20..20).map(move |x| ivec2(x, y))) {
        let corners = Rect::from_size(CELL).corners();
        let slip = |corner: Vec2| corner + rng.point_in(Rect::new(-0.15, -0.15, 0.3, 0.3));
        let shape = solid(&corners.map(slip).map(Vec2::into));
        grid.set(cell, &shape).unwrap();
    }
    grid
}

#[test]
fn a_box_that_cannot_step_runs_over_ground_drawn_by_hand() {
    for (seed, speed) in [(0, 0.7), (1, -2.0), (2, 23.0), (3, -0.7)] {
        let mut world = CollisionWorld::new();
        world
            .collider_add(Collider::new(drawn_by_hand(seed)))
            .unwrap();
        let body = CollisionShape::rect(Rect::new(-5.0, -13.0, 10.0, 12.0)).unwrap();
        let body = world.collider_add(Collider::new(body)).unwrap();
        let mut runner = Character::side_on(body).with_step_height(0.0);
        for _ in 0..(300.0 / f32::abs(speed)) as u32 {
            runner.velocity = vec2(speed, 1.0);
            runner.move_and_slide(&mut world, 1.0).unwrap();
            world.step();
            let moved = runner.travel().x;
            assert!(
                moved / speed > 0.99,
                "seed {seed}: {moved} at {:?}",
                runner.pos(&world)
            );
        }
        assert!(runner.is_on_floor());
    }
}

#[test]
fn outlines_drawn_by_hand_leave_no_step_to_catch_on() {
    for seed in 0..20 {
        let grid = drawn_by_hand(seed);
        let [outline] = &grid.outlines()[..] else {
            panic!("seed {seed}: {:?}", outlines(&grid));
        };
        assert!(outline.is_closed, "seed {seed}");
        let shape = CollisionShape::from(grid.clone());
        for GridEdge { ends: [a, b], .. } in edges(&grid) {
            let way = (b - a).normalize();
            assert!(way.abs().min_element() < 0.03, "seed {seed}: {a} to {b}");
            // What rests on the outline is in no shape.
            let above = (1..8).map(|step| a.lerp(b, step as f32 / 8.0) - way.perp() * 0.01);
            above.for_each(|point| assert!(!shape.at(Vec2::ZERO).contains(point), "seed {seed}"));
        }
    }
}

#[test]
fn a_slope_drawn_a_little_above_the_floor_reaches_down_to_it() {
    let mut grid = drawn(&["...", "###"]);
    let ramp = solid(&[[0.0, 15.75], [16.0, 7.75], [16.0, 15.875], [0.0, 15.875]]);
    grid.set(ivec2(1, 0), &ramp).unwrap();
    let top = [
        [0.0, 16.0],
        [15.5, 16.0],
        [32.0, 7.75],
        [32.0, 16.0],
        [48.0, 16.0],
    ];
    assert_eq!(outlines(&grid)[0][..5], top);
}

#[test]
fn a_step_of_half_a_pixel_is_kept() {
    let mut grid = drawn(&["#"]);
    grid.set(ivec2(1, 0), &block(0.0, 0.5, 16.0, 15.5)).unwrap();
    assert_eq!(outlines(&grid)[0][1..3], [[16.0, 0.0], [16.0, 0.5]]);
}

#[test]
fn whole_cells_of_every_lattice_keep_the_sides_that_face_an_empty_one() {
    for lattice in lattices() {
        let (mut rng, mut grid) = (Rng::new(3), ColliderGrid::new(lattice).unwrap());
        let rock = whole(&grid);
        let cells = (-5..5).flat_map(|y| (-5..5).map(move |x| ivec2(x, y)));
        let cells: Vec<IVec2> = cells.filter(|_| rng.chance(0.7)).collect();
        grid.extend(cells.iter().map(|&cell| (cell, &rock)))
            .unwrap();
        let mut expected = 0.0;
        for &cell in &cells {
            let corners: Vec<_> = lattice.cell_corners(cell).collect();
            for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let beyond = lattice.cell_at(a + b - lattice.cell_center(cell));
                expected += a.distance(b) * f32::from(!cells.contains(&beyond));
            }
        }
        let length = |edge: &GridEdge| edge.ends[0].distance(edge.ends[1]);
        let found: f32 = edges(&grid).iter().map(length).sum();
        assert!(
            (found / expected - 1.0).abs() < 1e-4,
            "{lattice:?}: {found} for {expected}"
        );
        assert!(grid.outlines().iter().all(|it| it.is_closed), "{lattice:?}");
    }
}

#[test]
fn a_box_slides_along_a_floor_and_a_hit_names_its_cell() {
    let floor = CollisionShape::from(drawn(&[&format!("{}#", ".".repeat(99)), &"#".repeat(100)]));
    let (floor, body) = (
        floor.at(vec2(0.0, 100.0)),
        CollisionShape::rect(Rect::from_size(CELL)).unwrap(),
    );
    let hit = body
        .at(vec2(3.0, 100.0))
        .sweep(vec2(5000.0, 0.0), floor)
        .unwrap();
    assert_eq!((hit.distance, hit.normal), (1565.0, Vec2::NEG_X));
    let hit = floor.ray(vec2(808.0, 0.0), Vec2::Y, f32::INFINITY).unwrap();
    assert_eq!((hit.distance, hit.cell), (116.0, Some(ivec2(50, 1))));
}

#[test]
fn circles_stay_round() {
    let bumper = CellShape::solid(&CollisionShape::circle(CELL / 2.0, 5.0).unwrap()).unwrap();
    let grid = ColliderGrid::from_rows([".o"], CELL, &[('o', &bumper)]).unwrap();
    assert_eq!(grid.chunks().flat_map(GridChunk::round_parts).count(), 1);
    let shape = CollisionShape::from(grid);
    let hit = shape
        .at(Vec2::ZERO)
        .ray(vec2(27.0, -9.0), Vec2::Y, 99.0)
        .unwrap();
    assert_eq!((hit.point, hit.cell), (vec2(27.0, 4.0), Some(ivec2(1, 0))));
}

#[test]
fn bad_input_is_refused_and_harms_no_cell() {
    for size in [Vec2::ZERO, vec2(-1.0, 1.0), Vec2::NAN, Vec2::INFINITY] {
        assert!(ColliderGrid::new(Lattice::orthogonal(size)).is_err());
    }
    let mut grid = drawn(&["#"]);
    let (before, rock, cell) = (grid.clone(), whole(&grid), grid.whole_cell().unwrap());
    assert!(CellShape::one_way(&cell, Vec2::ZERO).is_err());
    assert!(CellShape::solid(&before.clone().into()).is_err());
    assert!(CellShape::combined([]).is_err());
    for far in [IVec2::MAX, IVec2::MIN, ivec2(0, ColliderGrid::MAX_CELL + 1)] {
        let error = grid.set(far, &rock).unwrap_err().to_string();
        assert!(
            error.contains(&format!("({}, {})", far.x, far.y)),
            "{error}"
        );
        grid.set(far, None).unwrap();
    }
    assert_eq!((&grid, edges(&grid)), (&before, edges(&before)));
    assert!(
        grid.extend([(ivec2(1, 0), &rock), (IVec2::MAX, &rock)])
            .is_err()
    );
    assert_eq!(edges(&grid), edges(&drawn(&["##"])));
    for area in [Rect::NOTHING, Rect::from_size(Vec2::NAN)] {
        grid.each_part(area, Detail::Solid, &mut |_| panic!("a part in {area:?}"));
    }
    squares().each_part(EVERYWHERE, Detail::Outline, &mut |_| panic!("a part"));
}
