//! The shapes that outlines are drawn with.

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{Color, Rect};
use stage_text::{Font, GlyphGrid, TextStyle};

use crate::color_font::{self, GREEN, LEFT};
use crate::sketch::{enlarged, game_with, image, rows};
use crate::support::{Game, in_font};

const RED: Color = Color::hex(0xff0000);

#[test]
fn a_smooth_outline_is_as_wide_as_asked_and_has_round_corners() {
    let mut game = Game::default();
    let square = color_font::layers(&[&[[color_font::WHOLE, color_font::TEXT_COLOR]]]);
    let square = Font::from_bytes(color_font::build("A", square)).unwrap();
    let style = in_font(game.fonts.font_add(square), 40.0);
    let square = Rect::new(30.0, 30.0, 40.0, 40.0);
    for width in [0.5, 1.0, 2.25, 4.0, 4.5, 13.0] {
        game.stage.clear();
        game.label(square.min, "A", &style.clone().outlined(width, RED));
        let picture = game.picture(1.0);
        for at in (0..10_000).map(|index| uvec2(index % 100, index / 100)) {
            let center = at.as_vec2() + 0.5;
            let nearest = center.clamp(square.min, square.max);
            let expected = (width + 0.5 - center.distance(nearest)).clamp(0.0, 1.0);
            // A corner is known only to the pixel.
            let is_corner = center.cmpne(nearest).all();
            let drawn = f32::from(picture.pixel(at.x, at.y).unwrap()[0]) / 255.0;
            let error = (drawn - expected.max(f32::from(center == nearest))).abs();
            assert!(
                error < if is_corner { 0.25 } else { 0.02 },
                "{width} at {at}"
            );
        }
    }
}

#[test]
fn a_bitmaps_outline_is_whole_pixels_of_the_font() {
    let mut dot = [" "; 16];
    dot[0] = "#";
    let dot = Font::from_grid(image(&dot), &GlyphGrid::new(uvec2(1, 16), "A")).unwrap();
    let (mut game, style) = game_with(dot);
    let mut outlined = |at: f32, width, style: TextStyle| {
        game.stage.clear();
        game.label(Vec2::splat(at), "A", &style.outlined(width, RED));
        rows(&game.picture(1.0))
    };
    let thin = ["rrr", "r#r", "rrr"];
    let smooth = TextStyle {
        smooth: true,
        ..style.clone()
    };
    let large = TextStyle {
        size: 48.0,
        ..style.clone()
    };
    assert_eq!(outlined(1.0, 0.3, style.clone()), thin);
    assert_eq!(outlined(1.0, 1.2, smooth), thin);
    assert_eq!(outlined(3.0, 3.0, large), enlarged(&thin, 3));
    for radius in [2_i32, 4, 5, 8] {
        let cell = |x: i32, y: i32| match x * x + y * y {
            0 => '#',
            square if square <= radius * (radius + 1) => 'r',
            _ => '.',
        };
        let row = |y| String::from_iter((-radius..=radius).map(|x| cell(x, y)));
        let disc = Vec::from_iter((-radius..=radius).map(row));
        assert_eq!(outlined(radius as f32, radius as f32, style.clone()), disc);
    }
}

#[test]
fn a_colour_glyphs_shadow_has_none_of_its_colours() {
    let mut game = Game::default();
    let font = color_font::build("A", color_font::layers(&[&[[LEFT, GREEN]]]));
    let style = in_font(game.fonts.font_add(Font::from_bytes(font).unwrap()), 4.0);
    game.label(Vec2::ZERO, "A", &style.shadowed(vec2(1.0, 0.0), RED));
    assert_eq!(rows(&game.picture(1.0)), ["ggr"; 4]);
}
