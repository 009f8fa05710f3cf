use stage_collide::*;
use stage_core::glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use stage_core::{Place, Rect, Rng};
use stage_level::*;

use crate::grids::orientations;
use crate::support::{World, between, grid};

#[test]
fn a_lattice_has_the_cells_and_the_steps_of_its_geometry() {
    let mut rng = Rng::new(1);
    for orientation in orientations() {
        let geometry = GridGeometry::new(orientation, vec2(6.0, 4.0)).at(vec2(-3.5, 100.0));
        let lattice = Lattice::from(geometry);
        for _ in 0..300 {
            let point = rng.point_in(Rect::new(-500.0, -500.0, 1000.0, 1000.0));
            let cell = geometry.cell_at(point);
            assert_eq!(lattice.cell_at(point), cell, "{orientation:?} at {point}");
            assert_eq!(lattice.cell_center(cell), geometry.cell_center(cell));
            assert!(lattice.cell_corners(cell).eq(geometry.cell_corners(cell)));
        }
        let eight = PathGrid::from_fn(lattice, IVec2::splat(-14), uvec2(29, 29), |_| 1.0);
        let eight = eight.unwrap().counting_steps();
        let four = eight.clone().without_diagonals();
        for (grid, adjacency) in [
            (eight, Adjacency::EdgesAndCorners),
            (four, Adjacency::Edges),
        ] {
            for _ in 0..20 {
                let [from, to] =
                    [(); 2].map(|()| [(); 2].map(|()| between(&mut rng, -4, 4)).into());
                let steps = grid.find(PathQuery::cells(from, to)).unwrap().cost();
                assert_eq!(
                    steps,
                    geometry.distance(from, to, adjacency) as f32,
                    "{orientation:?}"
                );
            }
        }
    }
}

#[test]
fn a_layers_grid_covers_its_level_and_lies_where_it_was_built() -> Result<(), LevelError> {
    let mut world = World::default();
    let mut floor = grid(&["00000"; 3]);
    floor.set(ivec2(-1, 0), Tile::new(1));
    let mut walls = grid(&["..0", "..0"]);
    // Moss on a wall does not open it.
    walls.push(ivec2(2, 1), Tile::new(1));
    let level = (world.level(8.0, &[&["a"], &["b"]]))
        .with_layer(Layer::tiles("floor", floor))
        .with_layer(Layer::tiles("walls", walls));
    let rules = TileRules::from_fn(&level, |tile, _| {
        [Solidity::Solid, Solidity::OneWay][tile.id() as usize]
    });
    let options = BuildOptions {
        offset: vec2(100.0, 0.0),
        y_sort: vec!["walls".into()],
        ..Default::default()
    };
    let built = level.build(&mut world.stage, &options)?;
    let (stage, floor, walls) = (&world.stage, built.tiles("floor")?, built.tiles("walls")?);

    let paths = walls.path_grid(stage, &rules)?;
    assert_eq!(
        (paths.first_cell(), paths.size()),
        (ivec2(-1, 0), uvec2(6, 3))
    );
    let path = paths
        .find(PathQuery::points(vec2(112.0, 4.0), vec2(128.0, 4.0)))
        .unwrap();
    assert_eq!(path.cost(), 6.0 * 8.0);

    let by_floor = floor.path_grid_with(stage, |_, tile| tile.map_or(PathGrid::WALL, |_| 2.0))?;
    assert_eq!(
        [0, 1].map(|y| by_floor.cost(ivec2(-1, y))),
        [2.0, PathGrid::WALL]
    );
    let fault = floor.path_grid_with(stage, |_, _| 0.0).unwrap_err();
    assert!(fault.to_string().contains("cell [-1, 0] cannot cost 0"));

    for cell in [IVec2::splat(-9000), IVec2::MAX] {
        walls.set(&mut world.stage, cell, Tile::new(0))?;
        let fault = walls.path_grid(&world.stage, &rules).unwrap_err();
        assert!(fault.to_string().contains("at most"), "{fault}");
    }
    world.stage.node_remove(built.root)?;
    assert!(matches!(
        walls.path_grid(&world.stage, &rules),
        Err(LevelError::Stage(_))
    ));
    Ok(())
}

#[test]
fn values_make_a_grid_in_their_own_cells_as_far_as_the_levels_size() -> Result<(), LevelError> {
    let mut values = IntGrid::new([]);
    for (y, value) in (0..).zip([1, 1, 2, 1]) {
        values.set(ivec2(1, y), value);
    }
    let layer = Layer {
        int_grid: Some(values),
        cell_size: Some(Vec2::splat(8.0)),
        ..Layer::tiles("walls", TileGrid::new())
    };
    let level = Level::new(Vec2::splat(16.0)).with_layer(layer);
    for (size, pixel_size) in [(Some(uvec2(3, 2)), None), (None, Some(vec2(41.0, 32.0)))] {
        let mut world = World::default();
        let walls = world
            .build(&Level {
                size,
                pixel_size,
                ..level.clone()
            })
            .int_grid("walls")?;
        let query = PathQuery::cells(ivec2(0, 2), ivec2(2, 2));
        let closed = walls.path_grid(&world.stage, &ValueRules::all_solid())?;
        assert_eq!(
            (closed.size(), closed.find(query)),
            (uvec2(6, 4), Err(NoPath::Unreachable))
        );
        let costs = |_, value: u16| [1.0, PathGrid::WALL, 4.0][usize::from(value)];
        assert_eq!(
            walls
                .path_grid_with(&world.stage, costs)?
                .find(query)
                .unwrap()
                .cost(),
            40.0
        );
    }
    Ok(())
}

#[test]
fn a_whole_tick_of_a_chase_allocates_nothing_also_as_the_crowd_bunches_up()
-> Result<(), Box<dyn std::error::Error>> {
    const DT: f32 = 1.0 / 30.0;
    let (mut world, mut rng) = (World::default(), Rng::new(2));
    let walls = TileGrid::from_fn(uvec2(25, 25), |cell| {
        let is_edge = cell.min_element() == 0 || cell.max_element() == 24;
        (is_edge || cell % 3 == IVec2::ZERO && rng.chance(0.6)).then_some(Tile::new(0))
    });
    let level = world
        .level(16.0, &[&["a"]])
        .with_layer(Layer::tiles("walls", walls));
    let (walls, rules) = (world.build(&level).tiles("walls")?, TileRules::all_solid());
    let (stage, mut colliders) = (&mut world.stage, CollisionWorld::new());
    colliders.collider_add(walls.collider(stage, &TileShapes::cells(&rules))?)?;
    let grid = walls.path_grid(stage, &rules)?.with_radius(5.0)?;

    let body = Collider::new(CollisionShape::circle(Vec2::ZERO, 5.0)?);
    let mut chasers = Vec::new();
    for (cell, _) in grid
        .reachable(IVec2::ONE, f32::INFINITY)
        .into_iter()
        .step_by(6)
    {
        let pos = grid.point_of(cell);
        let node = stage.root_add(Place::default().at(pos));
        chasers.push(Character::top_down(
            colliders.collider_add(body.clone().at(pos).following(node))?,
        ));
    }
    let (mut field, mut crowd) = (FlowField::new(), Crowd::new());
    let player =
        |tick: u32| vec2(200.0, 200.0) + stage_core::math::direction(tick as f32 / 50.0) * 40.0;
    let mut tick = |tick| {
        stage.begin_tick();
        field.update(&grid, &[player(tick)], &mut Budget::cells(200));
        for chaser in &mut chasers {
            chaser.velocity = field.velocity(chaser.pos(&colliders).unwrap(), 90.0, DT);
        }
        crowd
            .move_and_slide(&mut colliders, &mut chasers, DT)
            .unwrap();
        colliders.update(stage).unwrap();
        stage.advance(DT);
        stage.compose();
    };
    (0..10).for_each(&mut tick);
    assert_eq!(
        allocation_counter::measure(|| (10..200).for_each(&mut tick)).count_total,
        0
    );
    for chaser in &chasers {
        let distance = chaser.pos(&colliders)?.distance(player(200));
        assert!(distance < 120.0, "{distance}");
    }
    Ok(())
}
