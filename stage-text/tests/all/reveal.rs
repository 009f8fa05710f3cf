use stage_core::glam::{Vec2, uvec2};
use stage_core::{Color, NodeId};
use stage_text::TextStyle;

use crate::support::{Game, ink, parsed, wrapped};

fn reveal(game: &mut Game, label: NodeId, count: usize) {
    game.fonts
        .set_reveal(&mut game.stage, label, Some(count))
        .unwrap();
}

#[test]
fn a_reveal_only_adds_quads_and_costs_no_layout_and_no_glyph() {
    let mut game = Game::default();
    let mut text = parsed("An [size=24]old[/size] [url=x]key[/url] Zauber\u{ad}stab ");
    text.push_image(game.texture(uvec2(4, 4), Color::RED));
    let style = wrapped(70.0).centered();
    let plain = game.label(Vec2::splat(60.0), "An old key\nZauber\u{ad}stab", &style);
    let rich = game.rich_label(Vec2::splat(60.0), &text, &style.outlined(1.0, Color::RED));
    game.prepare(1.0).unwrap();
    let before = game.fonts.stats();
    for label in [plain, rich] {
        let (all, metrics, mut shown) = (game.quads(label), game.data(label).metrics(), 0);
        for count in 0..=game.data(label).reveal_len() {
            assert!(shown < all.len());
            reveal(&mut game, label, count);
            game.prepare(1.0).unwrap();
            let quads = game.quads(label);
            assert!(quads.iter().all(|quad| all.contains(quad)));
            let has_ink = game
                .data(label)
                .revealed_text()
                .ends_with(|it: char| !it.is_whitespace());
            assert_eq!(quads.len() > shown, has_ink, "{count}");
            assert_eq!(game.data(label).metrics(), metrics);
            shown = quads.len();
        }
        assert_eq!(game.quads(label), all);
    }
    let after = game.fonts.stats();
    assert_eq!(
        (after.layouts, after.glyphs_rasterized),
        (before.layouts, before.glyphs_rasterized)
    );
}

#[test]
fn graphemes_count_and_invisible_marks_do_not() {
    let mut game = Game::default();
    let text = "\u{2068}か\u{3099}👩\u{200d}🚀\u{2069}\u{ad}\r\nبَ\u{200f}";
    let label = game.label(Vec2::ZERO, text, &TextStyle::default());
    assert_eq!(
        (game.data(label).reveal(), game.data(label).reveal_len()),
        (None, 4)
    );
    for (count, end) in [
        (0, 0),
        (1, 9),
        (2, 20),
        (3, 27),
        (4, text.len()),
        (usize::MAX, text.len()),
    ] {
        reveal(&mut game, label, count);
        assert_eq!(game.data(label).revealed_text(), &text[..end]);
    }
}

#[test]
fn arabic_appears_from_the_right_in_the_shapes_of_the_whole_word() {
    let mut game = Game::default();
    let label = game.label(Vec2::ZERO, "مرحبا", &TextStyle::sized(40.0));
    let (whole, all) = (ink(&game.picture(1.0)), game.quads(label));
    let mut left = whole.max.x;
    for count in 1..=5 {
        reveal(&mut game, label, count);
        let (shown, quads) = (ink(&game.picture(1.0)), game.quads(label));
        assert!(shown.max.x == whole.max.x && shown.min.x < left);
        assert!(quads.len() == count && quads.iter().all(|quad| all.contains(quad)));
        left = shown.min.x;
    }
}

#[test]
fn the_largest_count_has_one_hash_whatever_the_width_of_a_pointer() {
    let mut game = Game::default();
    let label = game.label(Vec2::ZERO, "one", &TextStyle::default());
    let hashes = [u32::MAX as usize, usize::MAX].map(|count| {
        reveal(&mut game, label, count);
        game.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn the_count_stays_when_the_text_changes() {
    let mut game = Game::default();
    let label = game.label(Vec2::ZERO, "one", &TextStyle::default());
    reveal(&mut game, label, 2);
    game.fonts
        .set_rich_text(&mut game.stage, label, &parsed("[u]two[/u]"))
        .unwrap();
    assert_eq!(game.data(label).revealed_text(), "tw");
    game.fonts.set_text(&mut game.stage, label, "six").unwrap();
    game.prepare(1.0).unwrap();
    assert_eq!(game.quads(label).len(), 2);
}
