use stage_core::Rng;
use stage_core::glam::Vec2;
use stage_text::{Align, Fonts, TextDirection, TextGeometry, TextStyle};

use crate::support::{Game, in_font, ink, picture_of, wrapped};
use crate::tiny_font::Outlines;

fn geometry(text: &str, style: &TextStyle) -> TextGeometry {
    Fonts::new().geometry_of(text, style).unwrap()
}

fn lines(text: &str, style: &TextStyle) -> Vec<String> {
    let geometry = geometry(text, style);
    let lines = geometry.lines().iter();
    lines.map(|line| text[line.range.clone()].into()).collect()
}

/// The graphemes that take room, from left to right.
fn as_seen(text: &str, style: &TextStyle) -> String {
    let mut glyphs = geometry(text, style).glyphs().to_vec();
    glyphs.retain(|glyph| !glyph.rect.is_empty());
    glyphs.sort_by(|a, b| a.rect.min.x.total_cmp(&b.rect.min.x));
    glyphs.iter().map(|it| &text[it.range.clone()]).collect()
}

fn directed(direction: TextDirection, style: TextStyle) -> TextStyle {
    TextStyle { direction, ..style }
}

#[test]
fn boxes_name_the_bytes_of_the_text_as_it_was_given() {
    let text = "a\u{7}b\u{ad}c\te\u{301}\r\n\r\nz";
    let geometry = geometry(text, &TextStyle::default());
    let boxes: Vec<_> = (geometry.glyphs().iter())
        .map(|it| (&text[it.range.clone()], it.line, it.rect.is_empty()))
        .collect();
    let expected = [
        ("a", 0, false),
        ("\u{7}", 0, true),
        ("b", 0, false),
        ("\u{ad}", 0, true),
        ("c", 0, false),
        ("\t", 0, false),
        ("e\u{301}", 0, false),
        ("z", 2, false),
    ];
    assert_eq!(boxes, expected);
    for pair in geometry.glyphs()[..7].windows(2) {
        assert!((pair[0].rect.max.x - pair[1].rect.min.x).abs() < 1e-3);
    }
    let ranges: Vec<_> = geometry.lines().iter().map(|it| it.range.clone()).collect();
    assert_eq!(ranges, [0..10, 12..12, 14..15]);
}

#[test]
fn a_box_holds_the_ink_of_its_letter() {
    let style = TextStyle::sized(30.0);
    let text = "  \n   H ";
    let ink = ink(&picture_of(Vec2::ZERO, text, &style, 1.0));
    let geometry = geometry(text, &style);
    let glyph = geometry.glyph_at(ink.center()).unwrap();
    assert_eq!(&text[glyph.range.clone()], "H");
    assert_eq!(glyph.rect.union(ink), glyph.rect);
    assert_eq!(geometry.lines()[1].baseline, ink.max.y);
}

#[test]
fn the_letters_of_a_ligature_share_its_box() {
    for (text, leftward) in [("fi", false), ("لا", true)] {
        let mut game = Game::default();
        let label = game.label(Vec2::ZERO, text, &TextStyle::default());
        game.prepare(1.0).unwrap();
        assert_eq!(game.quads(label).len(), 1);
        let geometry = game.fonts.geometry(&game.stage, label).unwrap();
        let [first, second] = [0, 1].map(|index| geometry.glyphs()[index].rect);
        assert!((first.size().x - second.size().x).abs() < 1e-3);
        assert_eq!(second.min.x < first.min.x, leftward);
    }
}

#[test]
fn a_wrap_keeps_its_space_and_its_hyphen_on_the_upper_line() {
    assert_eq!(
        lines("one two six", &wrapped(40.0)),
        ["one ", "two ", "six"]
    );
    let text = "Zauber\u{ad}stab";
    assert_eq!(lines(text, &wrapped(70.0)), ["Zauber\u{ad}", "stab"]);
    let written = geometry("Zauber-\nstab", &wrapped(70.0));
    let rects = |it: &TextGeometry| it.glyphs().iter().map(|it| it.rect).collect::<Vec<_>>();
    assert_eq!(rects(&geometry(text, &wrapped(70.0))), rects(&written));

    // After a word that runs the other way, the space is still at the line's end.
    let mixed = geometry("a אב longword", &wrapped(80.0));
    assert_eq!(mixed.glyphs()[4].rect.max.x, mixed.lines()[0].rect.max.x);
}

#[test]
fn the_caret_of_an_empty_line_follows_alignment_and_direction() {
    for (align, direction, x) in [
        (Align::Start, TextDirection::Auto, 0.0),
        (Align::Center, TextDirection::Auto, 50.0),
        (Align::Start, TextDirection::RightToLeft, 100.0),
        (Align::Left, TextDirection::RightToLeft, 0.0),
    ] {
        let style = directed(
            direction,
            TextStyle {
                align,
                ..wrapped(100.0)
            },
        );
        let line = geometry("", &style).lines()[0].clone();
        assert_eq!((line.rect.min.x, line.rect.max.x), (x, x));
        assert_eq!(line.rect.size().y, 19.0);
        assert_eq!(line.right_to_left, direction == TextDirection::RightToLeft);
    }
}

#[test]
fn a_forced_direction_orders_the_words_and_adds_no_line() {
    let plain = TextStyle::default;
    assert_eq!(as_seen("ab אב!", &plain()), "ab בא!");
    let leftward = directed(TextDirection::RightToLeft, plain());
    assert_eq!(as_seen("ab אב!", &leftward), "!בא ab");
    let rightward = directed(TextDirection::LeftToRight, plain());
    assert_eq!(as_seen("אב ab!", &rightward), "בא ab!");

    let narrow = directed(TextDirection::RightToLeft, wrapped(35.0));
    assert_eq!(lines("mmmm", &narrow), ["mm", "mm"]);
}

#[test]
fn a_selection_across_directions_is_several_rectangles() {
    let geometry = geometry("ab אבג cd", &TextStyle::default());
    assert_eq!(geometry.rects(0..5).len(), 2);
    assert_eq!(geometry.rects(0..12), [geometry.lines()[0].rect]);
    assert_eq!(geometry.rects(4..4), []);
}

#[test]
fn isolates_take_no_room_and_keep_a_name_to_itself() {
    let style = TextStyle::default();
    let picture = |text| picture_of(Vec2::ZERO, text, &style, 1.0);
    assert_eq!(picture("Hi \u{2068}Bob\u{2069}!"), picture("Hi Bob!"));
    assert_eq!(as_seen("אב: 5 x", &style), "x 5 :בא");
    assert_eq!(as_seen("\u{2068}אב\u{2069}: 5 x", &style), "בא: 5 x");

    // This font has no glyph for them, nor for a space.
    let mut game = Game::default();
    let tiny = in_font(game.tiny_font(Outlines::TrueType, "ab", 6), 16.0);
    let isolated = game.width("\u{2066}a\u{2069}\u{2067}b\u{2069}", &tiny);
    assert_eq!(isolated, game.width("ab", &tiny));
}

#[test]
fn an_isolated_name_wraps_as_it_would_without_isolates() {
    let text = "Well met, \u{2068}Ann\u{2069}'s friend \u{2068}Bo\u{2069}, again!";
    let bare = |text: &str| text.replace(['\u{2068}', '\u{2069}'], "");
    let mut fonts = Fonts::new();
    let mut lines = |text: &str, style: &TextStyle| -> Vec<_> {
        let geometry = fonts.geometry_of(text, style).unwrap();
        (geometry
            .lines()
            .iter()
            .map(|it| bare(&text[it.range.clone()])))
        .collect()
    };
    for width in 55..260 {
        let style = wrapped(width as f32);
        assert_eq!(lines(text, &style), lines(&bare(text), &style), "{width}");
    }
}

#[test]
fn any_text_is_tiled_by_its_boxes_and_its_lines() {
    let long = "m".repeat(300);
    let pool = "a|fi| | |\t|\n|\r\n|\u{ad}|\u{1}|\u{301}|אב|سلا|1|,|漢|👩\u{200d}🚀|\u{2068}|\u{2069}|\u{202e}";
    let pool: Vec<_> = pool.split('|').collect();
    let (mut fonts, mut rng) = (Fonts::new(), Rng::new(5));
    for round in 0..1500 {
        let mut parts: Vec<_> = (0..rng.below(16))
            .map(|_| *rng.choose(&pool).unwrap())
            .collect();
        parts.extend((round % 100 == 0).then_some(&*long));
        rng.shuffle(&mut parts);
        let text = parts.concat();
        let directions = [
            TextDirection::Auto,
            TextDirection::LeftToRight,
            TextDirection::RightToLeft,
        ];
        let style = directed(directions[rng.below(3)], wrapped(rng.range(-20.0..120.0)));
        let geometry = fonts.geometry_of(&text, &style).unwrap();
        let metrics = fonts.measure(&text, &style).unwrap();
        assert_eq!(geometry.lines().len(), metrics.lines, "{text:?}");
        let mut joined = String::new();
        for (index, line) in geometry.lines().iter().enumerate() {
            let mut byte = line.range.start;
            for glyph in &geometry.glyphs()[line.glyphs.clone()] {
                assert_eq!((glyph.range.start, glyph.line), (byte, index), "{text:?}");
                let (min, max) = (glyph.rect.min, glyph.rect.max);
                assert!(
                    min.x <= max.x && min.cmpge(line.rect.min - 0.01).all(),
                    "{text:?}"
                );
                assert!(max.cmple(line.rect.max + 0.01).all(), "{text:?}");
                let is_letter = text[glyph.range.clone()].starts_with(char::is_alphanumeric);
                assert!(!is_letter || min.x < max.x, "{text:?} {glyph:?} {style:?}");
                byte = glyph.range.end;
            }
            assert_eq!(byte, line.range.end, "{text:?}");
            joined += &text[line.range.clone()];
        }
        assert_eq!(joined, text.replace(['\r', '\n'], ""));
    }
}
