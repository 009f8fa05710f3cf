use stage_core::glam::{BVec2, Vec2, ivec2, uvec2, vec2};
use stage_core::{Items, Rect, Rng, View, ViewId};
use stage_level::*;

use crate::support::World;

#[test]
fn a_repeating_image_covers_any_view_on_its_axes_alone() {
    let mut world = World::default();
    let repeating = |region, repeats| Layer {
        content: LayerContent::Image(region, repeats),
        offset: vec2(1.0, 1.0),
        ..Layer::default()
    };
    let level = Level::default()
        .with_layer(repeating(world.region(&["z"]), BVec2::TRUE))
        .with_layer(repeating(
            world.region(&["abc", "def"]),
            BVec2::new(true, false),
        ));
    world.build(&level);
    assert_eq!(world.look(0, 0, 5, 4), ["zzzzz", "cabca", "fdefd", "zzzzz"]);
    assert_eq!(world.look(-30_001, 2, 5, 2), ["efdef", "zzzzz"]);

    world.stage.camera_mut().set_zoom(1e-12);
    refresh_levels(&mut world.stage, 1.0);
    assert!(quads(&mut world, ViewId::MAIN, 1.0).len() < 600_000);
}

fn quads(world: &mut World, view: ViewId, alpha: f32) -> Vec<Vec2> {
    let mut corners = Vec::new();
    for chunk in world.stage.view_draw_list(view, alpha).unwrap().chunks() {
        for batch in chunk.batches() {
            if let Items::Quads(quads) = batch.items {
                corners.extend(
                    quads
                        .iter()
                        .map(|quad| chunk.transform().transform_point2(quad.origin)),
                );
            }
        }
    }
    corners
}

/// How many one-pixel tiles a view draws within `screen`.
fn covered(world: &mut World, view: ViewId, alpha: f32, screen: Rect) -> usize {
    let corners = quads(world, view, alpha).into_iter();
    corners
        .filter(|&corner| screen.contains(corner + 0.5))
        .count()
}

fn plain(world: &mut World, side: u32) -> BuiltLevel {
    let cells = TileGrid::from_fn(uvec2(side, side), |_| Some(Tile::new(0)));
    let level = world
        .level(1.0, &[&["a"]])
        .with_layer(Layer::tiles("all", cells));
    world.stage.set_screen_size(vec2(40.0, 20.0));
    world.build(&level)
}

#[test]
fn a_huge_map_has_the_nodes_and_the_quads_of_a_small_one() {
    let cost = |side| {
        let mut world = World::default();
        plain(&mut world, side);
        world.look(30, 30, 40, 20);
        let all = world.stage.draw_list().batches().count();
        (
            world.stage.node_count(),
            all,
            quads(&mut world, ViewId::MAIN, 1.0).len(),
        )
    };
    assert_eq!(cost(1000), cost(100));
}

#[test]
fn a_camera_in_mid_leap_sees_every_tile() {
    let mut world = World::default();
    plain(&mut world, 700);
    for center in [vec2(50.0, 50.0), vec2(650.0, 450.0), vec2(630.0, 446.0)] {
        world.stage.begin_tick();
        world.stage.camera_mut().set_center(center);
        advance_levels(&mut world.stage, 0.1);
        for alpha in [0.0, 0.5, 1.0] {
            refresh_levels(&mut world.stage, alpha);
            assert_eq!(
                covered(
                    &mut world,
                    ViewId::MAIN,
                    alpha,
                    Rect::new(0.0, 0.0, 40.0, 20.0)
                ),
                800
            );
        }
    }
}

#[test]
fn views_far_apart_or_overlapping_each_see_every_tile_once() {
    let mut world = World::default();
    plain(&mut world, 400);
    let rect = Rect::new(0.0, 0.0, 20.0, 20.0);
    let second = world.stage.view_add(View {
        rect: Some(rect),
        ..View::default()
    });
    world.stage.camera_mut().teleport(vec2(48.0, 48.0));
    for center in [304.0, 50.0] {
        world
            .stage
            .view_camera_mut(second)
            .unwrap()
            .teleport(Vec2::splat(center));
        refresh_levels(&mut world.stage, 1.0);
        assert_eq!(
            [ViewId::MAIN, second].map(|view| covered(&mut world, view, 1.0, rect)),
            [400, 400]
        );
    }
}

#[test]
fn changing_a_tile_rebuilds_one_chunk() {
    let mut world = World::default();
    let layer = plain(&mut world, 200).tiles("all").unwrap();
    let revisions = |world: &mut World| {
        world.look(10, 10, 100, 100);
        let list = world.stage.view_draw_list(ViewId::MAIN, 1.0).unwrap();
        list.chunks()
            .map(|chunk| (chunk.id(), chunk.revision()))
            .collect::<Vec<_>>()
    };
    let before = revisions(&mut world);
    layer.set(&mut world.stage, ivec2(40, 40), None).unwrap();
    let after = revisions(&mut world);
    assert_eq!((before.len(), after.len()), (16, 16));
    assert_eq!(
        after.iter().filter(|chunk| !before.contains(chunk)).count(),
        1
    );
}

#[test]
fn a_camera_that_spins_in_one_tick_sees_every_tile() {
    let mut world = World::default();
    plain(&mut world, 500);
    let screen = Rect::new(0.0, 0.0, 400.0, 20.0);
    world.stage.set_screen_size(screen.size());
    world.stage.camera_mut().teleport(Vec2::splat(250.0));
    advance_levels(&mut world.stage, 0.1);
    world.stage.begin_tick();
    world.stage.camera_mut().set_rotation(3.0);
    advance_levels(&mut world.stage, 0.1);
    refresh_levels(&mut world.stage, 0.5);
    let count = covered(&mut world, ViewId::MAIN, 0.5, screen);
    assert!((7_900..8_100).contains(&count), "{count}");
}

#[test]
fn edits_in_and_out_of_sight_show_as_in_a_layer_built_with_them() {
    let mut rng = Rng::new(4);
    for y_sort in [vec![], vec!["all".to_owned()]] {
        let build = |grid: &TileGrid| {
            let mut world = World::default();
            let level = world.level(1.0, &[&["a"], &["b"]]);
            let level = level.with_layer(Layer::tiles("all", grid.clone()));
            let options = BuildOptions {
                y_sort: y_sort.clone(),
                ..BuildOptions::default()
            };
            let built = level.build(&mut world.stage, &options).unwrap();
            (world, built.tiles("all").unwrap())
        };
        let (mut world, layer) = build(&TileGrid::new());
        for step in 0..60 {
            let cell = ivec2(rng.below(90) as i32, 28 + rng.below(8) as i32);
            let tile = rng.chance(0.8).then(|| Tile::new(rng.below(2) as u32));
            layer.set(&mut world.stage, cell, tile).unwrap();
            let (mut fresh, _) = build(layer.grid(&world.stage).unwrap());
            let left = step / 20 * 25;
            assert_eq!(world.look(left, 28, 40, 8), fresh.look(left, 28, 40, 8));
        }
    }
}
