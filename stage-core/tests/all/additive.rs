//! Tweens that add up.

use std::f32::consts::TAU;

use stage_core::glam::{Vec2, Vec3, vec2};
use stage_core::{Ease, NodeId, Rng, Stage, Tween};

use crate::support::{assert_near, drawn_at, square};

fn node_at(x: f32, y: f32) -> (Stage, NodeId) {
    let mut stage = Stage::new();
    let node = stage.root_add(square(x, y));
    (stage, node)
}

fn pose_after(stage: &mut Stage, node: NodeId, dt: f32) -> Vec3 {
    stage.begin_tick();
    stage.advance(dt);
    let node = stage.node(node).unwrap();
    node.pos().extend(node.rotation())
}

fn pos_after(stage: &mut Stage, node: NodeId, dt: f32) -> Vec2 {
    pose_after(stage, node, dt).truncate()
}

fn hop() -> Tween {
    Tween::move_by(vec2(0.0, -8.0), 0.25).yoyo().additive()
}

#[test]
fn a_hop_rides_on_a_walk_of_any_kind_whichever_starts_first() {
    let by = Tween::move_by(vec2(40.0, 0.0), 1.0);
    for walk in [by.clone(), by.additive(), Tween::pos(vec2(50.0, 20.0), 1.0)] {
        for order in [[walk.clone(), hop()], [hop(), walk]] {
            let (mut stage, node) = node_at(10.0, 20.0);
            for tween in order {
                stage.tween(node, tween).unwrap();
            }
            let path = [(); 4].map(|()| pos_after(&mut stage, node, 0.25).to_array());
            assert_eq!(
                path,
                [[20.0, 12.0], [30.0, 20.0], [40.0, 20.0], [50.0, 20.0]]
            );
            assert!(!stage.is_tweening(node));
        }
    }
}

#[test]
fn hops_during_the_games_own_moves_come_down_on_the_very_same_ground() {
    let (mut stage, node) = node_at(0.0, 100.1);
    for tick in 0..600 {
        if tick % 40 == 0 {
            stage.tween(node, hop().ease(Ease::OutSine)).unwrap();
        }
        stage.node_mut(node).unwrap().move_by(Vec2::X);
        let pos = pos_after(&mut stage, node, 1.0 / 60.0);
        assert_eq!(
            (pos.x, pos.y == 100.1),
            (tick as f32 + 1.0, tick % 40 >= 29)
        );
    }
}

#[test]
fn what_a_cancelled_tween_added_stays_under_an_ordinary_one() {
    let (mut stage, node) = node_at(0.0, 0.0);
    stage.tween(node, Tween::pos(vec2(40.0, 0.0), 1.0)).unwrap();
    let hop = stage.tween(node, hop()).unwrap();
    stage.advance(0.25);
    stage.tween_cancel(hop);
    assert_eq!(pos_after(&mut stage, node, 0.75), vec2(40.0, -8.0));
}

#[test]
fn a_target_counts_as_the_way_there_and_other_properties_are_still_replaced() {
    let (mut stage, node) = node_at(10.0, 0.0);
    let leave = Tween::pos(vec2(30.0, 0.0), 1.0).additive();
    let leave = stage
        .tween(node, leave.then(Tween::alpha(0.0, 1.0)))
        .unwrap();
    stage.node_mut(node).unwrap().move_by(vec2(5.0, 0.0));
    assert_eq!(pos_after(&mut stage, node, 1.0), vec2(35.0, 0.0));
    stage.tween(node, Tween::alpha(1.0, 1.0)).unwrap();
    assert!(!stage.tween_is_running(leave));
}

#[test]
fn a_repeat_that_jumps_back_is_never_drawn_in_between() {
    let (mut stage, node) = node_at(0.0, 0.0);
    let slide = Tween::move_by(vec2(100.0, 0.0), 1.0).forever().additive();
    stage.tween(node, slide).unwrap();
    pos_after(&mut stage, node, 0.9);
    pos_after(&mut stage, node, 0.2);
    assert_near(drawn_at(&mut stage, 0.5)[0], vec2(10.0, 0.0));
}

fn random_tween(rng: &mut Rng, depth: u32) -> Tween {
    let seconds = rng.below(8) as f32 / 20.0;
    match rng.below(if depth == 0 { 2 } else { 7 }) {
        0 => Tween::move_by(rng.direction() * 30.0, seconds).ease(*rng.choose(Ease::ALL).unwrap()),
        1 => Tween::turn_by(rng.range(-TAU..TAU), seconds),
        2 => random_tween(rng, depth - 1).yoyo(),
        3 => random_tween(rng, depth - 1).repeat(2),
        4 => random_tween(rng, depth - 1).delay(seconds),
        _ => random_tween(rng, depth - 1).then(random_tween(rng, depth - 1)),
    }
}

/// The model runs each tween as an ordinary one, on a node of its own.
#[test]
fn a_node_is_at_the_sum_of_what_each_tween_and_the_game_would_do_alone() {
    for seed in 0..100 {
        let (mut rng, (mut stage, node)) = (Rng::new(seed), node_at(0.0, 0.0));
        let (mut model, mut own) = (Stage::new(), Vec3::ZERO);
        // Half of the runs have one ordinary tween in place of the game's own moves.
        let has_ordinary = seed % 2 == 0;
        for tick in 0..200 {
            let ordinary = has_ordinary && tick == 10;
            if ordinary || rng.chance(0.05) {
                let (tween, alone) = (random_tween(&mut rng, 3), model.root_add(square(0.0, 0.0)));
                model.tween(alone, tween.clone()).unwrap();
                let tween = if ordinary { tween } else { tween.additive() };
                stage.tween(node, tween).unwrap();
            }
            if !has_ordinary && rng.chance(0.5) {
                let stride = rng.direction();
                stage.node_mut(node).unwrap().move_by(stride).turn_by(0.1);
                own += stride.extend(0.1);
            }
            model.advance(1.0 / 60.0);
            let poses = model.nodes().map(|id| model.node(id).unwrap());
            let want = poses.fold(own, |sum, node| sum + node.pos().extend(node.rotation()));
            let got = pose_after(&mut stage, node, 1.0 / 60.0);
            assert!(
                got.abs_diff_eq(want, 1e-3),
                "seed {seed}, tick {tick}: {got}, {want}"
            );
        }
    }
}
