use stage_core::glam::{Vec2, ivec2, uvec2, vec2};
use stage_core::{Color, Rect};
use stage_level::*;

use super::*;

#[test]
fn the_first_layer_is_in_front_and_tiles_stack_in_the_order_of_the_file() {
    let front = layer(
        "AutoLayer",
        json!({"autoLayerTiles": [tile([2, 0], [2, 0])]}),
    );
    let back = tiles(json!([
        tile([0, 0], [0, 0]),
        tile([0, 0], [2, 0]),
        tile([2, 0], [0, 0])
    ]));
    let picture = Game::new().draw(&simple(json!({}), json!([front, back])));
    assert_eq!(picture, ["ebeb", "cfcf"]);
}

#[test]
fn a_tile_off_the_grid_keeps_its_turn_among_plain_ones() {
    let [left, right, between] = [0, 2, 1].map(|x| tile([x, 0], [0, 0]));
    for (order, expected) in [
        (json!([left, right, between]), ["aabb", "ccdd"]),
        (json!([left, between, right]), ["aaab", "cccd"]),
        (json!([between, right, left]), ["abab", "cdcd"]),
    ] {
        assert_eq!(
            Game::new().draw(&simple(json!({}), json!([tiles(order)]))),
            expected
        );
    }
}

#[test]
fn tiles_flip() {
    for (flips, expected) in [
        (1, ["ba..", "dc.."]),
        (2, ["cd..", "ab.."]),
        (3, ["dc..", "ba.."]),
    ] {
        let flipped = with(tile([0, 0], [0, 0]), json!({"f": flips}));
        let project = simple(json!({}), json!([tiles(json!([flipped]))]));
        assert_eq!(Game::new().draw(&project), expected);
    }
}

#[test]
fn a_tile_of_another_size_sits_on_its_pivot_and_flips_about_its_cell() {
    for (grid, pivot, flips, expected) in [
        (4, 0.0, 0, ["ab..", "cd.."]),
        (4, 0.0, 1, ["..ba", "..dc"]),
        (4, 0.5, 1, [".ba.", ".dc."]),
        (4, 1.0, 0, ["..ab", "..cd"]),
        (1, 0.0, 0, ["ab..", "cd.."]),
        (1, 0.0, 1, ["a...", "c..."]),
    ] {
        let placed = with(tile([0, 0], [0, 0]), json!({"f": flips}));
        let layer = with(tiles(json!([placed])), json!({"__gridSize": grid}));
        let defs = json!({"layers": [{"uid": 10, "tilePivotX": pivot, "tilePivotY": 0}]});
        assert_eq!(Game::new().draw(&simple(defs, json!([layer]))), expected);
    }
}

#[test]
fn a_layer_has_an_offset_opacity_visibility_and_parallax() {
    let mut game = Game::new();
    let faint = with(tile([0, 0], [0, 0]), json!({"a": 0.5}));
    let moved = with(
        tiles(json!([faint])),
        json!({"__pxTotalOffsetX": 1, "__opacity": 0.5}),
    );
    let hidden = json!({"visible": false, "layerDefUid": 11});
    let hidden = with(tiles(json!([tile([0, 0], [0, 0])])), hidden);
    let defs = json!({"layers": [{"uid": 11, "parallaxFactorX": 0.25, "parallaxFactorY": -1}]});
    let level = game.load(&simple(defs, json!([moved, hidden]))).unwrap();
    game.world.build(&level);
    let picture = game.world.picture(ivec2(0, 0), uvec2(4, 1));
    let alphas: Vec<_> = picture.pixels().iter().map(|pixel| pixel[3]).collect();
    assert_eq!(alphas, [0, 64, 64, 0]);

    let far = &level.layers[0];
    assert_eq!((far.parallax, far.parallax_scales), (vec2(0.75, 2.0), true));
    assert_eq!(level.parallax_origin, vec2(2.0, 1.0));
    assert_eq!(level.background, Some(Color::hex(0x10_2030)));
}

#[test]
fn an_override_with_spacing_and_padding_is_the_only_tileset_loaded() {
    let mut game = Game::new();
    // Its last column is cut short by the edge of the image.
    game.png("padded.png", &["zzzzz", "zghzk", "zijzl"]);
    let padded = json!({"uid": 2, "identifier": "Padded", "relPath": "padded.png", "pxWid": 7,
        "pxHei": 4, "spacing": 1, "padding": 1});
    let unused = tileset(json!({"relPath": "missing.png"}));
    let layer = tiles(json!([tile([0, 0], [4, 1]), tile([2, 0], [1, 1])]));
    let layer = with(layer, json!({"overrideTilesetUid": 2}));
    let project = simple(
        json!({"tilesets": [unused, tileset(padded)]}),
        json!([layer]),
    );
    let level = game.load(&project).unwrap();
    assert_eq!(game.show(&level), ["k.gh", "l.ij"]);
    assert_eq!(
        level.layers[0].grid().unwrap().get(ivec2(0, 0)),
        Some(Tile::of(1, 1))
    );
    assert_eq!(level.tile("Padded", 1), Some(Tile::of(1, 1)));
    assert!(game.warnings.is_empty());
}

#[test]
fn a_tile_is_what_lies_at_its_source_though_the_image_or_the_grid_has_changed() {
    let mut game = Game::new();
    let both = tiles(json!([tile([0, 0], [1, 0]), tile([2, 0], [4, 0])]));
    let project = simple(json!({}), json!([both]));
    assert_eq!(game.draw(&project), ["be..", "d..."]);
    game.warned(r#"the layer "Tiles" has tiles beyond the edge of their image"#);
    game.png("tiles.png", &["abe.gh", "cd.fij"]);
    assert_eq!(game.draw(&project), ["begh", "d.ij"]);
}

#[test]
fn tags_and_custom_data_are_properties_of_tiles() {
    let set = tileset(json!({"tags": ["indoor"],
        "enumTags": [{"enumValueId": "Solid", "tileIds": [1, 99]}, {"enumValueId": "Icy", "tileIds": []}],
        "customData": [{"tileId": 0, "data": "one\ntwo"}]}));
    let project = simple(
        json!({"tilesets": [set]}),
        json!([tiles(json!([tile([0, 0], [0, 0])]))]),
    );
    let level = Game::new().load(&project).unwrap();
    let rules = TileRules::by_property(&level, "Solid", "");
    assert_eq!(
        [0, 1].map(|id| rules.solidity(Tile::new(id))),
        [Solidity::Open, Solidity::Solid]
    );
    let set = &level.tilesets[0];
    assert_eq!(
        set.tiles[0].properties,
        Properties::new().with("custom data", "one\ntwo")
    );
    assert_eq!(set.properties.bool("indoor"), Some(true));
}

#[test]
fn int_grid_values_have_names_and_drive_collision_on_their_own_grid() {
    let mut game = Game::new();
    let defs = json!({"layers": [{"uid": 10, "__type": "IntGrid",
        "intGridValues": [{"value": 7, "identifier": "stone", "color": "#ff0000", "groupUid": 3},
            {"value": 2, "identifier": null, "color": "#0000ff", "groupUid": 0}],
        "intGridValuesGroups": [{"uid": 3, "identifier": "walls"}]}]});
    let walls = json!({"__gridSize": 8, "__pxTotalOffsetY": 1, "intGridCsv": [2, 0, 7, 7]});
    let level = game
        .load(&simple(defs, json!([layer("IntGrid", walls)])))
        .unwrap();
    assert_eq!(game.show(&level), ["....", "...."]);

    let walls = game.world.build(&level).int_grid("IntGrid").unwrap();
    let stage = &game.world.stage;
    let stone = walls.info(stage, ivec2(1, 1)).unwrap();
    assert_eq!(
        (&*stone.name, stone.color),
        ("stone", Color::hex(0xff_0000))
    );
    let rules = ValueRules::by_name(walls.grid(stage).unwrap(), &["walls"], &[]).unwrap();
    let hit = walls
        .terrain(stage, &rules)
        .unwrap()
        .ray(Vec2::ZERO, Vec2::Y, 99.0);
    assert_eq!(hit.map(|hit| hit.point.y), Some(9.0));
}

#[test]
fn a_level_need_not_be_a_whole_number_of_cells() {
    let odd = with(level("Odd", json!([])), json!({"pxWid": 5, "pxHei": 3}));
    let level = Game::new().load(&project(json!({}), json!([odd]))).unwrap();
    assert_eq!(
        (level.bounds(), level.size),
        (Rect::new(0.0, 0.0, 5.0, 3.0), Some(uvec2(3, 2)))
    );
}

#[test]
fn the_editors_icons_and_tilesets_with_no_image_show_nothing() {
    let layers = json!([tiles(json!([tile([0, 0], [2, 0])]))]);
    for (set, warning) in [
        (
            json!({"relPath": null, "embedAtlas": "LdtkIcons"}),
            "the editor's own icons",
        ),
        (
            json!({"relPath": null, "pxWid": 0, "pxHei": 0}),
            "has no image",
        ),
        (json!({"uid": 5}), "has tiles but no tileset"),
    ] {
        let (mut game, defs) = (Game::new(), json!({"tilesets": [tileset(set)]}));
        assert_eq!(game.draw(&simple(defs, layers.clone())), ["....", "...."]);
        game.warned(warning);
    }
}

#[test]
fn a_background_is_cropped_scaled_placed_or_repeated() {
    let mut game = Game::new();
    let backed = |changes| {
        let base = json!({"bgRelPath": "sky.png", "bgPos": "Cover",
            "__bgPos": {"topLeftPx": [1, 0], "scale": [1, 2], "cropRect": [1, 1, 2, 1]}});
        let hall = level("Hall", json!([tiles(json!([tile([0, 0], [2, 0])]))]));
        project(json!({}), json!([with(with(hall, base), changes)]))
    };
    assert_eq!(game.draw(&backed(json!({}))), ["e...", ".f.."]);
    game.warned("an image is left out: sky.png: no such file");

    game.png("sky.png", &["ghi", "jkl"]);
    assert_eq!(game.draw(&backed(json!({}))), ["ekl.", ".fl."]);
    let repeated = json!({"bgPos": "Repeat", "bgPivotX": 1,
        "__bgPos": {"topLeftPx": [1, 0], "scale": [1, 1], "cropRect": [0, 0, 3, 2]}});
    assert_eq!(game.draw(&backed(repeated)), ["eghi", "lfkl"]);
}
