//! Which font a character comes from, when there is a colour font.

use stage_core::glam::Vec2;
use stage_text::{Font, TextStyle};

use crate::color_font::*;
use crate::sketch::{image, picture};
use crate::support::{Game, in_font, picture_of};

fn game_with(characters: &str, tables: Vec<Table>) -> (Game, TextStyle) {
    let mut game = Game::default();
    let font = Font::from_bytes(build(characters, tables)).unwrap();
    let style = in_font(game.fonts.font_add(font), 16.0);
    (game, style)
}

/// The ink of some text, which does not depend on where a font has its baseline.
fn ink_of(game: &mut Game, text: &str, style: &TextStyle) -> Vec<Vec<u8>> {
    let style = TextStyle {
        line_height: Some(40.0),
        ..style.clone()
    };
    crate::support::cropped(&picture(game, text, &style))
}

fn plain(text: &str) -> Vec<Vec<u8>> {
    crate::support::cropped(&picture_of(Vec2::ZERO, text, &TextStyle::default(), 1.0))
}

#[test]
fn a_glyph_that_cannot_be_drawn_comes_from_the_fallback() {
    let ladder = (1..6).flat_map(|level| vec![some_layers(level * 200, 200); 200]);
    let billions = Vec::from_iter(ladder.chain(vec![solid(RED); 200]));
    let deep = (0..40).fold(solid(RED), |child, _| inside(WHOLE, child));
    let mut cases = vec![
        ("SVG", vec![(b"SVG ", vec![0; 12])]),
        ("black and white bitmaps", vec![(b"EBDT", vec![0; 4])]),
        ("JPEG", sbix(b"jpg ", &[image(&["r"])])),
        (
            "a cycle",
            paints(&[some_layers(0, 1)], &[some_layers(0, 1)]),
        ),
        (
            "billions of layers",
            paints(&[some_layers(0, 200)], &billions),
        ),
        ("nested outlines", paints(&[deep], &[])),
        ("a colour that the palette lacks", layers(&[&[[WHOLE, 9]]])),
        ("an unknown paint", paints(&[vec![99; 8]], &[])),
    ];
    if !cfg!(feature = "color-fonts") {
        cases.push(("no feature", layers(&[&[[WHOLE, RED]]])));
    }
    for (fault, tables) in cases {
        let (mut game, style) = game_with("❤", tables);
        assert_eq!(ink_of(&mut game, "❤", &style), plain("❤"), "{fault}");
    }
}

#[cfg(feature = "color-fonts")]
mod with_colors {
    use super::*;
    use crate::sketch::rows;
    use crate::tiny_font::Outlines;

    const RED_EM: &[[i16; 2]] = &[[WHOLE, RED]];

    /// The colour of the middle of each em of the first line, as far as it is drawn in pure ones.
    fn colors(game: &mut Game, text: &str, style: &TextStyle) -> String {
        let row = rows(&picture(game, text, style)).swap_remove(10);
        let middles = row.chars().skip(8).step_by(16);
        middles.filter(|color| "rgb".contains(*color)).collect()
    }

    #[test]
    fn one_broken_glyph_spares_the_others() {
        let (mut game, style) = game_with("AB", layers(&[RED_EM, &[[WHOLE, 9]]]));
        assert_eq!(colors(&mut game, "A", &style), "r");
        assert_eq!(ink_of(&mut game, "B", &style), plain("B"));
    }

    #[test]
    fn selectors_choose_between_colour_and_plain() {
        let (mut game, emoji) = game_with("❤😀", layers(&[RED_EM, RED_EM]));
        let chosen = in_font(game.tiny_font(Outlines::TrueType, "❤😀", 8), 16.0);
        let embedded = TextStyle::default();
        let texts = [
            "❤",
            "❤\u{fe0f}",
            "❤\u{fe0e}",
            "😀",
            "😀\u{fe0f}",
            "😀\u{fe0e}",
        ];
        for (style, expected) in [
            (embedded, ["", "r", "", "r", "r", ""]),
            (chosen, ["", "r", "", "", "r", ""]),
            (emoji, ["r", "r", "", "r", "r", ""]),
        ] {
            assert_eq!(texts.map(|text| colors(&mut game, text, &style)), expected);
        }
    }

    #[test]
    fn a_joined_sequence_is_one_glyph_even_if_a_plain_font_has_its_parts() {
        let mut tables = layers(&[RED_EM, &[], &[[WHOLE, GREEN]], &[[WHOLE, BLUE]]]);
        tables.push(ligature(&[FIRST, FIRST + 1, FIRST + 2], FIRST + 3));
        let (mut game, emoji) = game_with("😀\u{200d}❤?", tables);
        let chosen = in_font(game.tiny_font(Outlines::TrueType, "❤😀", 8), 16.0);
        for style in [emoji, chosen, TextStyle::default()] {
            let text = "😀\u{200d}❤\u{fe0f}❤\u{fe0f}";
            assert_eq!(colors(&mut game, text, &style), "bg");
            assert_eq!(game.width(text, &style), 32.0);
        }
    }

    #[test]
    fn a_digit_that_only_starts_a_keycap_does_not_hide_the_fallbacks() {
        let mut tables = layers(&[&[], &[], RED_EM]);
        tables.push(ligature(&[FIRST, FIRST + 1], FIRST + 2));
        let (mut game, emoji) = game_with("7\u{20e3}?", tables);
        for style in [emoji, TextStyle::default()] {
            assert_eq!(colors(&mut game, "7\u{fe0f}\u{20e3}", &style), "r");
            assert_eq!(ink_of(&mut game, "7", &style), plain("7"));
        }
    }
}
