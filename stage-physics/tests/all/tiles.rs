//! Grids of tiles as bodies.

use stage_collide::ColliderGrid;
use stage_core::glam::{IVec2, Vec2, ivec2, vec2};
use stage_core::{NodeId, Place, Stage};
use stage_physics::ContactPhase::Enter;
use stage_physics::{Body, BodyFilter, StagePhysics};

use crate::support::*;

fn level(rows: &[impl AsRef<str>]) -> (Stage, NodeId) {
    let mut stage = Stage::new();
    let tiles = stage.add_tiles(Place::default(), grid(rows));
    (stage, tiles)
}

/// Copies a cell to another, or with `None` empties that.
fn set(stage: &mut Stage, tiles: NodeId, cell: IVec2, like: Option<IVec2>) {
    let grid = stage.data_mut::<ColliderGrid>(tiles).unwrap();
    let shape = like.and_then(|like| grid.get(like)).cloned();
    grid.set(cell, shape.as_ref()).unwrap();
}

#[test]
fn nothing_catches_on_the_seams_of_cells_or_chunks_or_where_a_platform_meets_the_ground() {
    let floors = ["#".repeat(60), "-".repeat(60), "###--".repeat(12)];
    for (floor, speed) in floors
        .iter()
        .flat_map(|floor| [(floor, 420.0), (floor, -1900.0)])
    {
        for shape in [slab(14.0, 16.0), disc(8.0)] {
            let (mut stage, tiles) = level(&[floor]);
            let body = Body {
                friction: 0.0,
                gravity_scale: 3.0,
                ..Body::dynamic(shape)
            };
            let start = if speed > 0.0 { 20.0 } else { 940.0 };
            let node = stage.add(start, -8.0, body);
            assert_eq!(stage.run(10), [(Enter, tiles, node)]);
            stage
                .body_mut(node)
                .unwrap()
                .set_velocity(vec2(speed, 0.0))
                .unwrap();
            for tick in 1..(880.0 / speed.abs() / DT) as u32 {
                assert_eq!(stage.run(1), [], "{floor} at {speed}");
                assert_near(
                    stage.at(node),
                    vec2(start + speed * DT * tick as f32, -8.0),
                    0.3,
                );
                assert_about(stage.node(node).unwrap().rotation(), 0.0, 0.01);
            }
        }
    }
}

#[test]
fn a_box_that_is_pressed_against_a_wall_falls_freely_past_its_seams() {
    let (mut stage, _) = level(&["#"; 40]);
    let node = stage.add(
        24.0,
        10.0,
        Body {
            friction: 0.0,
            ..crate_body()
        },
    );
    for _ in 0..60 {
        stage.tick(|stage| {
            _ = stage
                .body_mut(node)
                .unwrap()
                .apply_force(vec2(-4000.0, 0.0))
                .unwrap()
        });
    }
    assert_near(stage.velocity(node), vec2(0.0, 980.0), 1.0);
}

#[test]
fn a_ball_slides_down_a_slope_of_many_tiles_as_down_one_also_if_the_layer_is_mirrored() {
    let rows: Vec<_> = (0..24).map(|row| "#".repeat(row) + "\\").collect();
    for side in [1.0, -1.0] {
        let mut stage = Stage::new();
        stage.add_tiles(
            Place {
                scale: vec2(side, 1.0),
                ..Place::default()
            },
            grid(&rows),
        );
        let start = vec2(20.0, 20.0) + vec2(1.0, -1.0).normalize() * 6.0;
        let ball = stage.add(
            start.x * side,
            start.y,
            Body {
                friction: 0.0,
                ..Body::dynamic(disc(6.0))
            },
        );
        stage.run(66);
        assert_near(stage.velocity(ball), vec2(side, 1.0) * 490.0 * 1.1, 2.0);
    }
}

#[test]
fn a_corner_is_as_round_to_a_ball_where_its_edges_are_in_two_chunks() {
    // A hilltop's two slopes meet between columns 15 and 16, and then within one chunk.
    let paths = [15, 4].map(|column| {
        let (mut stage, _) = level(&[".".repeat(column) + "/\\"]);
        let top = vec2((column + 1) as f32 * 16.0, 0.0);
        let ball = stage.add(top.x + 1.0, -8.0, Body::dynamic(disc(8.0)));
        stage.run(20);
        stage.at(ball) - top
    });
    assert!(paths[0].x > 3.0);
    assert_near(paths[0], paths[1], 1.0);
}

#[test]
fn a_platform_holds_only_what_got_wholly_above_it() {
    // The second jump takes the box's middle above the platform, but not its feet.
    for (speed, rest) in [(330.0, -8.0), (295.0, 40.0)] {
        let (mut stage, _) = level(&["---", "...", "...", "###"]);
        let node = stage.add(
            24.0,
            40.0,
            Body {
                velocity: vec2(0.0, -speed),
                ..crate_body()
            },
        );
        let highest = (0..70)
            .map(|_| (stage.run(1), stage.at(node).y).1)
            .fold(0.0, f32::min);
        assert_about(highest, 40.0 - speed * speed / 1960.0, 1.0);
        assert_near(stage.at(node), vec2(24.0, rest), 0.3);
    }
}

#[test]
fn a_fast_body_passes_up_through_a_platform_and_never_down_through_a_tile() {
    for (row, speed, passes) in [
        ("---", -6000.0, true),
        ("---", 6000.0, false),
        ("###", 6000.0, false),
        ("###", -6000.0, false),
    ] {
        let (mut stage, _) = level(&[row]);
        let ball = stage.add(
            24.0,
            -speed / 24.0,
            Body {
                velocity: vec2(0.0, speed),
                ..Body::dynamic(disc(2.0))
            },
        );
        stage.run(6);
        assert_eq!(stage.at(ball).y * speed > 0.0, passes, "{row} at {speed}");
    }
}

#[test]
fn a_box_in_a_corner_has_a_contact_with_the_floor_and_one_with_the_wall() {
    let (mut stage, _) = level(&["#..", "###"]);
    let node = stage.add(
        26.0,
        8.0,
        Body {
            velocity: vec2(-30.0, 0.0),
            friction: 0.0,
            ..crate_body()
        },
    );
    assert_eq!(stage.run(6).len(), 1);
    let normals = stage
        .physics()
        .contacts_of(node)
        .map(|contact| contact.normal);
    assert_near(normals.sum(), vec2(1.0, -1.0), 1e-2);
}

#[test]
fn an_edit_rebuilds_only_its_own_chunk_and_wakes_only_what_rested_there() {
    let (mut stage, tiles) = level(&["#".repeat(160)]);
    let [over, beside, far] = [5.5, 9.5, 20.5]
        .map(|column| stage.add(column * 16.0, -6.0, Body::dynamic(slab(12.0, 12.0))));
    stage.run(60);
    let colliders = |stage: &Stage| {
        let all = stage
            .physics()
            .rapier()
            .unwrap()
            .colliders
            .iter()
            .map(|(handle, _)| handle);
        all.filter(|&handle| stage.physics().node_of(handle) == Some(tiles))
            .collect::<Vec<_>>()
    };
    let before = colliders(&stage);
    set(&mut stage, tiles, ivec2(5, 0), None);
    assert_eq!(
        stage
            .physics()
            .nearest(vec2(88.0, 8.0), 0.0, BodyFilter::new()),
        None
    );

    let events = stage.run(1);
    assert_eq!(
        events.iter().map(|event| event.2).collect::<Vec<_>>(),
        [over]
    );
    assert_eq!(
        colliders(&stage)
            .iter()
            .filter(|handle| before.contains(handle))
            .count(),
        9
    );
    assert!(stage.body(far).unwrap().is_sleeping());
    stage.run(30);
    assert!(stage.at(over).y > 50.0);
    assert_about(stage.at(beside).y, -6.0, 0.2);
}

#[test]
fn a_tile_in_a_chunk_that_was_empty_wakes_and_pushes_what_it_overlaps() {
    let (mut stage, tiles) = level(&["#####"]);
    let node = stage.add(36.0, -8.0, crate_body());
    stage.run(60);
    set(&mut stage, tiles, ivec2(1, -1), Some(IVec2::ZERO));
    stage.run(30);
    assert_near(stage.at(node), vec2(40.0, -8.0), 1.0);
}

#[test]
fn tiles_move_and_go_with_their_node_and_can_be_disabled() {
    for case in 0..3 {
        let (mut stage, tiles) = level(&["####"]);
        let node = stage.add(30.0, -8.0, crate_body());
        stage.run(60);
        stage.node_mut(tiles).unwrap().set_pos(vec2(0.0, 20.0));
        match case {
            0 => {}
            1 => stage.node_remove(tiles).unwrap(),
            _ => {
                _ = stage
                    .body_mut(tiles)
                    .unwrap()
                    .edit(|body| body.enabled = false)
                    .unwrap()
            }
        }
        stage.run(30);
        assert_about(stage.at(node).y, if case == 0 { 12.0 } else { 115.0 }, 1.0);
    }
}

#[test]
fn a_grid_can_be_the_shape_of_a_moving_ship() {
    let mut stage = Stage::new();
    let ship = Body {
        velocity: Vec2::NEG_Y * 30.0,
        ..Body::kinematic(grid(&["####"]).into())
    };
    stage.add(0.0, 0.0, ship);
    let node = stage.add(30.0, -8.0, crate_body());
    stage.run(60);
    assert_near(stage.at(node), vec2(30.0, -38.0), 0.3);
}
