//! The hash of the nodes notices every edit, though it reads only what was edited.

use std::collections::HashSet;

use stage_core::glam::{Vec2, vec2};
use stage_core::{Blend, Color, NodeId, Place, Stage, StateHasher};

use crate::support::{add, square, texture};

fn hash(stage: &Stage) -> u64 {
    let mut hasher = StateHasher::new();
    stage.hash_nodes(&mut hasher);
    hasher.finish()
}

#[test]
fn each_field_of_one_node_among_many_changes_the_hash() {
    let mut stage = Stage::new();
    let nodes: Vec<_> = (0..1_000)
        .map(|_| stage.root_add(square(0.0, 0.0)))
        .collect();
    let (node, mut seen) = (nodes[600], HashSet::from([hash(&stage)]));
    macro_rules! each {
        ($($setter:ident($value:expr)),+) => {$(
            stage.node_mut(node).unwrap().$setter($value);
            assert!(seen.insert(hash(&stage)), stringify!($setter));
            assert_eq!(hash(&stage), hash(&stage.clone()));
        )+};
    }
    each! {
        set_pos(Vec2::X), set_pos(Vec2::Y), set_origin(Vec2::X), set_rotation(1.0), set_scale(vec2(1.0, 2.0)),
        set_size(Vec2::ONE), set_color(Color::BLUE), set_alpha(0.5), set_layer(1), set_depth(1.0),
        set_blend(Blend::Add), set_flip_x(true), set_flip_y(true), set_visible(false), set_y_sort(true),
        set_clips(true), set_pickable(false), set_enabled(false), set_name("a"), set_content(texture(2, 2))
    }
}

#[test]
fn zeros_of_either_sign_hash_alike_and_so_do_all_nans() {
    let at = |x: f32| {
        let mut stage = Stage::new();
        stage.root_add(square(x, 0.0));
        hash(&stage)
    };
    assert_eq!([at(0.0), at(f32::NAN)], [at(-0.0), at(-f32::NAN)]);
    assert_ne!(at(0.0), at(f32::NAN));
}

#[test]
fn the_order_and_the_shape_count_among_nodes_that_are_alike() {
    let mut stage = Stage::new();
    let groups: Vec<_> = (0..300).map(|_| stage.root_add(Place::default())).collect();
    let children: Vec<NodeId> = (groups.iter().zip(0..3))
        .map(|(&group, x)| add(&mut stage, group, square(x as f32, 0.0)))
        .collect();
    let first = hash(&stage);
    let mut seen = HashSet::from([first]);
    for index in [1, 2, 130, 299] {
        stage.node_reorder(groups[0], index).unwrap();
        assert!(seen.insert(hash(&stage)), "{index}");
    }
    stage.node_reorder(groups[0], 0).unwrap();
    assert_eq!(hash(&stage), first);

    // The same nodes in the same tree order, in another shape.
    stage.node_reparent(children[0], None).unwrap();
    stage.node_reorder(children[0], 1).unwrap();
    assert!(seen.insert(hash(&stage)));
}

#[test]
fn data_is_hashed_in_tree_order_and_its_callback_can_query_the_tree() {
    let mut stage = Stage::new();
    let nodes = [0u8, 1, 2].map(|value| {
        let node = stage.root_add(square(0.0, 0.0));
        stage.data_insert(node, value).unwrap();
        node
    });
    stage.node_reorder(nodes[2], 1).unwrap();
    let mut values = Vec::new();
    stage.hash_data(&mut StateHasher::new(), |&value: &u8, hasher| {
        stage.hash_nodes(hasher);
        assert_eq!(stage.pick(Vec2::ONE), Some(nodes[1]));
        values.push(value);
    });
    assert_eq!(values, [0, 2, 1]);
}
