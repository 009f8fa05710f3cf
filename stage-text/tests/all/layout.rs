use stage_core::glam::{Vec2, vec2};
use stage_text::{Align, Fonts, TextStyle};

use crate::support::{Game, in_font, ink, ink_in, picture_of};
use crate::tiny_font::Outlines;

#[test]
fn three_lines_are_three_line_heights_and_the_box_holds_the_ink() {
    let style = TextStyle {
        line_height: Some(20.0),
        ..TextStyle::default()
    };
    for text in ["Top\n\nÅgypq", "Jiff\n\njf", "Yo\n\nTy", "אבג\n\nسلام"] {
        for scale in [1.0, 1.5, 2.0] {
            let mut game = Game::default();
            let label = game.label(vec2(20.0, 20.0), text, &style);
            let area = game.stage.world_bounds(label).unwrap();
            assert_eq!(area.size().y, 60.0);
            let image = game.picture(scale);
            let ink = ink(&image);
            let inside = ink.min.cmpge((area.min * scale).floor())
                & ink.max.cmple((area.max * scale).ceil());
            assert!(inside.all(), "{text:?} at {scale}: {ink:?} in {area:?}");
            assert!(ink.size().y > 48.0 * scale);
            assert!(ink_in(&image, (41.0 * scale) as u32..(59.0 * scale) as u32).is_empty());
        }
    }
}

#[test]
fn every_kind_of_line_end_counts_once() {
    let (mut fonts, style) = (Fonts::new(), TextStyle::default());
    let mut measure = |text| fonts.measure(text, &style).unwrap();
    for text in [
        "ab\r\nab",
        "ab\rab",
        "ab\u{2028}ab",
        "ab\u{2029}ab",
        "ab\u{85}ab",
        "ab\n",
        "\r\nab",
    ] {
        assert_eq!(measure(text), measure("ab\nab"), "{text:?}");
    }
    assert_eq!(measure("ab\nab").lines, 2);
    assert_eq!(measure("\n\r\r\n").lines, 4);
    assert_eq!((measure("").lines, measure("").size), (1, vec2(0.0, 19.0)));
    assert_eq!(measure("a\0\u{7}\u{1b}\u{1c}\u{7f}b"), measure("ab"));
}

#[test]
fn tabs_stop_every_four_spaces() {
    let (mut game, style) = (Game::default(), TextStyle::sized(100.0));
    assert_eq!(game.width("i\tx", &style), game.width("    x", &style));
}

#[test]
fn pairs_are_kerned() {
    let (mut game, style) = (Game::default(), TextStyle::sized(100.0));
    let apart = game.width("A", &style) + game.width("V", &style);
    assert!(game.width("AV", &style) < apart - 5.0);
}

#[test]
fn arabic_letters_join() {
    let pieces = |text| {
        let image = picture_of(vec2(10.0, 10.0), text, &TextStyle::sized(40.0), 1.0);
        let inked = |x| (0..image.size().y).any(|y| image.pixel(x, y).unwrap()[0] > 128);
        (1..image.size().x)
            .filter(|&x| inked(x) && !inked(x - 1))
            .count()
    };
    assert_eq!(pieces("سلم"), 1);
    assert_eq!(pieces("س\u{200c}ل\u{200c}م"), 3);
}

#[test]
fn right_to_left_runs_are_reversed_and_numbers_in_them_are_not() {
    let picture = |text| picture_of(vec2(10.0, 10.0), text, &TextStyle::sized(32.0), 1.0);
    let forced_left_to_right = picture("\u{202d}12 גבא");
    assert_eq!(picture("אבג 12"), forced_left_to_right);
    assert_ne!(picture("גבא 12"), forced_left_to_right);
}

#[test]
fn each_paragraph_aligns_by_its_own_direction() {
    let cases = [
        (Align::Start, [0.0, 1.0]),
        (Align::End, [1.0, 0.0]),
        (Align::Left, [0.0; 2]),
        (Align::Center, [0.5; 2]),
        (Align::Right, [1.0; 2]),
    ];
    for (align, shares) in cases {
        let style = TextStyle {
            align,
            wrap: Some(200.0),
            line_height: Some(30.0),
            ..TextStyle::default()
        };
        let image = picture_of(Vec2::ZERO, "Hello\nשלום", &style, 1.0);
        for (rows, share) in [0..30, 30..60].into_iter().zip(shares) {
            let ink = ink_in(&image, rows);
            assert!(
                (ink.min.x - (200.0 - ink.size().x) * share).abs() <= 2.0,
                "{align:?}: {ink:?}"
            );
        }
    }
}

#[test]
fn lines_wrap_between_words_and_within_one_that_is_too_long() {
    let mut game = Game::default();
    let font = game.tiny_font(Outlines::TrueType, " A", 5);
    let mut measure = |text, wrap| {
        let metrics = game
            .fonts
            .measure(
                text,
                &TextStyle {
                    wrap: Some(wrap),
                    ..in_font(font, 8.0)
                },
            )
            .unwrap();
        (metrics.size, metrics.widest_line)
    };
    assert_eq!(measure("AA AA AAA", 32.0), (vec2(32.0, 16.0), 25.0));
    assert_eq!(measure("AA AA AAA", 45.0), (vec2(45.0, 8.0), 45.0));
    assert_eq!(measure("AAAAAAAAA", 22.0), (vec2(22.0, 24.0), 20.0));
    assert_eq!(measure("AAA", 0.1).1, 5.0);
}

#[test]
fn a_run_against_its_paragraph_loses_no_letter() {
    let mut game = Game::default();
    for text in [
        "12 אבג",
        "\u{200e}אבג d",
        "a אב אבגדהוזחטיכלמנ",
        "א ab abcdeghijkmnop",
    ] {
        for wrap in [None, Some(50.0)] {
            let label = game.label(
                Vec2::ZERO,
                text,
                &TextStyle {
                    wrap,
                    ..TextStyle::default()
                },
            );
            game.prepare(1.0).unwrap();
            let letters = text.chars().filter(|c| c.is_alphanumeric()).count();
            assert_eq!(game.quads(label).len(), letters, "{text} in {wrap:?}");
        }
    }
}

#[test]
fn the_embedded_font_is_the_last_fallback_and_the_system_is_none() {
    let mut game = Game::default();
    let font = game.tiny_font(Outlines::TrueType, "A", 5);
    game.tiny_font(Outlines::TrueType, "B", 9);
    let (tiny, embedded) = (in_font(font, 80.0), TextStyle::sized(80.0));
    assert_eq!(game.width("B", &tiny), 90.0);
    assert_eq!(game.width("Ж", &tiny), game.width("Ж", &embedded));
    let picture = |text| picture_of(Vec2::ZERO, text, &embedded, 1.0);
    assert_eq!(picture("漢"), picture("\u{10fffd}"));
    assert!(!ink(&picture("漢")).is_empty());
}
