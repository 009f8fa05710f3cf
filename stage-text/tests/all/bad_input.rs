use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{Mesh, Rng};
use stage_text::{Fonts, TextError, TextStyle};

use crate::mutants::{damage_tables, refused_and_drawn};
use crate::support::{Game, in_font, ink, picture_of};
use crate::tiny_font::{Outlines, build};

const NUMBERS: [f32; 11] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    1e9,
    -3.0,
    0.0,
    1e-44,
    1e-30,
    0.01,
    16.0,
];

#[test]
fn a_size_that_is_not_positive_shows_nothing() {
    for size in [f32::NAN, 0.0, -12.0, f32::NEG_INFINITY] {
        let style = TextStyle::sized(size);
        assert_eq!(Fonts::new().measure("x", &style).unwrap().size, Vec2::ZERO);
        assert!(ink(&picture_of(vec2(50.0, 50.0), "x", &style, 1.0)).is_empty());
    }
}

#[test]
fn any_numbers_give_a_finite_box_and_spare_other_labels() {
    let (mut game, mut rng) = (Game::default(), Rng::new(1));
    game.label(vec2(5.0, 5.0), "Fine", &TextStyle::default());
    let before = game.picture(1.0);
    for _ in 0..600 {
        let mut any = || {
            if rng.chance(0.5) {
                3.0
            } else {
                *rng.choose(&NUMBERS).unwrap()
            }
        };
        let style = TextStyle {
            wrap: Some(any()),
            line_height: Some(any()),
            anchor: vec2(any(), 0.5),
            smooth: any() == 3.0,
            ..TextStyle::sized(any())
        };
        let label = game.label(vec2(any(), 0.0), "a\tb אב\nc", &style);
        let mut node = game.stage.node_mut(label).unwrap();
        assert!(
            node.size().is_finite()
                && node.size().min_element() >= 0.0
                && node.origin().is_finite(),
            "{style:?}"
        );
        for _ in 0..3 {
            node = game.stage.node_mut(label).unwrap();
            node.set_scale(vec2(any(), any()));
            game.prepare(any()).unwrap();
        }
        let at = Affine2::from_scale(vec2(any(), any()));
        game.fonts
            .push_text(&mut Mesh::new(), &mut game.resources, "x", &style, at, at)
            .unwrap();
        game.stage.node_remove(label).unwrap();
    }
    game.prepare(2.0).unwrap();
    assert_eq!(game.picture(1.0), before);
}

#[test]
fn any_characters_are_laid_out() {
    let pool: Vec<_> = ('\0'..='\u{a0}')
        .chain('\u{2000}'..='\u{206f}')
        .chain(
            "   אבسلا\u{64e}\u{301}\u{feff}\u{fe0f}\u{ad}漢😀कि\u{94d}\u{10ffff}"
                .chars()
                .cycle()
                .take(200),
        )
        .collect();
    let (mut game, mut rng) = (Game::default(), Rng::new(2));
    let label = game.label(Vec2::ZERO, "", &TextStyle::default());
    for _ in 0..1500 {
        let text: String = (0..rng.below(24))
            .map(|_| *rng.choose(&pool).unwrap())
            .collect();
        let style = TextStyle {
            wrap: Some(rng.range(-40.0..80.0)),
            ..TextStyle::default()
        };
        assert_eq!(game.fonts.set_style(&mut game.stage, label, &style), Ok(()));
        assert_eq!(
            game.fonts.set_text(&mut game.stage, label, &text),
            Ok(()),
            "{text:?}"
        );
        assert!(game.stage.node(label).unwrap().size().y >= 19.0, "{text:?}");
        game.prepare(1.0).unwrap();
    }
}

#[test]
fn the_longest_texts_work_and_a_longer_one_changes_nothing() {
    let mut game = Game::default();
    let font = game.tiny_font(Outlines::TrueType, "A", 5);
    let label = game.label(
        Vec2::ZERO,
        "",
        &TextStyle {
            wrap: Some(300.0),
            ..in_font(font, 16.0)
        },
    );
    for unit in [
        "x",
        "漢",
        "\u{301}",
        "\n",
        " ",
        "a א",
        "\u{202b}(",
        "x\u{ad}",
        "word ",
    ] {
        let text = unit.repeat(Fonts::MAX_TEXT_BYTES / unit.len());
        game.fonts.set_text(&mut game.stage, label, text).unwrap();
        game.prepare(1.0).unwrap();
    }
    assert_eq!(game.quads(label).len(), Fonts::MAX_TEXT_BYTES / 5 * 4);
    let size = game.stage.node(label).unwrap().size();
    let longer = "x".repeat(Fonts::MAX_TEXT_BYTES + 1);
    assert_eq!(
        game.fonts.set_text(&mut game.stage, label, longer),
        Err(TextError::TooLong)
    );
    assert_eq!(game.stage.node(label).unwrap().size(), size);
}

#[test]
fn a_mutated_font_is_refused_or_drawn() {
    let originals = [
        build(Outlines::TrueType, "AV", 5),
        build(Outlines::Cff, "AV", 5),
        dejavu::sans::regular().to_vec(),
    ];
    let text = "AV\tfi e\u{301}é سلام";
    let (refused, drawn) = refused_and_drawn(&originals, 1500, text, 60.0, damage_tables);
    assert!(
        refused > 100 && drawn > 800,
        "{refused} refused, {drawn} drawn"
    );
}
