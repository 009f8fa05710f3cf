use stage_core::Rng;
use stage_core::glam::vec2;
use stage_text::{Align, Fonts, TextStyle};

use crate::support::{Game, in_font, picture_of, wrapped};
use crate::tiny_font::Outlines;

/// Writes `|` for a soft hyphen.
fn soft(text: &str) -> String {
    text.replace('|', "\u{ad}")
}

#[track_caller]
fn assert_shown_as(text: &str, style: &TextStyle, expected: &str) {
    let shown = |text: &str| {
        let metrics = Fonts::new().measure(text, style).unwrap();
        (metrics, picture_of(vec2(10.0, 5.0), text, style, 1.0))
    };
    let (shown, expected) = (shown(&soft(text)), shown(expected));
    assert_eq!(shown.0, expected.0, "{text}");
    assert!(shown.1 == expected.1, "{text} in {style:?}");
}

#[test]
fn a_line_broken_at_a_soft_hyphen_shows_a_hyphen() {
    for align in [Align::Start, Align::Center, Align::End] {
        let style = |wrap| TextStyle {
            align,
            ..wrapped(wrap)
        };
        assert_shown_as("Zauber|stab", &style(70.0), "Zauber-\nstab");
        assert_shown_as(
            "Der Zau|ber|stab|hal|ter da",
            &style(75.0),
            "Der Zau-\nberstab-\nhalter da",
        );
        // The break parts a ligature.
        assert_shown_as("Auf||lage", &style(40.0), "Auf-\nlage");
        assert_shown_as("אבגד|הוזח", &style(50.0), "אבגד-\nהוזח");
    }
}

#[test]
fn the_hyphen_ends_a_word_that_runs_against_its_paragraph() {
    assert_shown_as(
        "a אבגד|הוזח b",
        &wrapped(65.0),
        "a אבגד-\u{200f}\n\u{200e}הוזח b",
    );
    assert_shown_as(
        "א abcd|efgh ב",
        &wrapped(70.0),
        "א abcd-\u{200e}\n\u{200f}efgh ב",
    );
}

#[test]
fn a_soft_hyphen_changes_nothing_where_no_line_breaks_at_it() {
    for style in [TextStyle::default(), wrapped(200.0), wrapped(75.0)] {
        for text in ["A|V|A|T|A|R", "Auf|lage", "س|ل|م", "|ab| |cd|", "|"] {
            assert_shown_as(text, &style, &text.replace('|', ""));
        }
    }
    assert_shown_as("A|V|A Zauber|stab", &wrapped(100.0), "AVA Zauber-\nstab");
}

#[test]
fn the_hyphen_must_fit_too_in_a_pixel_font() {
    let mut game = Game::default();
    let font = game.tiny_font(Outlines::TrueType, " -A", 5);
    let mut measure = |text, wrap| {
        let style = TextStyle {
            wrap: Some(wrap),
            smooth: false,
            ..in_font(font, 8.0)
        };
        let label = game.label(vec2(0.0, 0.0), &soft(text), &style);
        game.prepare(1.0).unwrap();
        let metrics = game.fonts.measure(soft(text), &style).unwrap();
        (metrics.lines, metrics.widest_line, game.quads(label).len())
    };
    assert_eq!(measure("AA|AA|AA", 30.0), (1, 30.0, 6));
    assert_eq!(measure("AA|AA|AA", 25.0), (2, 25.0, 7));
    assert_eq!(measure("AA|AA|AA", 24.0), (2, 20.0, 7));
    assert_eq!(measure("A AAA|AA", 25.0), (2, 25.0, 6));
    assert_eq!(measure("AAAAAA|AAA", 20.0), (3, 20.0, 10));
    assert_eq!(measure("A|A", 5.0), (2, 5.0, 2));
}

#[test]
fn hyphenated_text_loses_no_letter_and_keeps_to_its_width() {
    let (mut game, mut rng) = (Game::default(), Rng::new(6));
    let font = game.tiny_font(Outlines::TrueType, " -Aא", 5);
    let label = game.label(vec2(0.0, 0.0), "", &TextStyle::default());
    for _ in 0..500 {
        let text: String = (0..rng.below(40))
            .map(|_| *rng.choose(&['A', 'A', 'A', 'A', 'א', '|', '|']).unwrap())
            .collect();
        let style = TextStyle {
            wrap: Some(rng.range(5.0..60.0)),
            ..in_font(font, 8.0)
        };
        game.fonts
            .set_style(&mut game.stage, label, &style)
            .unwrap();
        game.fonts
            .set_text(&mut game.stage, label, soft(&text))
            .unwrap();
        game.prepare(1.0).unwrap();
        let metrics = game.fonts.measure(soft(&text), &style).unwrap();
        let letters = text.chars().filter(|&c| c != '|').count();
        let glyphs = game.quads(label).len();
        assert!(
            (letters..letters + metrics.lines).contains(&glyphs),
            "{text} {style:?} {glyphs} {letters}"
        );
        assert!(Some(metrics.widest_line) <= style.wrap, "{text} {style:?}");
    }
}
