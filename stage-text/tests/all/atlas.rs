use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{Mesh, Resources, Stage};
use stage_text::{TextError, TextStyle};

use crate::support::{Game, ink, picture_of};

const PAGE_BYTES: usize = 4 << 20;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Draws enough other text, over several frames, to evict all that one page held.
fn churn(game: &mut Game) {
    for size in 100..112 {
        game.fonts.begin_frame(Vec2::ONE);
        let (style, at) = (TextStyle::sized(size as f32), Affine2::IDENTITY);
        game.fonts
            .push_text(
                &mut Mesh::new(),
                &mut game.resources,
                LETTERS,
                &style,
                at,
                at,
            )
            .unwrap();
    }
    assert!(game.fonts.stats().glyphs_evicted > 0);
}

#[test]
fn a_changing_string_at_every_size_misses_no_glyph_in_bounded_memory() {
    let mut game = Game::default();
    let label = game.label(Vec2::ZERO, "", &TextStyle::default());
    for size in 8..=400 {
        let (text, style) = (format!("W{}", size * 7), TextStyle::sized(size as f32));
        game.fonts
            .set_style(&mut game.stage, label, &style)
            .unwrap();
        game.fonts.set_text(&mut game.stage, label, &text).unwrap();
        game.prepare(1.0).unwrap();
        assert_eq!(game.quads(label).len(), text.len(), "at {size}");
        if size % 28 == 8 {
            assert!(
                game.picture(1.0) == picture_of(Vec2::ZERO, &text, &style, 1.0),
                "at {size}"
            );
        }
    }
    let stats = game.fonts.stats();
    assert!(
        stats.glyphs_evicted > 1000 && stats.atlas_bytes <= 3 * PAGE_BYTES,
        "{stats:?}"
    );
    assert_eq!(
        game.resources.texture_count() * PAGE_BYTES,
        stats.atlas_bytes
    );
}

#[test]
fn a_tree_that_was_not_drawn_gets_its_glyphs_back() {
    let mut game = Game::with_atlas_pages(1);
    game.label(vec2(5.0, 5.0), "Paused", &TextStyle::sized(40.0));
    let before = game.picture(1.0);
    churn(&mut game);
    assert_ne!(game.draw(1.0), before);
    assert_eq!(game.picture(1.0), before);
}

#[test]
fn hidden_and_distant_labels_take_no_room_until_they_are_seen() {
    let mut game = Game::with_atlas_pages(1);
    let (pos, style) = (vec2(5.0, 5.0), TextStyle::sized(40.0));
    let (hidden, distant) = (
        game.label(pos, "Hidden", &style),
        game.label(pos + 5000.0, "Far", &style),
    );
    game.stage.node_mut(hidden).unwrap().set_visible(false);
    game.picture(1.0);
    assert_eq!(game.fonts.stats().glyphs_rasterized, 0);
    for _ in 0..2 {
        game.stage.node_mut(distant).unwrap().set_pos(pos);
        assert_eq!(game.picture(1.0), picture_of(pos, "Far", &style, 1.0));
        game.stage.node_mut(distant).unwrap().set_pos(pos + 5000.0);
        game.stage.node_mut(hidden).unwrap().set_visible(true);
        assert_eq!(game.picture(1.0), picture_of(pos, "Hidden", &style, 1.0));
        game.stage.node_mut(hidden).unwrap().set_visible(false);
        churn(&mut game);
    }
}

#[test]
fn a_later_tree_of_the_same_frame_evicts_nothing_of_an_earlier_one() {
    let (mut game, mut other) = (Game::with_atlas_pages(1), Stage::new());
    game.label(vec2(5.0, 5.0), "Level 1", &TextStyle::sized(40.0));
    let before = game.picture(1.0);
    let busy = game
        .fonts
        .label_add(&mut other, None, Vec2::ZERO, LETTERS, &TextStyle::default())
        .unwrap();
    for size in 100..120 {
        game.fonts
            .set_style(&mut other, busy, &TextStyle::sized(size as f32))
            .unwrap();
        game.prepare(1.0).unwrap();
        game.fonts.prepare(&mut other, &mut game.resources).unwrap();
        assert_eq!(game.draw(1.0), before);
    }
    assert!(game.fonts.stats().glyphs_evicted > 0);
}

#[test]
fn giant_text_is_scaled_up_and_leaves_room_for_small_text() {
    let mut game = Game::with_atlas_pages(2);
    let giant = game.label(Vec2::ZERO, LETTERS, &TextStyle::sized(5000.0));
    let small = game.label(Vec2::ZERO, LETTERS, &TextStyle::default());
    game.prepare(2.0).unwrap();
    assert_eq!((game.quads(giant).len(), game.quads(small).len()), (26, 26));
    // Capitals of this font are 0.73 em high.
    for quad in &game.quads(giant)[..9] {
        assert!(
            (3600.0..4100.0).contains(&quad.transform().matrix2.y_axis.y),
            "{quad:?}"
        );
    }
}

#[test]
fn too_much_for_one_frame_is_an_error_that_ends_with_its_cause() {
    let mut game = Game::with_atlas_pages(1);
    let kept = game.label(vec2(5.0, 5.0), "Kept", &TextStyle::default());
    let before = game.picture(1.0);
    let many: String = ('\u{100}'..'\u{500}').collect();
    let flood: Vec<_> = (18..30)
        .map(|size| game.label(Vec2::ZERO, &many, &TextStyle::sized(size as f32)))
        .collect();
    for _ in 0..2 {
        assert!(matches!(
            game.prepare(1.0),
            Err(TextError::AtlasFull { pages: 1, .. })
        ));
        assert_eq!(
            (game.quads(kept).len(), game.fonts.stats().atlas_bytes),
            (4, PAGE_BYTES)
        );
    }
    flood
        .into_iter()
        .for_each(|label| game.stage.node_remove(label).unwrap());
    assert_eq!(game.picture(1.0), before);
}

#[test]
fn one_page_serves_smoothed_and_unsmoothed_text_in_turn() {
    let mut game = Game::with_atlas_pages(1);
    let label = game.label(Vec2::ZERO, "Turn", &TextStyle::default());
    for smooth in [true, false, true] {
        let style = TextStyle {
            smooth,
            ..TextStyle::default()
        };
        game.fonts
            .set_style(&mut game.stage, label, &style)
            .unwrap();
        assert_eq!(
            game.picture(2.0),
            picture_of(Vec2::ZERO, "Turn", &style, 2.0)
        );
    }
}

#[test]
fn text_survives_the_loss_of_its_textures() {
    let mut game = Game::default();
    game.label(Vec2::ZERO, "Again", &TextStyle::default());
    let before = game.picture(1.0);
    game.resources = Resources::new();
    assert!(!ink(&before).is_empty());
    assert_eq!(game.picture(1.0), before);
}
