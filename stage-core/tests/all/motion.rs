//! Interpolation between ticks.

use std::f32::consts::FRAC_PI_2;

use stage_core::glam::{Vec2, vec2};
use stage_core::{NodeId, Place, Stage, ViewId};

use crate::support::{add, assert_near, drawn_at, quads, square};

/// A square at x 30 with a child 5 further on, one tick old.
fn rig() -> (Stage, NodeId, NodeId) {
    let mut stage = Stage::new();
    let parent = stage.root_add(square(30.0, 0.0));
    let child = add(&mut stage, parent, square(5.0, 0.0));
    stage.begin_tick();
    (stage, parent, child)
}

fn xs(stage: &mut Stage, alpha: f32) -> Vec<f32> {
    drawn_at(stage, alpha).iter().map(|pos| pos.x).collect()
}

#[test]
fn a_pixel_a_tick_drawn_at_144_hz_advances_evenly() {
    let (mut stage, node, _) = rig();
    let (mut ticks, mut last) = (0, None);
    for frame in 3..300 {
        let due = f64::from(frame) * 60.0 / 144.0;
        while ticks < due as u32 {
            stage.begin_tick();
            stage.node_mut(node).unwrap().move_by(Vec2::X);
            ticks += 1;
        }
        let x = xs(&mut stage, due.fract() as f32)[0];
        if let Some(last) = last.replace(x) {
            assert!(
                (x - last - 0.4167_f32).abs() < 1e-3,
                "frame {frame} went from {last} to {x}"
            );
        }
    }
}

#[test]
fn a_node_moved_in_the_tick_that_added_it_is_drawn_there() {
    let mut stage = Stage::new();
    stage.begin_tick();
    let node = stage.root_add(square(0.0, 0.0));
    stage.compose();
    stage.node_mut(node).unwrap().set_pos(vec2(500.0, 0.0));
    assert_eq!(xs(&mut stage, 0.5), [500.0]);
}

#[test]
fn a_node_shown_again_is_never_drawn_on_its_way_nor_are_its_children() {
    let (mut stage, parent, child) = rig();
    stage.node_mut(parent).unwrap().set_visible(false);
    stage.begin_tick();
    stage.node_mut(child).unwrap().set_pos(vec2(-5.0, 0.0));
    stage
        .node_mut(parent)
        .unwrap()
        .set_pos(vec2(-30.0, 0.0))
        .set_visible(true);
    assert_eq!(xs(&mut stage, 0.5), [-30.0, -35.0]);
}

#[test]
fn a_teleport_lasts_one_tick() {
    let (mut stage, parent, _) = rig();
    stage.node_mut(parent).unwrap().teleport(vec2(100.0, 0.0));
    assert_eq!(xs(&mut stage, 0.1), [100.0, 105.0]);
    stage.begin_tick();
    stage.node_mut(parent).unwrap().move_by(vec2(10.0, 0.0));
    assert_eq!(xs(&mut stage, 0.5), [105.0, 110.0]);
    stage.begin_tick();
    assert_eq!(xs(&mut stage, 0.5), [110.0, 115.0]);
}

#[test]
fn a_child_of_a_turning_parent_stays_on_its_arc() {
    let (mut stage, parent, _) = rig();
    stage.node_mut(parent).unwrap().set_rotation(FRAC_PI_2);
    assert_near(
        drawn_at(&mut stage, 0.5)[1],
        vec2(30.0, 0.0) + Vec2::splat(0.5_f32.sqrt() * 5.0),
    );
}

#[test]
fn a_turn_takes_the_short_way() {
    let mut stage = Stage::new();
    let node = stage.root_add(Place {
        rotation: 350_f32.to_radians(),
        ..square(0.0, 0.0)
    });
    stage.begin_tick();
    stage
        .node_mut(node)
        .unwrap()
        .set_rotation(10_f32.to_radians());
    assert_near(
        quads(stage.view_draw_list(ViewId::MAIN, 0.5).unwrap())[0].x_axis,
        vec2(10.0, 0.0),
    );
}

#[test]
fn a_mirrored_node_is_never_drawn_flat() {
    let (mut stage, parent, _) = rig();
    stage.node_mut(parent).unwrap().set_scale(vec2(-1.0, 1.0));
    assert_eq!(xs(&mut stage, 0.5), [30.0, 25.0]);
}

#[test]
fn a_node_mended_after_a_nan_is_drawn_at_once() {
    let (mut stage, parent, _) = rig();
    stage.node_mut(parent).unwrap().set_pos(Vec2::NAN);
    stage.begin_tick();
    stage.node_mut(parent).unwrap().set_pos(Vec2::ZERO);
    assert_eq!(xs(&mut stage, 0.5), [0.0, 5.0]);
}

#[test]
fn an_alpha_out_of_range_is_clamped_and_the_plain_list_is_at_rest() {
    let (mut stage, parent, _) = rig();
    stage.node_mut(parent).unwrap().set_pos(vec2(40.0, 0.0));
    for (alpha, want) in [
        (-3.0, 30.0),
        (0.0, 30.0),
        (1.0, 40.0),
        (7.0, 40.0),
        (f32::NAN, 40.0),
        (0.5, 35.0),
    ] {
        assert_eq!(xs(&mut stage, alpha)[0], want);
    }
    assert_eq!(quads(stage.draw_list())[0].origin.x, 40.0);
}
