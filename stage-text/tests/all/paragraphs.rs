//! Texts of many paragraphs, of which an edit changes few.

use stage_core::Rng;
use stage_core::glam::{Vec2, vec2};
use stage_text::{Align, Font, Label, TextStyle};

use crate::support::{Game, in_font, picture_of};
use crate::tiny_font::{Outlines, build};

fn log(lines: std::ops::Range<u32>) -> String {
    lines.map(|line| format!("Line {line}\n")).collect()
}

#[test]
fn a_log_of_any_length_shapes_only_the_line_that_is_added() {
    for length in [3, 3_000] {
        let mut game = Game::default();
        let label = game.label(Vec2::ZERO, &log(0..length), &TextStyle::default());
        let before = game.fonts.stats().paragraphs_shaped;
        for first in 1..=20 {
            let text = log(first..first + length);
            game.fonts.set_text(&mut game.stage, label, text).unwrap();
        }
        assert_eq!(game.fonts.stats().paragraphs_shaped - before, 20);
    }
}

#[test]
fn text_with_no_label_shares_its_paragraphs_too() {
    let mut game = Game::default();
    for first in 0..50 {
        game.width(&log(first..first + 100), &TextStyle::default());
    }
    // The final newline starts an empty one.
    assert_eq!(game.fonts.stats().paragraphs_shaped, 100 + 1 + 49);
}

#[test]
fn a_text_made_of_known_paragraphs_looks_like_a_new_one() {
    const LINES: [&str; 6] = [
        "",
        "Jf",
        "a b c d e f g",
        "Zauber\u{ad}stab",
        "Zauberstab",
        "אב ג",
    ];
    let (mut game, mut rng, pos) = (Game::default(), Rng::new(5), vec2(9.0, 3.0));
    let label = game.label(pos, "", &TextStyle::default());
    for _ in 0..40 {
        let text = [(); 4].map(|()| *rng.choose(&LINES).unwrap()).join("\n");
        let style = TextStyle {
            wrap: rng.chance(0.5).then_some(60.0),
            align: *rng.choose(&[Align::Start, Align::Center]).unwrap(),
            smooth: rng.chance(0.7),
            ..TextStyle::sized(*rng.choose(&[12.0, 16.0]).unwrap())
        };
        let Game { stage, fonts, .. } = &mut game;
        fonts.set_text(stage, label, &text).unwrap();
        fonts.set_style(stage, label, &style).unwrap();
        assert!(
            game.picture(1.0) == picture_of(pos, &text, &style, 1.0),
            "{text:?} in {style:?}"
        );
    }
}

#[test]
fn a_replaced_font_shapes_every_paragraph_again() {
    let mut game = Game::default();
    let font = game.tiny_font(Outlines::TrueType, "A", 4);
    let label = game.label(Vec2::ZERO, "AA\nA", &in_font(font, 8.0));
    let wider = Font::from_bytes(build(Outlines::TrueType, "A", 8)).unwrap();
    game.fonts.font_replace(font, wider).unwrap();
    game.fonts.refresh_labels(&mut game.stage).unwrap();
    let metrics = game.stage.data::<Label>(label).unwrap().metrics();
    assert_eq!(metrics.widest_line, 16.0);
}
