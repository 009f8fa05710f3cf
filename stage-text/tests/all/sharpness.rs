use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{LayerMotion, Mesh, NodeId, Place};
use stage_text::TextStyle;

use crate::support::{Game, cropped, in_font, picture_of, shape_at};
use crate::tiny_font::Outlines;

/// A glyph whose edges lie on pixels only if it is drawn `side` pixels to each of its own.
fn blocky(game: &mut Game, pos: Vec2, size: f32) -> NodeId {
    let font = game.tiny_font(Outlines::TrueType, "A", 4);
    game.label(pos, "A", &in_font(font, size))
}

#[test]
fn texels_meet_pixels_at_any_scale_and_position() {
    for scale in [1.0, 1.25, 1.5, 1.75, 2.0] {
        let expected = cropped(&picture_of(
            Vec2::ZERO,
            "Hamburg 10",
            &TextStyle::sized(16.0 * scale),
            1.0,
        ));
        for pos in [vec2(61.0, 31.0), vec2(62.0, 33.0), vec2(63.4, 30.7)] {
            for anchor in [Vec2::ZERO, Vec2::splat(0.5)] {
                let style = TextStyle {
                    anchor,
                    ..TextStyle::default()
                };
                assert!(
                    cropped(&picture_of(pos, "Hamburg 10", &style, scale)) == expected,
                    "{scale} {pos} {anchor}"
                );
            }
        }
    }
}

#[test]
fn a_scaled_parent_a_zoomed_camera_and_the_screen_multiply() {
    let mut game = Game::default();
    let parent = game.stage.root_add(Place {
        pos: vec2(110.3, 50.1),
        scale: Vec2::splat(2.0),
        ..Place::default()
    });
    let label = blocky(&mut game, vec2(0.3, 0.2), 8.0);
    game.stage.node_reparent(label, Some(parent)).unwrap();
    game.stage.camera_mut().set_zoom(2.0);
    assert_eq!(cropped(&game.picture(1.25)), shape_at(5));
}

#[test]
fn a_label_fixed_to_the_screen_ignores_the_zoom() {
    let mut game = Game::default();
    blocky(&mut game, vec2(11.0, 11.0), 16.0);
    game.stage.set_layer_motion(0, LayerMotion::Fixed);
    game.stage.camera_mut().set_zoom(2.7);
    assert_eq!(cropped(&game.picture(1.5)), shape_at(3));
}

#[test]
fn flipped_stretched_and_snapped_labels_are_sharp() {
    let mut game = Game::default();
    let label = blocky(&mut game, vec2(11.3, 11.4), 16.0);
    game.stage.set_pixel_snap(true);
    game.stage
        .node_mut(label)
        .unwrap()
        .set_flip_y(true)
        .set_scale(vec2(1.0, 2.0));
    let expected: Vec<_> = shape_at(3)
        .into_iter()
        .rev()
        .flat_map(|row| [row.clone(), row])
        .collect();
    assert_eq!(cropped(&game.picture(1.5)), expected);
}

#[test]
fn a_zoom_rasterises_a_few_times_and_ends_sharp() {
    let mut game = Game::default();
    blocky(&mut game, vec2(118.0, 56.0), 8.0);
    for frame in 0..=300 {
        game.stage.set_screen_size(vec2(240.0, 120.0));
        game.stage.camera_mut().set_zoom(1.0 + frame as f32 / 60.0);
        game.prepare(1.0).unwrap();
    }
    assert!(
        (3..=7).contains(&game.fonts.stats().glyphs_rasterized),
        "{:?}",
        game.fonts
    );
    let before = game.fonts.stats().meshes_built;
    game.stage.camera_mut().set_zoom(5.0);
    (0..8).for_each(|_| game.prepare(1.0).unwrap());
    assert_eq!(cropped(&game.picture(1.0)), shape_at(5));
    assert_eq!(game.fonts.stats().meshes_built, before + 1);
}

#[test]
fn a_pulse_and_a_spin_rebuild_nothing_once_under_way() {
    let mut game = Game::default();
    let label = game.label(vec2(50.0, 50.0), "Press start", &TextStyle::default());
    let mut run = |frames| {
        for frame in 0..frames {
            let scale = Vec2::splat(1.0 + (frame % 30) as f32 / 100.0);
            game.stage
                .node_mut(label)
                .unwrap()
                .set_scale(scale)
                .turn_by(0.01);
            game.prepare(1.0).unwrap();
        }
        game.fonts.stats()
    };
    assert_eq!(run(30), run(200));
}

#[test]
fn a_gliding_camera_rebuilds_nothing_and_leaves_text_sharp() {
    let mut game = Game::default();
    blocky(&mut game, vec2(100.0, 50.0), 16.0);
    game.picture(1.5);
    for tick in 1..40 {
        game.stage
            .camera_mut()
            .set_center(vec2(120.0, 60.0) + tick as f32 * 0.37);
        (0..3).for_each(|_| game.prepare(1.5).unwrap());
    }
    assert_eq!(game.fonts.stats().meshes_built, 1);
    (0..8).for_each(|_| game.prepare(1.5).unwrap());
    assert_eq!(cropped(&game.picture(1.5)), shape_at(3));
}

#[test]
fn one_move_or_a_new_window_scale_is_sharp_at_once() {
    let mut game = Game::default();
    let label = blocky(&mut game, vec2(10.0, 10.0), 16.0);
    game.picture(1.5);
    game.stage
        .node_mut(label)
        .unwrap()
        .set_pos(vec2(13.0, 17.0));
    assert_eq!(cropped(&game.picture(1.5)), shape_at(3));
    assert_eq!(cropped(&game.picture(2.5)), shape_at(5));
}

#[test]
fn zooming_immediate_text_shares_a_few_sizes() {
    let (mut game, style) = (Game::default(), TextStyle::default());
    for frame in 0..300 {
        game.fonts.begin_frame(Vec2::ONE);
        let view = Affine2::from_scale(Vec2::splat(1.003 + frame as f32 / 100.0));
        game.fonts
            .push_text(
                &mut Mesh::new(),
                &mut game.resources,
                "x",
                &style,
                Affine2::IDENTITY,
                view,
            )
            .unwrap();
    }
    // From just over 16 pixels to just under 64: 24, 32, 48 and 64.
    assert_eq!(game.fonts.stats().glyphs_rasterized, 4);
}

#[test]
fn a_pixel_font_grows_by_whole_pixels_from_one_raster() {
    let mut game = Game::default();
    let font = game.tiny_font(Outlines::Cff, "A", 5);
    let style = |size| TextStyle {
        smooth: false,
        ..in_font(font, size).centered()
    };
    let label = game.label(vec2(51.0, 31.5), "A", &style(8.0));
    for (size, scale, side) in [
        (8.0, 1.0, 1),
        (8.0, 1.5, 1),
        (8.0, 2.75, 2),
        (16.0, 1.5, 3),
        (16.0, 1.25, 2),
        (24.0, 2.0, 6),
    ] {
        game.fonts
            .set_style(&mut game.stage, label, &style(size))
            .unwrap();
        assert_eq!(
            cropped(&game.picture(scale)),
            shape_at(side),
            "{size} at {scale}"
        );
    }
    assert_eq!(game.fonts.stats().glyphs_rasterized, 1);
}

#[test]
fn unsmoothed_text_has_no_greys_in_any_font() {
    let greys = |smooth| {
        let style = TextStyle {
            smooth,
            ..TextStyle::default()
        };
        let levels = cropped(&picture_of(vec2(3.3, 4.6), "Sphinx 80", &style, 1.5)).concat();
        levels.into_iter().any(|level| level != 0 && level != 255)
    };
    assert!(greys(true) && !greys(false));
}
