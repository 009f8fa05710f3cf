//! Labels that stand still are not visited, and stay right.

use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{LayerMotion, Layers, Mesh, NodeId, Place, Stage, View, ViewId};
use stage_text::TextStyle;

use crate::support::{Game, picture_of};

/// Runs ticks and frames, and returns how often they looked at a label.
fn reviews(game: &mut Game, frames: usize) -> u64 {
    let before = game.fonts.labels_reviewed();
    for _ in 0..frames {
        game.fonts.refresh_labels(&mut game.stage).unwrap();
        game.stage.begin_tick();
        game.prepare(1.5).unwrap();
    }
    game.fonts.labels_reviewed() - before
}

#[test]
fn only_the_labels_that_change_are_visited() {
    let (mut game, style) = (Game::default(), TextStyle::default());
    let labels: Vec<_> = (0..300)
        .map(|n| game.label(vec2(n as f32, 9.0), "Still", &style))
        .collect();
    reviews(&mut game, 12);
    for &label in &labels {
        game.fonts
            .set_text(&mut game.stage, label, "Still")
            .unwrap();
    }
    assert_eq!(reviews(&mut game, 5), 0);
    game.fonts
        .set_text(&mut game.stage, labels[7], "New")
        .unwrap();
    game.stage.node_mut(labels[9]).unwrap().move_by(Vec2::Y);
    assert!((2..40).contains(&reviews(&mut game, 12)));
    assert_eq!(reviews(&mut game, 5), 0);
}

#[test]
fn a_label_that_has_rested_follows_any_change_as_a_new_one_does() {
    let changes: [fn(&mut Stage, NodeId, NodeId); 9] = [
        |stage, label, _| _ = stage.node_mut(label).unwrap().set_flip_x(true),
        |stage, _, parent| _ = stage.node_mut(parent).unwrap().move_by(Vec2::splat(0.3)),
        |stage, _, parent| _ = stage.node_mut(parent).unwrap().set_layer(1),
        |stage, _, _| _ = stage.camera_mut().set_zoom(1.1),
        |stage, _, _| _ = stage.camera_mut().set_center(vec2(100.4, 50.2)),
        |stage, _, _| stage.set_pixel_snap(true),
        |stage, _, _| stage.set_layer_motion(0, LayerMotion::Parallax(Vec2::splat(0.71))),
        |stage, _, _| {
            let view = stage.view_add(View::default());
            stage.view_camera_mut(view).unwrap().set_zoom(2.0);
        },
        |stage, _, _| {
            let view = View {
                rect: Some(stage_core::Rect::new(0.3, 0.3, 200.0, 100.0)),
                layers: Layers::Only(vec![0]),
                ..View::default()
            };
            stage.view_set(ViewId::MAIN, view).unwrap();
        },
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let [rested, new] = [12, 0].map(|frames| {
            let mut game = Game::default();
            game.stage.set_screen_size(vec2(240.0, 120.0));
            (game.stage).set_layer_motion(1, LayerMotion::Parallax(Vec2::splat(0.93)));
            let parent = game.stage.root_add(Place::default());
            let label = game.label(vec2(90.4, 50.4), "Rest", &TextStyle::default());
            game.stage.node_reparent(label, Some(parent)).unwrap();
            game.stage
                .node_mut(label)
                .unwrap()
                .set_scale(Vec2::splat(1.03));
            reviews(&mut game, frames);
            change(&mut game.stage, label, parent);
            reviews(&mut game, 12);
            game.picture(1.5)
        });
        assert!(rested == new, "change {number}");
    }
}

#[test]
fn a_label_that_is_not_visited_keeps_its_glyphs_through_a_flood() {
    let (mut game, pos, style) = (Game::default(), Vec2::ONE, TextStyle::default());
    game.label(pos, "Kept", &style);
    reviews(&mut game, 12);
    assert_eq!(reviews(&mut game, 1), 0);
    for size in 100..150 {
        let (style, at) = (TextStyle::sized(size as f32), Affine2::IDENTITY);
        let (mesh, resources) = (&mut Mesh::new(), &mut game.resources);
        _ = (game.fonts).push_text(mesh, resources, "ABCDEFGHIJKLM", &style, at, at);
    }
    assert!(game.fonts.stats().atlas_bytes > 8 << 20);
    assert!(game.draw(1.5) == picture_of(pos, "Kept", &TextStyle::default(), 1.5));
}

#[test]
fn the_glyphs_of_labels_that_are_gone_do_not_pile_up() {
    let mut game = Game::default();
    game.label(Vec2::ZERO, "Stays", &TextStyle::default());
    for size in 60..160 {
        let label = game.label(Vec2::ZERO, "ABCDEFGH", &TextStyle::sized(size as f32));
        reviews(&mut game, 1);
        game.stage.node_remove(label).unwrap();
    }
    let stats = game.fonts.stats();
    assert!(
        stats.glyphs_evicted > 100 && stats.atlas_bytes <= 12 << 20,
        "{stats:?}"
    );
    reviews(&mut game, 4);
    assert_eq!(reviews(&mut game, 1), 0);
}
