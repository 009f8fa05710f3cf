//! Posing many nodes in one call. The model test mixes it with every other edit.

use std::panic::{AssertUnwindSafe, catch_unwind};

use stage_core::glam::{Vec2, vec2};
use stage_core::{NodeId, Stage, StageError};

use crate::support::square;

fn squares(count: usize) -> (Stage, Vec<NodeId>) {
    let mut stage = Stage::new();
    let nodes = (0..count)
        .map(|_| stage.root_add(square(0.0, 0.0)))
        .collect();
    stage.begin_tick();
    (stage, nodes)
}

#[test]
fn any_stretch_of_nodes_is_posed_as_the_setters_would() {
    for (first, count) in [
        (0, 0),
        (0, 1),
        (5, 63),
        (0, 64),
        (1, 64),
        (63, 65),
        (30, 170),
    ] {
        let (mut stage, nodes) = squares(200);
        let mut by_setters = stage.clone();
        // Some keep their position, and some their rotation.
        let pose = |at: usize| (nodes[at], vec2((at % 3) as f32, 0.0), (at % 5) as f32);
        stage.set_poses((first..first + count).map(pose)).unwrap();
        for (node, pos, rotation) in (first..first + count).map(pose) {
            by_setters
                .node_mut(node)
                .unwrap()
                .set_pos(pos)
                .set_rotation(rotation);
        }
        stage.compose();
        for &node in &nodes {
            assert_eq!(
                stage.world_transform(node),
                by_setters.world_transform(node)
            );
        }
    }
}

#[test]
fn stale_handles_are_passed_over_and_the_first_is_the_error() {
    let (mut stage, mut nodes) = squares(200);
    let (_, foreign) = squares(200);
    stage.node_remove(nodes[70]).unwrap();
    let heir = stage.root_add(square(0.0, 0.0));
    nodes[150] = foreign[150];

    let result = stage.set_positions(nodes.iter().map(|&node| (node, Vec2::ONE)));
    assert_eq!(result, Err(StageError::StaleNode(nodes[70])));
    let is_posed = |&node: &NodeId| stage.world_origin(node) == Ok(Vec2::ONE);
    assert_eq!(stage.nodes().filter(is_posed).count(), 198);
    assert!(!is_posed(&heir));
}

#[test]
fn the_last_pose_of_a_node_counts() {
    let (mut stage, nodes) = squares(2);
    let poses = [(0, 1.0), (1, 2.0), (0, 3.0)].map(|(at, x)| (nodes[at], vec2(x, 0.0)));
    stage.set_positions(poses).unwrap();
    assert_eq!(stage.world_origin(nodes[0]), Ok(vec2(3.0, 0.0)));
}

#[test]
fn nodes_that_keep_their_poses_are_not_uploaded_again() {
    let (mut stage, nodes) = squares(4_096);
    let revisions = |stage: &mut Stage| -> Vec<_> {
        stage
            .draw_list()
            .chunks()
            .map(|chunk| chunk.revision())
            .collect()
    };
    let before = revisions(&mut stage);
    let turn = |at: usize| if at == 2_047 { 1.0 } else { 0.0 };
    stage
        .set_poses((1..4_096).map(|at| (nodes[at], Vec2::ZERO, turn(at))))
        .unwrap();
    let rebuilt = before
        .into_iter()
        .zip(revisions(&mut stage))
        .map(|(old, new)| old != new);
    assert!(rebuilt.eq([false, true, false, false]));
}

#[test]
fn a_panic_in_the_iterator_leaves_the_tree_in_step_with_its_poses() {
    let (mut stage, nodes) = squares(100);
    let positions = (10..200).map(|at| (nodes[at], Vec2::ONE));
    assert!(catch_unwind(AssertUnwindSafe(|| stage.set_positions(positions))).is_err());
    let corner = |at: usize| stage.world_point(nodes[at], Vec2::ZERO).unwrap();
    assert_eq!([9, 10, 99].map(corner), [Vec2::ZERO, Vec2::ONE, Vec2::ONE]);
}
