//! What the views show, as other crates ask for it.

use stage_core::glam::{Vec2, vec2};
use stage_core::{LayerMotion, Layers, Place, Rect, Stage, View};

fn stage() -> Stage {
    let mut stage = Stage::new();
    stage.set_screen_size(vec2(100.0, 50.0));
    stage
}

#[test]
fn an_area_follows_the_camera_and_the_node_between_ticks() {
    let mut stage = stage();
    let parent = stage.root_add(Place::default());
    let node = stage.node_add(Some(parent), Place::default()).unwrap();
    stage.camera_mut().teleport(Vec2::ZERO).set_zoom(2.0);
    stage.begin_tick();
    stage.camera_mut().set_center(vec2(400.0, 0.0));
    stage.node_mut(parent).unwrap().set_pos(vec2(0.0, 40.0));
    let areas: Vec<_> = stage.shown_areas(node, 0.25).collect();
    assert_eq!(areas, [Some(Rect::new(75.0, -22.5, 50.0, 25.0))]);

    let spot = Rect::new(100.0, -10.0, 1.0, 1.0);
    let shown = [0.0, 0.25, 1.0].map(|alpha| stage.may_show(node, spot, alpha));
    assert_eq!(shown, [false, true, false]);
}

#[test]
fn only_views_that_show_a_layer_are_listed() {
    let mut stage = stage();
    stage.view_add(View {
        layers: Layers::Only(vec![1]),
        ..View::default()
    });
    stage.view_add(View {
        visible: false,
        ..View::default()
    });
    let count = |stage: &Stage| [0, 1].map(|layer| stage.layer_views(layer, 1.0).count());
    assert_eq!(count(&stage), [1, 2]);
    stage.camera_mut().set_zoom(0.0);
    assert_eq!(count(&stage), [0, 1]);
    stage.set_layer_motion(0, LayerMotion::Fixed);
    assert_eq!(count(&stage), [1, 1]);
}

#[test]
fn a_camera_that_moves_or_turns_keeps_the_key_of_the_zooms() {
    let mut stage = stage();
    let keys = |stage: &Stage| (stage.views_key(), stage.zooms_key());
    let before = keys(&stage);
    stage.begin_tick();
    assert_eq!(keys(&stage), before);
    stage.camera_mut().set_center(Vec2::ONE).set_rotation(0.7);
    assert!(stage.views_key() != before.0 && stage.zooms_key() == before.1);
    stage.camera_mut().set_zoom(1.01);
    assert_ne!(stage.zooms_key(), before.1);
}
