//! More text than the atlas holds at the display's resolution.

use stage_core::glam::{Vec2, vec2};
use stage_core::{Ease, Rect, Rng, Tween};
use stage_text::{Label, TextError, TextStyle};

use crate::support::{Game, SCREEN, cropped, ink, picture_of};

/// Prepares a frame, and checks that each digit has a quad of a digit's height.
fn assert_all_shown(game: &mut Game, scale: f32) {
    assert_eq!(game.prepare(scale), Ok(()));
    for (node, label) in game.stage.data_iter::<Label>() {
        let quads = game.quads(node);
        assert_eq!(quads.len(), label.text().len());
        for quad in quads {
            let height = quad.transform().matrix2.y_axis.y;
            assert!((11.0..14.5).contains(&height), "{height}");
        }
    }
}

#[test]
fn damage_numbers_share_their_glyphs_on_any_display() {
    for scale in [2.0, 3.0, 6.0, 12.0] {
        let (mut game, mut rng) = (Game::default(), Rng::new(1));
        for _ in 0..90 {
            game.stage.begin_tick();
            for _ in 0..8 {
                let damage = rng.below(10_000);
                let label = game.label(Vec2::ZERO, &damage.to_string(), &TextStyle::default());
                let pop = Tween::scale(Vec2::splat(1.0 + damage as f32 / 4_000.0), 0.2);
                game.stage.tween(label, pop.ease(Ease::OutBack)).unwrap();
                game.stage
                    .tween(label, Tween::alpha(0.0, 1.0).then_remove())
                    .unwrap();
            }
            game.stage.advance(1.0 / 60.0);
            assert_all_shown(&mut game, scale);
        }
    }
}

#[test]
fn labels_that_tween_their_scale_share_a_few_sizes_and_end_sharp() {
    let mut game = Game::default();
    let labels: Vec<_> = (0..50)
        .map(|_| game.label(vec2(9.0, 9.0), "7", &TextStyle::default()))
        .collect();
    for (n, &label) in labels.iter().enumerate() {
        let grow = Tween::scale(Vec2::splat(1.3 + n as f32 * 0.031), 0.21);
        game.stage.tween(label, grow).unwrap();
    }
    for _ in 0..12 {
        game.stage.advance(1.0 / 60.0);
        game.prepare(2.0).unwrap();
    }
    assert!(
        game.fonts.stats().glyphs_rasterized <= 4,
        "{:?}",
        game.fonts
    );

    labels[1..]
        .iter()
        .for_each(|&label| game.stage.node_remove(label).unwrap());
    game.stage.advance(1.0);
    (0..9).for_each(|_| game.prepare(2.0).unwrap());
    let still = picture_of(Vec2::ZERO, "7", &TextStyle::sized(16.0 * 1.3), 2.0);
    assert!(cropped(&game.picture(2.0)) == cropped(&still));
}

#[test]
fn labels_of_a_thousand_sizes_fit_in_their_first_frame_and_spare_small_text() {
    let mut game = Game::default();
    for n in 0..1_000 {
        let label = game.label(Vec2::ZERO, "0123456789", &TextStyle::default());
        game.stage
            .node_mut(label)
            .unwrap()
            .set_scale(Vec2::splat(1.0 + n as f32 / 200.0));
    }
    assert_all_shown(&mut game, 4.0);
    let before = game.fonts.stats();
    assert_all_shown(&mut game, 4.0);
    assert_eq!(game.fonts.stats(), before);

    let (pos, small) = (vec2(9.0, 9.0), TextStyle::sized(5.0));
    let hud = game.label(pos, "12", &small);
    game.prepare(4.0).unwrap();
    let quad = game.quads(hud)[0];
    assert_eq!(
        quad.transform().matrix2.y_axis.y * 4.0,
        quad.source.size().y as f32
    );
}

#[test]
fn too_many_large_glyphs_are_all_drawn_coarser_until_they_are_gone() {
    let mut game = Game::with_atlas_pages(1);
    let pos = vec2(5.0, 5.0);
    game.label(pos, "Kept", &TextStyle::default());
    let sharp = game.picture(6.0);
    let many: String = ('\u{100}'..'\u{250}').chain('\u{400}'..'\u{480}').collect();
    let flood = game.label(vec2(0.0, 60.0), &many, &TextStyle::default());
    assert!(matches!(
        game.prepare(6.0),
        Err(TextError::AtlasFull { .. })
    ));
    assert!(game.fonts.stats().glyphs_crowded_out > 0);

    (0..2).for_each(|_| _ = game.prepare(6.0));
    let settled = game.fonts.stats().glyphs_rasterized;
    (0..130).for_each(|_| game.prepare(6.0).unwrap());
    assert_eq!(game.fonts.stats().glyphs_rasterized, settled);
    assert_eq!(game.quads(flood).len(), many.chars().count());

    game.stage.node_remove(flood).unwrap();
    let coarse = game.picture(6.0);
    let near = |a: Rect, b: Rect| a.min.abs_diff_eq(b.min, 3.0) && a.max.abs_diff_eq(b.max, 3.0);
    assert!(coarse != sharp && near(ink(&coarse), ink(&sharp)));
    (0..3).for_each(|_| game.prepare(6.0).unwrap());
    assert!(game.picture(6.0) == sharp);
}

#[test]
fn a_glyph_with_no_room_at_any_size_is_drawn_from_one_that_is_there() {
    let mut game = Game::with_atlas_pages(1);
    game.stage.set_screen_size(SCREEN.as_vec2());
    let many: String = ('\u{100}'..'\u{250}').collect();
    let labels: Vec<_> = (0..40)
        .map(|n| game.label(Vec2::ZERO, &many, &TextStyle::sized(14.0 + n as f32 / 4.0)))
        .collect();
    assert!(matches!(
        game.prepare(1.0),
        Err(TextError::AtlasFull { .. })
    ));
    for label in labels {
        assert_eq!(game.quads(label).len(), many.chars().count());
    }
}
