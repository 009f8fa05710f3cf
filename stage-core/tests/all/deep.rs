//! Nothing recurses on depth, and nothing is quadratic in it.

use stage_core::glam::vec2;
use stage_core::{Place, Stage};

use crate::support::{add, square};

#[test]
fn a_chain_a_million_deep_is_added_composed_picked_drawn_and_removed() {
    const DEPTH: usize = 1_000_000;
    let mut stage = Stage::new();
    let root = stage.root_add(square(0.0, 0.0));
    let tip = (1..DEPTH).fold(root, |parent, _| add(&mut stage, parent, square(1.0, 0.0)));
    let end = vec2((DEPTH - 1) as f32, 0.0);

    assert_eq!(stage.world_origin(tip), Ok(end));
    assert_eq!(stage.pick(end), Some(tip));
    stage.compose();
    assert_eq!(stage.world_origin(tip), Ok(end));
    assert_eq!(stage.pick(vec2(0.5, 0.5)), Some(root));
    assert_eq!(stage.draw_list().len(), DEPTH);
    assert!(stage.node_reparent(root, Some(tip)).is_err());

    stage.node_remove(root).unwrap();
    assert_eq!((stage.node_count(), stage.pick(end)), (0, None));
    assert!(stage.draw_list().is_empty());
}

#[test]
fn a_chain_can_be_built_from_its_tip_up() {
    let mut stage = Stage::new();
    let tip = stage.root_add(square(1.0, 0.0));
    (1..100_000).fold(tip, |child, _| {
        let parent = stage.root_add(square(1.0, 0.0));
        stage.node_reparent(child, Some(parent)).unwrap();
        parent
    });
    stage.compose();
    assert_eq!(stage.world_origin(tip), Ok(vec2(100_000.0, 0.0)));
}

#[test]
fn y_sorts_can_nest_deeply() {
    let mut stage = Stage::new();
    let root = stage.root_add(square(0.0, 0.0));
    let tip = (1..100_000).fold(root, |parent, level| {
        add(
            &mut stage,
            parent,
            Place {
                y_sort: level % 2 == 0,
                ..square(0.0, 0.0)
            },
        )
    });
    assert_eq!(stage.pick(vec2(5.0, 5.0)), Some(tip));
}

#[test]
fn a_chain_built_from_its_tip_up_can_be_picked_before_a_compose() {
    let mut stage = Stage::new();
    let tip = stage.root_add(square(20.0, 0.0));
    (1..100_000).fold(tip, |child, _| {
        let parent = stage.root_add(square(20.0, 0.0));
        stage.node_reparent(child, Some(parent)).unwrap();
        parent
    });
    assert_eq!(stage.pick(vec2(2_000_005.0, 5.0)), Some(tip));
}

#[test]
fn deeply_nested_y_sorts_can_each_be_out_of_order() {
    let mut stage = Stage::new();
    let sorter = Place {
        y_sort: true,
        ..Place::default()
    };
    let root = stage.root_add(Place::default());
    let mut leaves = Vec::new();
    (0..50_000).fold(root, |parent, _| {
        let scope = add(&mut stage, parent, sorter.clone());
        let inner = add(&mut stage, scope, Place::default());
        leaves.push(add(&mut stage, scope, square(0.0, -1.0)));
        inner
    });
    let mut found = Vec::new();
    stage.pick_all(vec2(5.0, 5.0), &mut found);
    assert!(found.iter().rev().eq(&leaves));
}
