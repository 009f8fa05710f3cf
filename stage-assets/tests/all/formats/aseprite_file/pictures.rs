//! The pixels of a frame.

use super::writer::{BACKGROUND, Bytes, GROUPS_ARE_COMPOSED, REFERENCE, VISIBLE};
use super::*;

#[test]
fn cels_are_cut_at_the_canvas_whether_raw_or_compressed() {
    let mut sprite = Sprite::new(3, 2);
    for name in ["raw", "compressed", "far away"] {
        sprite.layer(Layer::new(name));
    }
    let square = [RED, GREEN, BLUE, WHITE].concat();
    sprite.chunk(0x7777, Bytes::default().string("from a later version"));
    sprite.cel_of_kind(
        Cel::on(0).at(-1, -1),
        0,
        Bytes::default().words(&[2, 2]).raw(&square),
    );
    sprite.cel(Cel::on(1).at(2, 0), 2, &square);
    sprite.cel(Cel::on(2).at(-300, 300), 2, &square);
    assert_eq!(picture(&sprite), "W.R ..B");
}

#[test]
fn grey_has_a_value_and_an_alpha() {
    let mut sprite = Sprite {
        depth: 16,
        ..Sprite::new(1, 1)
    };
    sprite.layer(Layer::new("a")).cel(Cel::on(0), 1, &[70, 200]);
    assert_eq!(first_pixel(&sprite), [70, 70, 70, 200]);
}

fn indexed(flags: u16) -> Sprite {
    let mut sprite = Sprite {
        depth: 8,
        transparent_index: 1,
        ..Sprite::new(4, 1)
    };
    sprite
        .layer(Layer {
            flags,
            ..Layer::new("a")
        })
        .cel(Cel::on(0), 4, &[0, 1, 2, 3]);
    sprite
}

#[test]
fn the_transparent_index_is_a_colour_only_on_a_background_that_shows() {
    for (flags, expected) in [
        (VISIBLE, "R.B."),
        (VISIBLE | BACKGROUND, "RGBG"),
        (BACKGROUND, "...."),
    ] {
        assert_eq!(
            picture(indexed(flags).palette(3, 0, &[RED, GREEN, BLUE])),
            expected
        );
    }
}

#[test]
fn old_palettes_serve_unless_there_is_a_new_one() {
    let old = |full: u8| {
        Bytes::default()
            .words(&[1])
            .raw(&[2, 2, 0, full, 0, full, full, full])
    };
    assert_eq!(picture(indexed(VISIBLE).chunk(4, old(255))), "?.GW");
    assert_eq!(picture(indexed(VISIBLE).chunk(11, old(63))), "?.GW");
    let mut both = indexed(VISIBLE);
    both.palette(4, 0, &[RED; 4]).chunk(4, old(255));
    assert_eq!(picture(&both), "R.RR");
}

#[test]
fn a_palette_that_changes_recolours_linked_cels_from_then_on() {
    let (mut game, mut sprite) = (Game::new(), indexed(VISIBLE));
    sprite.palette(4, 0, &[RED; 4]);
    sprite
        .next_frame(100)
        .palette(4, 2, &[BLUE])
        .linked_cel(Cel::on(0), 0);
    sprite.next_frame(100).linked_cel(Cel::on(0), 0);
    let sheet = game.sheet(&sprite);
    assert_eq!(game.pictures(&sheet), ["R.RR", "R.BR", "R.BR"]);
}

#[test]
fn hidden_layers_hidden_groups_and_reference_layers_are_left_out() {
    let mut sprite = Sprite::new(4, 1);
    sprite.layer(Layer {
        flags: 0,
        ..Layer::new("hidden")
    });
    sprite.layer(Layer {
        flags: VISIBLE | REFERENCE,
        ..Layer::new("sketch")
    });
    sprite.layer(Layer {
        flags: 0,
        ..Layer::group("shut")
    });
    sprite.layer(Layer::group("inner").at_level(1));
    sprite.layer(Layer::new("deep").at_level(2));
    sprite.layer(Layer::new("top"));
    for (x, layer) in (0..).zip([0, 1, 4, 5]) {
        sprite.cel(Cel::on(layer).at(x, 0), 1, &RED);
    }
    assert_eq!(picture(&sprite), "...R");
}

#[test]
fn opacities_multiply_and_an_old_header_has_none_for_layers() {
    let mut sprite = Sprite::new(1, 1);
    sprite.layer(Layer {
        opacity: 128,
        ..Layer::new("a")
    });
    sprite.cel(
        Cel {
            opacity: 100,
            ..Cel::on(0)
        },
        1,
        &RED,
    );
    assert_eq!(first_pixel(&sprite), [255, 0, 0, 50]);
    sprite.flags = 0;
    assert_eq!(first_pixel(&sprite), [255, 0, 0, 100]);
}

#[test]
fn a_group_has_an_opacity_and_a_mode_only_if_the_header_says_so() {
    let mut sprite = Sprite::new(1, 1);
    sprite.layer(Layer::new("back")).cel(Cel::on(0), 1, &RED);
    sprite.layer(Layer {
        opacity: 51,
        blend: 16,
        ..Layer::group("glow")
    });
    sprite
        .layer(Layer::new("a").at_level(1))
        .cel(Cel::on(2), 1, &GREEN);
    sprite.layer(Layer::group("inner").at_level(1));
    sprite
        .layer(Layer::new("b").at_level(2))
        .cel(Cel::on(4), 1, &BLUE);
    assert_eq!(first_pixel(&sprite), BLUE);
    sprite.flags |= GROUPS_ARE_COMPOSED;
    // The blue hides the green within the group, and a fifth of it is added to the red.
    assert_eq!(first_pixel(&sprite), [255, 0, 51, 255]);
}

#[test]
fn a_z_index_counts_every_layer_and_wins_a_tie() {
    for (red, blue, expected) in [(2, 0, BLUE), (3, 0, RED), (0, -2, BLUE), (0, -3, RED)] {
        let mut sprite = Sprite::new(1, 1);
        sprite.layer(Layer::new("red"));
        sprite.layer(Layer {
            flags: 0,
            ..Layer::new("hidden")
        });
        sprite.layer(Layer::group("group"));
        sprite.layer(Layer::new("blue").at_level(1));
        sprite.cel(
            Cel {
                z_index: red,
                ..Cel::on(0)
            },
            1,
            &RED,
        );
        sprite.cel(
            Cel {
                z_index: blue,
                ..Cel::on(3)
            },
            1,
            &BLUE,
        );
        assert_eq!(first_pixel(&sprite), expected, "{red} {blue}");
    }
}

#[test]
fn nothing_goes_behind_the_background() {
    let mut sprite = Sprite::new(1, 1);
    sprite.layer(Layer {
        flags: VISIBLE | BACKGROUND,
        ..Layer::new("back")
    });
    sprite.layer(Layer::new("a")).cel(Cel::on(0), 1, &RED);
    sprite.cel(
        Cel {
            z_index: -9,
            ..Cel::on(1)
        },
        1,
        &BLUE,
    );
    assert_eq!(first_pixel(&sprite), BLUE);
}

fn blended(blend: u16, back: Pixel, source: Pixel) -> Pixel {
    let mut sprite = Sprite::new(1, 1);
    sprite.layer(Layer::new("back")).cel(Cel::on(0), 1, &back);
    sprite.layer(Layer {
        blend,
        ..Layer::new("front")
    });
    first_pixel(sprite.cel(Cel::on(1), 1, &source))
}

/// The values are those of the `asefile` crate, which is tested against Aseprite's exports.
#[test]
fn each_blend_mode_rounds_as_aseprite_does() {
    let modes = [
        ([60, 140, 220, 255], [211, 105, 46, 228]),
        ([47, 49, 26, 255], [64, 74, 46, 228]),
        ([213, 181, 224, 255], [211, 155, 195, 228]),
        ([171, 99, 52, 255], [75, 107, 187, 228]),
        ([60, 90, 30, 255], [64, 105, 46, 228]),
        ([200, 140, 220, 255], [211, 124, 195, 228]),
        ([255, 200, 219, 255], [214, 178, 199, 228]),
        ([21, 0, 0, 255], [61, 41, 41, 228]),
        ([94, 106, 193, 255], [209, 106, 50, 228]),
        ([177, 96, 69, 255], [90, 116, 187, 228]),
        ([140, 50, 190, 255], [199, 60, 191, 228]),
        ([166, 132, 198, 255], [199, 123, 191, 228]),
        ([47, 132, 217, 255], [183, 92, 41, 228]),
        ([195, 91, 35, 255], [58, 125, 203, 228]),
        ([51, 131, 211, 255], [183, 92, 41, 228]),
        ([208, 98, 38, 255], [84, 139, 204, 228]),
        ([255, 230, 250, 255], [214, 188, 199, 228]),
        ([140, 0, 0, 255], [52, 60, 191, 228]),
        ([255, 164, 35, 255], [64, 204, 204, 228]),
    ];
    for (mode, (opaque, translucent)) in (0..).zip(modes) {
        assert_eq!(
            blended(mode, [200, 90, 30, 255], [60, 140, 220, 255]),
            opaque,
            "{mode}"
        );
        assert_eq!(
            blended(mode, [20, 130, 240, 150], [250, 100, 7, 190]),
            translucent,
            "{mode}"
        );
        assert_eq!(blended(mode, CLEAR, [1, 2, 3, 4]), [1, 2, 3, 4], "{mode}");
    }
    assert_eq!(blended(13, [100, 100, 100, 255], RED), [170, 70, 70, 255]);
}

fn tiled(flags: i32, tiles: &[Pixel]) -> Sprite {
    let mut sprite = Sprite::new(8, 2);
    sprite.tileset(flags, [2, 2], tiles.as_flattened());
    sprite.layer(Layer {
        kind: 2,
        ..Layer::new("map")
    });
    sprite
}

#[test]
fn tiles_flip_at_every_width_of_cell() {
    let sprite = tiled(6, &[CLEAR, CLEAR, CLEAR, CLEAR, RED, GREEN, BLUE, WHITE]);
    for bits in [8, 16, 32] {
        for (x, cells, expected) in [
            (0, [(1, 0), (1, 4), (1, 2), (1, 1)], "RGGRBWRB BWWBRGGW"),
            (0, [(1, 5), (1, 3), (1, 6), (1, 7)], "BRGWWBWG WGRBGRBR"),
            (-1, [(1, 0), (0, 0), (9, 0), (1, 0)], "G....RG. W....BW."),
        ] {
            let mut sprite = sprite.clone();
            assert_eq!(
                picture(sprite.tilemap(Cel::on(0).at(x, 0), 4, bits, &cells)),
                expected
            );
        }
    }
}

#[test]
fn the_first_tilemaps_count_their_tiles_from_zero() {
    let mut sprite = tiled(2, &[RED; 4]);
    sprite.tilemap(Cel::on(0), 2, 32, &[(u32::MAX, 0), (0, 0)]);
    assert_eq!(picture(&sprite), "..RR.... ..RR....");
}

#[test]
fn a_length_that_spells_another_format_changes_nothing() {
    for start in [*b"BM", [0xff, 0xd8]] {
        let mut bytes = hero().to_bytes();
        bytes[..2].copy_from_slice(&start);
        assert_eq!(
            decode_image(&bytes, &Limits::default()).unwrap().pixels()[0],
            RED
        );
    }
}
