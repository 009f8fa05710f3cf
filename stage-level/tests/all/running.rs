use stage_core::glam::{ivec2, vec2};
use stage_core::{Color, Content};
use stage_level::*;

use crate::support::{World, grid};

/// A cell and an object side by side, both with the same animated tile.
fn animated(frames: &[(u32, u32)]) -> (World, BuiltLevel) {
    let mut world = World::default();
    let mut level = (world.level(1.0, &[&["a"], &["b"], &["c"]]))
        .with_layer(Layer::tiles("ground", grid(&["0"])))
        .with_layer(Layer::objects(
            "",
            [Object::tile("torch", Tile::new(0), vec2(1.0, 1.0))],
        ));
    level.tilesets[0].tiles[0].animation = frames.into();
    let built = world.build(&level);
    (world, built)
}

fn after(world: &mut World, ticks: u32, dt: f32) -> String {
    (0..ticks).for_each(|_| advance_levels(&mut world.stage, dt));
    world.look(0, 0, 2, 1).remove(0)
}

#[test]
fn frames_change_on_their_own_millisecond() {
    let (mut world, _) = animated(&[(1, 1000), (2, 50), (0, 50)]);
    let seen = [0, 999, 1, 49, 1, 50].map(|millis| after(&mut world, millis, 0.001));
    assert_eq!(seen, ["bb", "bb", "cc", "cc", "aa", "bb"]);
}

#[test]
fn ten_minutes_at_any_rate_end_on_the_very_tick() {
    for rate in [10, 30, 50, 60, 97, 144] {
        let (mut world, _) = animated(&[(0, 500), (1, 500)]);
        let dt = 1.0 / rate as f32;
        assert_eq!(after(&mut world, 600 * rate - 1, dt), "bb", "{rate}");
        assert_eq!(after(&mut world, 1, dt), "aa", "{rate}");
    }
}

#[test]
fn bad_deltas_stand_still_and_a_frame_of_no_length_stays() {
    let (mut world, _) = animated(&[(0, 350), (1, 0), (2, 100)]);
    for dt in [f32::NAN, -1.0, f32::INFINITY, 0.0, f32::MIN_POSITIVE] {
        assert_eq!(after(&mut world, 3, dt), "aa");
    }
    assert_eq!(after(&mut world, 1, 0.35), "bb");
    assert_eq!(after(&mut world, 100, f32::MAX), "bb");
}

#[test]
fn a_tile_out_of_sight_keeps_in_step() {
    let (mut world, _) = animated(&[(0, 100), (1, 100), (2, 100)]);
    assert_eq!(after(&mut world, 0, 0.0), "aa");
    for _ in 0..5 {
        advance_levels(&mut world.stage, 0.1);
        world.look(900, 900, 2, 1);
    }
    assert_eq!(after(&mut world, 0, 0.0), "cc");
}

#[test]
fn an_object_that_the_game_took_over_is_left_alone() {
    let (mut world, built) = animated(&[(0, 100), (1, 100)]);
    let torch = built.object("torch").unwrap().node;
    world
        .stage
        .node_mut(torch)
        .unwrap()
        .set_content(Content::Nothing);
    assert_eq!(after(&mut world, 1, 0.1), "b.");
}

#[test]
fn a_clone_of_the_tree_restores_tiles_and_time_under_the_same_handles() {
    let (mut world, built) = animated(&[(0, 100), (1, 100)]);
    let ground = built.tiles("ground").unwrap();
    let start = world.stage.clone();
    for _ in 0..2 {
        assert_eq!(after(&mut world, 0, 0.0), "aa");
        assert_eq!(
            ground.set(&mut world.stage, ivec2(0, 0), Tile::new(2)),
            Ok(Some(Tile::new(0)))
        );
        assert_eq!(after(&mut world, 1, 0.1), "cb");
        assert!(
            ground
                .info(&world.stage, ivec2(0, 0))
                .unwrap()
                .animation
                .is_empty()
        );
        world.stage = start.clone();
    }
}

#[test]
fn the_colour_of_a_layers_node_tints_its_tiles() {
    let (mut world, built) = animated(&[]);
    assert_eq!(after(&mut world, 0, 0.0), "aa");
    let node = built.tiles("ground").unwrap().node();
    world.stage.node_mut(node).unwrap().set_color(Color::CLEAR);
    assert_eq!(after(&mut world, 0, 0.0), ".a");
}
