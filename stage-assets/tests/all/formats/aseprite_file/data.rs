//! User data.

use std::collections::BTreeMap;

use stage_assets::{UserData, UserValue};
use stage_core::glam::ivec2;
use stage_core::{Color, Rect};

use super::writer::Bytes;
use super::*;

/// A chunk with one property, of the user or of an extension. `value` starts with its type.
pub(super) fn property(extension: i32, value: &Bytes) -> Bytes {
    let start = Bytes::default().longs(&[6]).raw(&GREEN);
    start.longs(&[0, 1, extension, 1]).string("p").raw(&value.0)
}

pub(super) fn of_type(kind: u16) -> Bytes {
    Bytes::default().words(&[kind])
}

/// Everything in it has text.
pub(super) fn annotated() -> Sprite {
    let mut sprite = Sprite::new(2, 2);
    sprite.palette(1, 0, &[RED]).text("sprite");
    sprite
        .tileset(6, [1, 1], &[CLEAR, RED].concat())
        .text("tileset")
        .text("")
        .text("tile");
    sprite
        .tags(&[("a", 0, 0, 0, 0), ("b", 0, 1, 2, 3)])
        .text("tag a");
    sprite.chunk(0x2020, property(0, &of_type(1).raw(&[1])));
    sprite.layer(Layer::group("group")).text("group");
    sprite
        .layer(Layer {
            kind: 2,
            level: 1,
            ..Layer::new("map")
        })
        .text("layer");
    sprite.tilemap(Cel::on(1), 1, 32, &[(1, 0)]);
    sprite
        .chunk(0x2006, Bytes::default().longs(&[0; 9]))
        .text("cel");
    sprite.slice("slice", 0, &[&[0, 0, 0, 1, 1]]).text("slice");
    sprite
        .next_frame(100)
        .linked_cel(Cel::on(1), 0)
        .next_frame(100);
    sprite
}

#[test]
fn user_data_belongs_to_what_came_before_it() {
    let sheet = Game::new().sheet(&annotated());
    let (layer, tileset) = (sheet.layer("map").unwrap(), &sheet.tilesets()[0]);
    let found = [
        sheet.user_data(),
        Some(&tileset.user_data),
        tileset.tile_data(0),
        tileset.tile_data(1),
        sheet.tag("a").map(|tag| &tag.user_data),
        layer.parent.map(|group| &sheet.layers()[group].user_data),
        Some(&layer.user_data),
        layer.cel_data(0),
        layer.cel_data(1),
        layer.cel_data(2),
        sheet.slice_data("slice"),
    ];
    let texts = found.map(|data| data.map_or("-", |data| &data.text));
    assert_eq!(
        texts.join(","),
        "sprite,tileset,-,tile,tag a,group,layer,cel,cel,-,slice"
    );
    assert_eq!((&*layer.path, layer.tileset), ("group/map", Some(0)));
    let colors = sheet.tags().iter().map(|tag| tag.user_data.color);
    assert!(colors.eq([Some(Color::BLUE), Some(Color::GREEN)]));
}

fn read(chunk: Bytes) -> (UserData, Vec<String>) {
    let (mut game, mut sprite) = (Game::new(), Sprite::new(1, 1));
    let names = Bytes::default()
        .longs(&[1, 0, 0, 5, 2, 0])
        .string("ann/tools");
    let sheet = game.sheet(sprite.chunk(0x2008, names).chunk(0x2020, chunk));
    (sheet.user_data().unwrap().clone(), game.warnings())
}

#[test]
fn properties_keep_their_types() {
    use UserValue::{Bool, Float, Int, List};
    let ones = |kind, count| of_type(kind).raw(&vec![255; count]);
    for (value, expected) in [
        (ones(1, 1), Bool(true)),
        (ones(2, 1), Int(-1)),
        (ones(3, 1), Int(255)),
        (ones(4, 2), Int(-1)),
        (ones(5, 2), Int(65_535)),
        (ones(6, 4), Int(-1)),
        (ones(7, 4), Int(u32::MAX.into())),
        (ones(8, 8), Int(-1)),
        (of_type(9).longs(&[0, 1]), Int(1 << 32)),
        (of_type(10).longs(&[-98_304]), Float(-1.5)),
        (of_type(11).raw(&0.25_f32.to_le_bytes()), Float(0.25)),
        (of_type(12).raw(&0.1_f64.to_le_bytes()), Float(0.1)),
        (of_type(13).string("é"), UserValue::Text("é".into())),
        (of_type(14).longs(&[1, -2]), UserValue::Point(ivec2(1, -2))),
        (of_type(15).longs(&[3, 4]), UserValue::Size(ivec2(3, 4))),
        (
            of_type(16).longs(&[1, 2, 3, 4]),
            UserValue::Rect(Rect::new(1.0, 2.0, 3.0, 4.0)),
        ),
        (
            of_type(17).longs(&[2]).words(&[5, 7, 8]),
            List(vec![Int(7), Int(8)]),
        ),
        (
            of_type(17).longs(&[2]).words(&[0, 5, 7, 1]).raw(&[0]),
            List(vec![Int(7), Bool(false)]),
        ),
        (
            of_type(18).longs(&[1]).string("q").words(&[5, 9]),
            UserValue::Map([("q".into(), Int(9))].into()),
        ),
        (ones(19, 16), UserValue::Uuid([255; 16])),
    ] {
        let expected = BTreeMap::from([("p".into(), expected)]);
        assert_eq!(read(property(0, &value)).0.properties, expected);
        assert_eq!(
            read(property(5, &value)).0.extensions["ann/tools"],
            expected
        );
    }
}

#[test]
fn a_property_from_a_later_version_is_warned_of() {
    let (data, warnings) = read(property(0, &of_type(99)));
    assert_eq!(data.color, Some(Color::GREEN));
    assert!(
        warnings[0].contains("a property of type 99"),
        "{warnings:?}"
    );
}
