//! `first_difference` names the node and the field at which two trees part.

use stage_core::glam::vec2;
use stage_core::{Color, NodeId, Place, Rng, Stage, StateHasher, Tween};

use crate::snapshot_edits::{Art, edit, tick};
use crate::support::{add, square};

#[test]
fn the_node_the_field_and_both_values_are_named() {
    type Edit = fn(&mut Stage, NodeId);
    let mut stage = Stage::new();
    let ship = stage.root_add(Place::default().named("ship"));
    let gun = add(&mut stage, ship, square(1.0, 2.0).named("gun"));
    stage.node_mut(gun).unwrap().set_depth(f32::NAN);
    stage.tween(gun, Tween::wait(2.0)).unwrap();
    let cases: [(Edit, &str); 7] = [
        (
            |stage, gun| _ = stage.node_mut(gun).unwrap().set_pos(vec2(3.0, 2.0)),
            r#"node #2 ("ship/gun"): pos is Vec2(1.0, 2.0) in one and Vec2(3.0, 2.0) in the other"#,
        ),
        (
            |stage, gun| _ = stage.node_mut(gun).unwrap().set_overlay(Color::RED),
            "overlay is None in one and Some(",
        ),
        (
            |stage, _| stage.advance(0.5),
            "tween #1 of node #2: its progress in seconds is 0.0 in one and 0.5 in the other",
        ),
        (
            |stage, _| _ = stage.camera_mut().set_zoom(2.0),
            "the camera of the main view: zoom is 1.0 in one and 2.0 in the other",
        ),
        (
            |stage, gun| _ = stage.data_insert(gun, 7_u8),
            r#""u8"] in the other"#,
        ),
        (
            |stage, gun| _ = add(stage, gun, Place::default()),
            r#"node #3 (under "ship/gun") is only in the other"#,
        ),
        (
            |stage, gun| stage.node_reparent(gun, None).unwrap(),
            "the next sibling is None in one and Some(node #2) in the other",
        ),
    ];
    let mut other = Stage::new();
    for (edit, expected) in cases {
        other.restore(&stage.snapshot());
        assert_eq!(stage.first_difference(&other), None);
        edit(&mut other, gun);
        let said = stage.first_difference(&other).unwrap();
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn whatever_changes_a_hash_is_found_and_the_same_ticks_are_not() {
    let hash = |stage: &Stage| {
        let mut hasher = StateHasher::new();
        stage.hash_nodes(&mut hasher);
        stage.hash_clocks(&mut hasher);
        stage.hash_views(&mut hasher);
        hasher.finish()
    };
    let (art, mut stage, mut other) = (Art::new(), Stage::new(), Stage::new());
    let mut found = 0;
    for seed in 0..600 {
        let saved = stage.snapshot();
        other.restore(&saved);
        edit(&mut other, &art, &mut Rng::new(!seed));
        if hash(&stage) != hash(&other) {
            assert!(stage.first_difference(&other).is_some(), "seed {seed}");
            found += 1;
        }
        other.restore(&saved);
        assert_eq!(tick(&mut stage, &art, seed), tick(&mut other, &art, seed));
        assert_eq!(stage.first_difference(&other), None, "seed {seed}");
    }
    assert!(found > 300, "{found}");
}
