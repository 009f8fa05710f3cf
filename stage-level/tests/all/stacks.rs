//! Stacked tiles, tiles off the grid, and layers with cells of their own.

use stage_core::glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use stage_core::{Color, Place, Rect, Rng};
use stage_level::*;

use crate::support::{World, between, grid, hash, letters, rules};

fn moved(id: u32, x: f32, y: f32) -> StackedTile {
    StackedTile {
        offset: vec2(x, y),
        ..StackedTile::new(Tile::new(id))
    }
}

#[test]
fn tiles_are_drawn_in_the_order_of_their_pushes_across_chunks() {
    const SIDE: i32 = 24;
    let mut rng = Rng::new(16);
    for round in 0..12 {
        let mut world = World::default();
        let arts: [&[&str]; 4] = [&["ab", "c."], &["d.", "ef"], &[".g", "h."], &["ij", "kl"]];
        let level = world.level(2.0, &arts);
        // Four chunks meet at zero. Every other round keeps to the grid.
        let (mut grid, mut expected) = (TileGrid::new(), vec![vec![b'.'; 24]; 24]);
        for _ in 0..200 {
            let cell = ivec2(between(&mut rng, -4, 3), between(&mut rng, -4, 3));
            let shift = ivec2(between(&mut rng, -3, 3), between(&mut rng, -3, 3)) * (round % 2);
            let id = rng.below(4);
            grid.push(cell, moved(id as u32, shift.x as f32, shift.y as f32));
            for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let at = cell * 2 + shift + ivec2(x, y) + SIDE / 2;
                match arts[id][y as usize].as_bytes()[x as usize] {
                    b'.' => {}
                    letter => expected[at.y as usize][at.x as usize] = letter,
                }
            }
        }
        world.build(&level.with_layer(Layer::tiles("all", grid)));
        let expected: Vec<_> = expected.into_iter().flat_map(String::from_utf8).collect();
        assert_eq!(world.look(-SIDE / 2, -SIDE / 2, 24, 24), expected);
    }
}

#[test]
fn a_tile_far_from_its_cell_is_seen_and_what_is_out_of_sight_is_not_made() {
    let mut world = World::default();
    let mut grid = TileGrid::new();
    for x in 0..2000 {
        grid.push(ivec2(x, 0), moved(0, 0.0, 0.0));
    }
    grid.push(ivec2(40, 0), moved(1, -79.0, 0.0));
    let level = world.level(2.0, &[&["aa", "aa"], &["b.", ".b"]]);
    let built = world.build(&level.with_layer(Layer::tiles("all", grid)));
    assert_eq!(world.look(0, 0, 4, 2), ["abaa", "aaba"]);

    let (stage, layer) = (&world.stage, built.layers[0].node);
    let meshes = stage.children(layer).unwrap();
    let areas = meshes.filter_map(|node| match stage.node(node).unwrap().content() {
        stage_core::Content::Mesh(mesh) => Some(mesh.bounds().max.x),
        _ => None,
    });
    assert_eq!(areas.collect::<Vec<_>>(), [128.0]);
}

#[test]
fn each_tile_has_its_own_alpha_under_that_of_its_layer() {
    let mut world = World::default();
    let mut grid = grid(&["0"]);
    let half = StackedTile {
        alpha: 0.5,
        ..moved(0, 0.0, 0.0)
    };
    grid.push(ivec2(1, 0), half);
    let layer = Layer {
        alpha: 0.5,
        ..Layer::tiles("all", grid)
    };
    let level = world.level(1.0, &[&["a"]]).with_layer(layer);
    world.build(&level);
    let picture = world.picture(IVec2::ZERO, uvec2(2, 1));
    assert_eq!([picture.pixels()[0][3], picture.pixels()[1][3]], [128, 64]);
}

#[test]
fn set_replaces_a_whole_stack_in_the_picture_and_in_the_hash() {
    let mut world = World::default();
    let level = world.level(2.0, &[&["aa", "aa"], &["b.", ".."]]);
    let mut stacked = grid(&["00"]);
    stacked.push(IVec2::ZERO, moved(1, 1.0, 0.0));
    let with = |grid| level.clone().with_layer(Layer::tiles("all", grid));
    let layer = world.build(&with(stacked)).tiles("all").unwrap();
    assert_eq!(world.look(0, 0, 4, 2), ["abaa", "aaaa"]);
    assert_eq!(layer.get(&world.stage, IVec2::ZERO), Some(Tile::new(1)));

    let snapshot = world.stage.clone();
    let old = layer.set(&mut world.stage, IVec2::ZERO, Tile::new(1));
    assert_eq!(old, Ok(Some(Tile::new(1))));
    assert_eq!(world.look(0, 0, 4, 2), ["b.aa", "..aa"]);
    assert_eq!(layer.grid(&snapshot).unwrap().stack(IVec2::ZERO).count(), 2);

    let mut plain = World::default();
    plain.build(&with(grid(&["10"])));
    assert_eq!(layer.grid(&world.stage), Ok(&grid(&["10"])));
    assert_eq!(hash(&world.stage), hash(&plain.stage));
    assert_ne!(hash(&world.stage), hash(&snapshot));
}

#[test]
fn the_hash_and_equality_see_all_of_a_stack() {
    let faint = StackedTile {
        alpha: 0.5,
        ..moved(0, 0.0, 0.0)
    };
    let unders = [
        moved(0, 0.0, 0.0),
        moved(1, 0.0, 0.0),
        moved(0, 1.0, 0.0),
        faint,
    ];
    let results = unders.map(|under| {
        let (mut world, mut grid) = (World::default(), TileGrid::new());
        grid.push(IVec2::ZERO, under);
        grid.push(IVec2::ZERO, Tile::new(1));
        let level = world.level(1.0, &[&["a"], &["b"]]);
        world.build(&level.with_layer(Layer::tiles("all", grid.clone())));
        (grid, hash(&world.stage))
    });
    for (index, (grid, hash)) in results.iter().enumerate() {
        assert!((results[..index].iter()).all(|other| other.0 != *grid && other.1 != *hash));
    }
}

#[test]
fn the_firmest_tile_of_a_stack_is_what_collides() {
    let (mut grid, rules) = (grid(&["012"]), rules());
    (0..3).for_each(|x| grid.push(ivec2(x, 0), Tile::new(2)));
    let terrain = Terrain::new(&grid, Vec2::ONE, &rules);
    let found = [0, 1, 2].map(|x| terrain.solidity(ivec2(x, 0)));
    assert_eq!(found, [Solidity::Solid, Solidity::OneWay, Solidity::Open]);
    assert_eq!(
        terrain.overlap(Rect::new(0.0, 0.0, 3.0, 1.0)),
        Some(IVec2::ZERO)
    );
}

#[test]
fn a_layer_has_its_own_cells_and_its_own_pivot() {
    for (pivot, expected) in [
        (Vec2::ZERO, ["....", "a...", "....", "...."]),
        (Vec2::splat(0.5), ["....", "....", ".a..", "...."]),
        (Vec2::Y, ["....", "....", "....", "a..."]),
    ] {
        let mut world = World::default();
        let layer = Layer {
            cell_size: Some(Vec2::splat(3.0)),
            tile_pivot: pivot,
            ..Layer::tiles("all", grid(&["", ".0"]))
        };
        let level = world.level(16.0, &[&["a"]]).with_layer(layer);
        assert_eq!(level.bounds(), Rect::new(3.0, 3.0, 3.0, 3.0));
        let layer = world.build(&level).tiles("all").unwrap();
        assert_eq!(world.look(3, 2, 4, 4), expected);
        assert_eq!(layer.cell_at(vec2(3.0, 6.0)), ivec2(1, 2));
    }
}

#[test]
fn a_tile_that_hangs_from_its_cell_sorts_by_its_bottom_edge() {
    let mut world = World::default();
    let mut grid = TileGrid::new();
    grid.push(IVec2::ZERO, Tile::new(0));
    grid.push(IVec2::ZERO, Tile::new(1));
    let level = world
        .level(1.0, &[&["aa"; 4], &[".b"; 4]])
        .with_layer(Layer {
            tile_pivot: Vec2::ZERO,
            ..Layer::tiles("trees", grid)
        });
    let options = BuildOptions {
        y_sort: vec!["trees".into()],
        ..BuildOptions::default()
    };
    let actors = level.build(&mut world.stage, &options).unwrap().actors;
    for (feet, expected) in [(3.0, ["ab"]), (5.0, ["cc"])] {
        let place = Place {
            pos: vec2(0.0, feet),
            origin: vec2(0.0, feet),
            ..Place::solid(vec2(2.0, feet), Color::from_bytes([3, 0, 0, 255]))
        };
        world.stage.node_add(Some(actors), place).unwrap();
        assert_eq!(letters(&world.picture(IVec2::ZERO, uvec2(2, 1))), expected);
    }
}
