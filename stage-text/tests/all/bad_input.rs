use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{Mesh, Rng};
use stage_text::{Font, Fonts, TextError, TextStyle};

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

/// Overwrites some bytes of one table, or of the directory, favouring the headers at their start.
pub(crate) fn mutate(font: &mut [u8], rng: &mut Rng) {
    let long = |at: usize| u32::from_be_bytes(font[at..at + 4].try_into().unwrap()) as usize;
    let tables = usize::from(font[5]);
    let (start, length) = match rng.below(tables + 1) {
        0 => (0, 12 + 16 * tables),
        table => (long(4 + 16 * table), long(8 + 16 * table)),
    };
    for _ in 0..1 + rng.below(12) {
        let reach = *rng.choose(&[64, 2048, length]).unwrap();
        let any = rng.next_u64() as u8;
        font[start + rng.below(reach.min(length))] =
            *rng.choose(&[0, 0x7f, 0x80, 0xff, any, any]).unwrap();
    }
}

#[test]
fn a_mutated_font_is_refused_or_drawn() {
    let originals = [
        build(Outlines::TrueType, "AV", 5),
        build(Outlines::Cff, "AV", 5),
        dejavu::sans::regular().to_vec(),
    ];
    let (mut game, mut rng) = (Game::default(), Rng::new(3));
    let font = game.tiny_font(Outlines::TrueType, "A", 5);
    let (mut refused, mut drawn) = (0, 0);
    for original in originals.iter().cycle().take(1500) {
        let mut bytes = original.clone();
        mutate(&mut bytes, &mut rng);
        let Ok(mutant) = Font::from_bytes(bytes) else {
            refused += 1;
            continue;
        };
        game.fonts.font_replace(font, mutant).unwrap();
        game.stage.clear();
        let style = TextStyle {
            smooth: rng.chance(0.8),
            wrap: Some(90.0),
            ..in_font(font, rng.range(8.0..60.0))
        };
        let label = game.label(Vec2::ZERO, "AV\tfi e\u{301}é سلام", &style);
        game.prepare(1.0).unwrap();
        assert!(game.stage.node(label).unwrap().size().is_finite());
        drawn += usize::from(!game.quads(label).is_empty());
    }
    assert!(
        refused > 100 && drawn > 800,
        "{refused} refused, {drawn} drawn"
    );
}
