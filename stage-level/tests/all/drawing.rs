use stage_core::glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use stage_core::{Color, Place, Rng};
use stage_level::*;

use crate::support::{World, between, grid};

#[test]
fn flips_apply_in_tileds_order() {
    let turned = Tile::new(0).transposed();
    let cases = [
        (Tile::new(0).flipped_x(), ["ba", "dc"]),
        (Tile::new(0).flipped_y(), ["cd", "ab"]),
        (turned, ["ac", "bd"]),
        (turned.flipped_x(), ["ca", "db"]),
        (turned.flipped_y(), ["bd", "ac"]),
        (turned.flipped_x().flipped_y(), ["db", "ca"]),
    ];
    for (tile, want) in cases {
        let mut world = World::default();
        let cells = TileGrid::from_fn(uvec2(1, 1), |_| Some(tile));
        let level = world
            .level(2.0, &[&["ab", "cd"]])
            .with_layer(Layer::tiles("", cells));
        world.build(&level);
        assert_eq!(world.look(0, 0, 2, 2), want, "{tile:?}");
    }
}

#[test]
fn a_tall_tile_stands_on_its_cell_even_when_transposed() {
    let mut world = World::default();
    let mut cells = grid(&["", "", "0"]);
    cells.set(ivec2(1, 2), Tile::new(0).transposed());
    let level = world
        .level(1.0, &[&["a", "b", "c"]])
        .with_layer(Layer::tiles("", cells));
    world.build(&level);
    assert_eq!(world.look(0, 0, 4, 3), ["a...", "b...", "cabc"]);
}

/// Paints every tile of a grid of one-pixel cells, in order, onto a window.
fn painted(cells: &TileGrid, art: &[&[&str]], way: IVec2, corner: IVec2, side: i32) -> Vec<String> {
    let mut tiles: Vec<_> = cells.iter().collect();
    tiles.sort_by_key(|(cell, _)| (cell.y * way.y, cell.x * way.x));
    let mut rows = vec![vec!['.'; side as usize]; side as usize];
    for (cell, tile) in tiles {
        for (up, row) in (0..).zip(art[tile.id() as usize].iter().rev()) {
            for (right, letter) in (0..).zip(row.chars()) {
                let at = cell + ivec2(right, -up) - corner;
                if at.min_element() >= 0 && at.max_element() < side {
                    rows[at.y as usize][at.x as usize] = letter;
                }
            }
        }
    }
    rows.iter().map(String::from_iter).collect()
}

#[test]
fn any_window_after_any_edit_matches_painting_every_tile_in_order() {
    let art: [&[&str]; 4] = [
        &["a"],
        &["b"],
        &["c", "d", "e", "f", "g"],
        &["hijk", "lmno", "pqrs"],
    ];
    let cases = [
        (RenderOrder::RightDown, ivec2(1, 1), false),
        (RenderOrder::RightUp, ivec2(1, -1), false),
        (RenderOrder::LeftDown, ivec2(-1, 1), false),
        (RenderOrder::LeftUp, ivec2(-1, -1), false),
        (RenderOrder::LeftDown, ivec2(-1, 1), true),
    ];
    for (order, way, y_sort) in cases {
        let (mut world, mut rng) = (World::default(), Rng::new(7));
        let mut cells = TileGrid::from_fn(uvec2(150, 150), |_| {
            rng.chance(0.4).then(|| Tile::new(rng.below(2) as u32))
        });
        let level = Level {
            order,
            ..world
                .level(1.0, &art)
                .with_layer(Layer::tiles("all", cells.clone()))
        };
        let options = BuildOptions {
            y_sort: y_sort.then(|| "all".into()).into_iter().collect(),
            ..BuildOptions::default()
        };
        let layer = level
            .build(&mut world.stage, &options)
            .unwrap()
            .tiles("all")
            .unwrap();
        let mut corner = IVec2::ZERO;
        for round in 0..60 {
            // The first rounds have no tile larger than its cell, and the last see over 16 bands.
            let kinds = if round < 25 { 2 } else { 4 };
            let side = if round > 57 {
                700
            } else {
                *rng.choose(&[20, 50, 170]).unwrap()
            };
            if rng.chance(0.7) {
                corner = ivec2(between(&mut rng, -60, 140), between(&mut rng, -60, 140));
            }
            for _ in 0..*rng.choose(&[0, 1, 600]).unwrap() {
                let cell = corner
                    + ivec2(
                        between(&mut rng, -9, side + 9),
                        between(&mut rng, -9, side + 9),
                    );
                let tile = rng.chance(0.8).then(|| Tile::new(rng.below(kinds) as u32));
                assert_eq!(
                    layer.set(&mut world.stage, cell, tile),
                    Ok(cells.set(cell, tile))
                );
            }
            let got = world.look(corner.x, corner.y, side as u32, side as u32);
            assert!(
                got == painted(&cells, &art, way, corner, side),
                "{order:?}, {y_sort}, round {round}"
            );
        }
    }
}

#[test]
fn rows_and_objects_sort_with_actors_between_the_floor_and_the_roof() {
    let mut world = World::default();
    let trees = Layer {
        offset: vec2(0.0, 1.0),
        ..Layer::group(
            "things",
            [
                Layer::tiles("trees", grid(&["", "1"])),
                Layer::objects(
                    "props",
                    [Object::tile("post", Tile::new(1), vec2(1.0, 4.0))],
                ),
            ],
        )
    };
    let level = (world.level(1.0, &[&["f"], &["t", "t", "t"], &["r"]]))
        .with_layer(Layer::tiles("floor", grid(&["000"; 5])))
        .with_layer(trees)
        .with_layer(Layer::tiles("roof", grid(&["", "", "..2"])));
    let options = BuildOptions {
        y_sort: vec!["things".into()],
        ..BuildOptions::default()
    };
    let built = level.build(&mut world.stage, &options).unwrap();
    let hero = Place {
        origin: vec2(0.0, 2.0),
        ..Place::sprite(world.region(&["hhh", "hhh"])).at(vec2(0.0, 2.0))
    };
    let hero = world.stage.node_add(Some(built.actors), hero).unwrap();
    assert_eq!(world.look(0, 0, 3, 5), ["thh", "thh", "ttr", "ftf", "ftf"]);
    world.stage.node_mut(hero).unwrap().set_pos(vec2(0.0, 4.0));
    assert_eq!(world.look(0, 0, 3, 5), ["tff", "tff", "htr", "hth", "ftf"]);
}

#[test]
fn groups_pass_down_offset_opacity_tint_and_visibility() {
    let mut world = World::default();
    let white = stage_core::Image::filled(uvec2(1, 1), Color::WHITE).unwrap();
    let white = world
        .resources
        .texture_add(white, stage_core::Filter::Nearest);
    let styled = |layer| Layer {
        offset: vec2(1.0, 0.0),
        alpha: 0.5,
        tint: Color::rgb(1.0, 0.5, 0.0),
        ..layer
    };
    let hidden = Layer {
        visible: false,
        ..Layer::group("", [Layer::tiles("", grid(&["0000"]))])
    };
    let inner = [
        styled(Layer::tiles("", grid(&["0"]))),
        styled(Layer::objects(
            "",
            [Object::tile("", Tile::new(0), vec2(1.0, 1.0))],
        )),
        styled(Layer::group(
            "",
            [Layer {
                offset: vec2(2.0, 0.0),
                ..Layer::image("", white)
            }],
        )),
        hidden,
    ];
    let level = Level::new(Vec2::ONE).with_tileset(Tileset::new([white]));
    world.build(&level.with_layer(styled(Layer::group("", inner))));
    let [clear, tinted] = [[0; 4], [255, 64, 0, 64]];
    assert_eq!(
        world.picture(IVec2::ZERO, uvec2(5, 1)).pixels(),
        [clear, clear, tinted, tinted, tinted]
    );
}

#[test]
fn parallax_multiplies_down_lines_up_at_the_origin_and_keeps_the_order() {
    let scene = |parallax| {
        let mut world = World::default();
        let scrolling = |share: f32, layer| Layer {
            parallax: vec2(share, 1.0),
            ..layer
        };
        let at = |x: f32, tiles: &str| Layer {
            offset: vec2(x, 0.0),
            ..Layer::tiles("", grid(&[tiles]))
        };
        let level = Level {
            parallax_origin: vec2(108.0, 0.0),
            ..world.level(1.0, &[&["a"], &["b"], &["c"]])
        };
        let level = level
            .with_layer(scrolling(
                0.5,
                Layer::group("", [scrolling(0.5, at(108.0, "000"))]),
            ))
            .with_layer(at(109.0, "11"))
            .with_layer(scrolling(2.0, at(110.0, "2")));
        let options = BuildOptions {
            parallax,
            layer: 10,
            ..BuildOptions::default()
        };
        let built = level.build(&mut world.stage, &options).unwrap();
        (
            world.look(100, 0, 16, 1),
            world.look(104, 0, 16, 1),
            built.tree_layers,
        )
    };
    let (at_origin, moved, layers) = scene(true);
    assert_eq!(
        [&at_origin[0], &moved[0]],
        ["........abc.....", "..c..bbaaa......"]
    );
    assert_eq!(layers, 9..=11);
    let (_, moved, layers) = scene(false);
    assert_eq!((moved[0].as_str(), layers), ("....abc.........", 10..=10));
}
