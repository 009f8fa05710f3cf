use stage_core::glam::{Affine2, Vec2};
use stage_core::{Color, Image, Mesh, Place};
use stage_text::{Font, TextStyle};

use crate::color_font::*;
use crate::mutants::{damage_tables, refused_and_drawn};
use crate::sketch::{enlarged, image, picture, rows};
use crate::support::{Game, area_of, in_font};

const QUARTERS: [&str; 4] = ["rrgg", "rrgg", "bb  ", "bb  "];

fn game_with(tables: Vec<Table>, size: f32) -> (Game, TextStyle) {
    let mut game = Game::default();
    let font = Font::from_bytes(build("A", tables)).unwrap();
    let style = in_font(game.fonts.font_add(font), size);
    (game, style)
}

fn drawn(tables: Vec<Table>, size: f32) -> Image {
    let (mut game, style) = game_with(tables, size);
    picture(&mut game, "A", &style)
}

fn painted(paint: Vec<u8>, size: f32) -> Image {
    drawn(paints(&[paint], &[]), size)
}

/// How much blue some pixels of a gradient from red have, in eighths.
fn eighths<const N: usize>(paint: Vec<u8>, pixels: [[u32; 2]; N]) -> [u8; N] {
    let picture = painted(inside(WHOLE, paint), 100.0);
    pixels.map(|[x, y]| {
        let [red, _, blue, _] = picture.pixel(x, y).unwrap();
        assert!(
            red.abs_diff(255 - blue) <= 1,
            "{red} and {blue} at {x}, {y}"
        );
        (f32::from(blue) / 255.0 * 8.0).round() as u8
    })
}

#[test]
fn layers_lie_over_each_other_in_both_versions() {
    let old = layers(&[&[[WHOLE, RED], [LEFT, GREEN]]]);
    let list = [inside(WHOLE, solid(RED)), inside(LEFT, solid(GREEN))];
    for tables in [old, paints(&[some_layers(0, 2)], &list)] {
        assert_eq!(rows(&drawn(tables, 4.0)), ["ggrr"; 4]);
    }
}

#[test]
fn transforms_move_what_is_inside_them_and_clips_nest() {
    let half = || inside(LEFT, solid(RED));
    let moved = paint(14, &[256, 0], half());
    assert_eq!(rows(&painted(moved.clone(), 4.0)), [".rr"; 4]);
    assert_eq!(rows(&painted(inside(LEFT, moved), 4.0)), [".r"; 4]);

    // A quarter turn against the clock, about the middle of the em, takes the left to the bottom.
    let turned = paint(26, &[ONE / 2, 512, 256], half());
    assert_eq!(
        rows(&painted(turned, 4.0)),
        ["....", "....", "rrrr", "rrrr"]
    );
    let moved_then_scaled = paint(16, &[ONE / 2, ONE], paint(14, &[512, 0], half()));
    assert_eq!(rows(&painted(moved_then_scaled, 4.0)), [".r"; 4]);
}

#[test]
fn a_linear_gradient_pads_repeats_and_reflects() {
    let along = |extend| {
        let gradient = paint(4, &[256, 0, 768, 0, 256, 100], red_to_blue(extend));
        eighths(gradient, [12, 37, 62, 87].map(|x| [x, 50]))
    };
    assert_eq!(
        [0, 1, 2].map(along),
        [[0, 2, 6, 8], [6, 2, 6, 2], [2, 2, 6, 6]]
    );
}

#[test]
fn radial_and_sweep_gradients_go_out_and_round() {
    let radial = paint(6, &[512, 256, 0, 512, 256, 512], red_to_blue(0));
    let pixels = [[50, 50], [75, 50], [50, 12], [0, 0]];
    assert_eq!(eighths(radial, pixels), [0, 4, 6, 8]);
    // Every circle touches the left edge.
    let focal = paint(6, &[0, 256, 0, 512, 256, 512], red_to_blue(0));
    assert_eq!(eighths(focal, [[25, 50], [25, 25], [75, 50]]), [2, 4, 6]);

    let sweep = paint(8, &[512, 256, -ONE, ONE], red_to_blue(0));
    let pixels = [[90, 9], [9, 9], [9, 90], [90, 90]];
    assert_eq!(eighths(sweep, pixels), [1, 3, 5, 7]);
}

#[test]
fn a_layer_meets_the_one_below_by_its_mode() {
    // From the left: only the layer below, both, only the source.
    let with = |mode, source, below| {
        let source = paint(14, &[256, 0], inside(LEFT, solid(source)));
        painted(composite(source, mode, inside(LEFT, solid(below))), 4.0)
    };
    let porter_duff = [
        "", ".rr", "gg", "grr", "ggr", ".r", ".g", "..r", "g", "gr", ".gr", "g.r", "gyr",
    ];
    for (mode, expected) in (0..).zip(porter_duff) {
        let row = rows(&with(mode, RED, GREEN)).pop().unwrap_or_default();
        assert_eq!(row, expected, "mode {mode}");
    }
    // Red on grey, in each mode from screen to luminosity.
    #[rustfmt::skip]
    let blends = [
        [255, 128], [255, 1], [128, 0], [255, 128], [255, 128], [128, 0], [255, 0], [181, 64],
        [127, 128], [127, 128], [128, 0], [128, 128], [128, 128], [255, 74], [77, 77],
    ];
    for (mode, expected) in (13..).zip(blends) {
        let pixel = with(mode, RED, GREY).pixel(1, 1).unwrap();
        let is_near = (pixel.iter().zip(expected)).all(|(got, part)| got.abs_diff(part) <= 1);
        assert!(is_near, "mode {mode}: {pixel:?}");
    }
}

#[test]
fn images_fill_their_place_at_any_size() {
    let large = enlarged(&QUARTERS, 4);
    let large = image(&Vec::from_iter(large.iter().map(String::as_str)));
    let expected = ["rrgg", "rrgg", "bb..", "bb.."];
    for tables in [cbdt(&large), sbix(b"png ", &[large])] {
        assert_eq!(rows(&drawn(tables.clone(), 16.0)), enlarged(&expected, 4));
        assert_eq!(rows(&drawn(tables, 4.0)), expected);
    }
}

#[test]
fn the_smallest_image_that_is_large_enough_is_used() {
    let sizes = [image(&["rrrr"; 4]), image(&["gggggggg"; 8])];
    let middle = |size| drawn(sbix(b"png ", &sizes), size).pixel(2, 2).unwrap();
    let (red, green) = ([255, 0, 0, 255], [0, 255, 0, 255]);
    assert_eq!([4.0, 5.0, 20.0].map(middle), [red, green, green]);
}

#[test]
fn colours_are_kept_under_the_texts_colour_and_fade_with_it() {
    let faint_red = Color::rgba(1.0, 0.0, 0.0, 0.5);
    for (color, expected) in [(GREEN, [0, 128, 0, 255]), (TEXT_COLOR, [128, 0, 0, 255])] {
        let (mut game, style) = game_with(layers(&[&[[WHOLE, color]]]), 4.0);
        let style = style.colored(faint_red);
        assert_eq!(picture(&mut game, "A", &style).pixel(1, 1), Some(expected));

        let (mut mesh, same) = (Mesh::new(), Affine2::IDENTITY);
        let (fonts, resources) = (&mut game.fonts, &mut game.resources);
        (fonts.push_text(&mut mesh, resources, "A", &style, same, same)).unwrap();
        game.stage.clear();
        game.stage.root_add(Place::mesh(mesh));
        assert_eq!(game.draw(1.0).pixel(1, 1), Some(expected));
    }
}

#[test]
fn a_mutated_colour_font_is_refused_or_drawn() {
    let gradient = |format, numbers: &[i16]| inside(WHOLE, paint(format, numbers, red_to_blue(1)));
    let list = [
        gradient(4, &[0, 0, 300, 0, 0, 100]),
        paint(16, &[ONE, ONE / 2], gradient(6, &[9, 9, 0, 512, 256, 512])),
        composite(
            gradient(8, &[512, 256, -ONE, ONE]),
            24,
            inside(LEFT, solid(GREY)),
        ),
    ];
    let originals = [
        layers(&[&[[WHOLE, RED], [LEFT, GREEN]]]),
        paints(&[some_layers(0, 3)], &list),
        cbdt(&image(&QUARTERS)),
        sbix(b"png ", &[image(&QUARTERS)]),
    ];
    let originals = originals.map(|tables| build("A", tables));
    let (refused, drawn) = refused_and_drawn(&originals, 2000, "A", 16.0, damage_tables);
    assert!(
        refused > 100 && drawn > 800,
        "{refused} refused, {drawn} drawn"
    );
}

#[test]
fn a_label_keeps_the_colour_of_its_node_as_colour_glyphs_come_and_go() {
    let (mut game, style) = game_with(layers(&[&[[WHOLE, RED]]]), 40.0);
    let label = game.label(Vec2::ZERO, "I", &style.colored(Color::GREEN));
    for (tint, text_color) in [(Color::BLUE, [0, 0, 255]), (Color::GREEN, [0, 255, 0])] {
        game.stage.node_mut(label).unwrap().set_color(tint);
        let expected = area_of(&game.picture(1.0), text_color);
        assert!(!expected.is_empty());
        for text in ["I A", "I AA", "I"] {
            game.fonts.set_text(&mut game.stage, label, text).unwrap();
            assert_eq!(area_of(&game.picture(1.0), text_color), expected, "{text}");
        }
        assert_eq!(game.stage.node(label).unwrap().color(), tint);
    }
}
