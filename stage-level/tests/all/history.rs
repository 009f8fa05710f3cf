//! A layer's hash, equality and picture depend on its tiles, and not on how they got there.

use stage_core::Rng;
use stage_core::glam::{IVec2, Vec2, ivec2, vec2};
use stage_level::*;

use crate::support::{World, actor, between, grid, hash};

fn turned(id: u32, rotation: f32) -> StackedTile {
    StackedTile {
        rotation,
        ..StackedTile::new(Tile::new(id))
    }
}

fn built(orientation: Orientation, grid: TileGrid) -> (World, TileLayer) {
    let mut world = World::default();
    let level = world
        .level(2.0, &[&["a"], &["b"]])
        .with_orientation(orientation);
    let built = world.build(&level.with_layer(Layer::tiles("all", grid)));
    (world, built.tiles("all").unwrap())
}

#[test]
fn a_tile_that_is_turned_and_turned_back_is_as_it_was() {
    let mut tiles = grid(&["0"]);
    tiles.push(ivec2(1, 0), turned(0, 1.0));
    tiles.push(ivec2(2, 0), turned(1, 1.0));
    let hexagons = Orientation::Hexagonal {
        stagger: Stagger::OddRows,
        side: 1.0,
    };
    for orientation in [hexagons, Orientation::Orthogonal] {
        let (mut world, layer) = built(orientation, tiles.clone());
        let before = hash(&world.stage);
        for (x, away, back) in [(0, 2.0, -0.0), (1, 0.0, 1.0)] {
            for (rotation, is_same) in [(away, false), (back, true)] {
                layer
                    .set_stacked(&mut world.stage, ivec2(x, 0), turned(0, rotation))
                    .unwrap();
                assert_eq!(hash(&world.stage) == before, is_same);
                assert_eq!(layer.grid(&world.stage) == Ok(&tiles), is_same);
            }
        }
    }
}

#[test]
fn tiles_that_are_gone_leave_no_trace() {
    let mut rng = Rng::new(4);
    for _ in 0..50 {
        let (mut all, mut kept) = (TileGrid::new(), TileGrid::new());
        for _ in 0..12 {
            let (cell, tile) = (
                ivec2(between(&mut rng, -3, 2), 0),
                turned(rng.below(2) as u32, 1.0),
            );
            if cell.x % 2 == 0 {
                kept.push(cell, tile.clone());
            }
            all.push(cell, tile);
        }
        let [(mut edited, layer), (mut fresh, other)] =
            [all, kept].map(|grid| built(Orientation::Orthogonal, grid));
        for x in [-1, 1, -3] {
            layer
                .set_stacked(&mut edited.stage, ivec2(x, 0), turned(0, 2.0))
                .unwrap();
            layer.set(&mut edited.stage, ivec2(x, 0), None).unwrap();
        }
        for x in [0, 9] {
            assert_eq!(hash(&edited.stage), hash(&fresh.stage));
            assert_eq!(layer.grid(&edited.stage), other.grid(&fresh.stage));
            layer
                .set_stacked(&mut edited.stage, ivec2(x, 0), turned(1, 3.0))
                .unwrap();
            other
                .set_stacked(&mut fresh.stage, ivec2(x, 0), turned(1, 3.0))
                .unwrap();
        }
        let rebuilt = built(
            Orientation::Orthogonal,
            layer.grid(&edited.stage).unwrap().clone(),
        );
        assert_eq!(hash(&edited.stage), hash(&rebuilt.0.stage));
    }
}

#[test]
fn the_order_of_pushes_is_hashed_only_where_it_is_drawn() {
    for (orientation, is_same) in [
        (Orientation::Orthogonal, false),
        (Orientation::Isometric, true),
    ] {
        let [one, other] = [[0, 1], [1, 0]].map(|columns| {
            let mut tiles = TileGrid::new();
            for x in columns {
                tiles.push(ivec2(x, 0), turned(0, 1.0));
            }
            hash(&built(orientation, tiles).0.stage)
        });
        assert_eq!(one == other, is_same);
    }
}

#[test]
fn a_hanging_tile_moves_the_sorting_line_of_its_own_row_while_it_is_there() {
    let mut world = World::default();
    let layer = Layer {
        tile_pivot: Vec2::ZERO,
        ..Layer::tiles("trees", grid(&["0", ".1"]))
    };
    let level = world.level(1.0, &[&["a"], &["b"; 4]]).with_layer(layer);
    let options = BuildOptions {
        y_sort: vec!["trees".into()],
        ..BuildOptions::default()
    };
    let built = level.build(&mut world.stage, &options).unwrap();
    actor(&mut world.stage, built.actors, 'z', vec2(0.0, 2.0));
    assert_eq!(world.look(0, 0, 1, 1), ["z"]);
    for (tile, expected) in [(Some(Tile::new(1)), "a"), (None, "z")] {
        built
            .tiles("trees")
            .unwrap()
            .set(&mut world.stage, IVec2::X * 40, tile)
            .unwrap();
        assert_eq!(world.look(0, 0, 1, 1), [expected]);
    }
}
