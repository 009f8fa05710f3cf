use stage_core::glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use stage_core::{LayerMotion, Place, Rect};
use stage_level::*;

use crate::support::{World, grid};

fn yard(world: &mut World) -> Level {
    let coin = |id, x| Object {
        id,
        class: "coin".into(),
        ..Object::tile("", Tile::new(0), vec2(x, 8.0))
    };
    let door = Object {
        properties: Properties::new().with("opened by", Value::Object(8)),
        ..Object::rect("door", Rect::new(4.0, 4.0, 2.0, 6.0))
    };
    let inner = [
        Layer::tiles("ground", grid(&[".0"])),
        Layer::objects("things", [coin(7, 0.0), door, coin(8, 9.0)]),
    ];
    world.level(2.0, &[&["ab", "cd"]]).with_layer(Layer {
        offset: vec2(100.0, 0.0),
        ..Layer::group("east", inner)
    })
}

#[test]
fn layers_and_objects_are_found_by_name_class_and_id() {
    let mut world = World::default();
    let level = yard(&mut world);
    let built = world.build(&level);
    let door = built.object("door").unwrap();
    assert_eq!(door.bounds(), Rect::new(104.0, 4.0, 2.0, 6.0));
    assert_eq!(world.stage.world_bounds(door.node), Ok(door.bounds()));
    assert_eq!(
        built.layers[door.layer].node,
        built.layer("things").unwrap().node
    );

    let key = built
        .object_by_id(door.properties.object("opened by").unwrap())
        .unwrap();
    assert_eq!(key.bounds(), Rect::new(109.0, 6.0, 2.0, 2.0));
    assert_eq!(world.stage.pick(vec2(109.5, 7.0)), Some(key.node));
    assert_eq!(world.stage.pick(door.bounds().center()), None);
    assert_eq!(
        built
            .objects_of("coin")
            .map(|coin| coin.id)
            .collect::<Vec<_>>(),
        [7, 8]
    );
    assert!(built.object_by_id(0).is_none());

    let message = built.tiles("things").unwrap_err().to_string();
    assert_eq!(
        message,
        r#"the level has no tile layer named "things"; it has "ground""#
    );
}

#[test]
fn cells_and_collision_are_in_the_levels_space() {
    let mut world = World::default();
    let level = yard(&mut world);
    let ground = world.build(&level).tiles("ground").unwrap();
    assert_eq!(ground.cell_at(vec2(99.5, 2.0)), ivec2(-1, 1));
    assert_eq!(
        ground.cell_rect(ivec2(1, 0)),
        Rect::new(102.0, 0.0, 2.0, 2.0)
    );
    let rules = TileRules::all_solid();
    let hit = ground
        .terrain(&world.stage, &rules)
        .unwrap()
        .ray(vec2(0.0, 1.0), Vec2::X, 500.0);
    assert_eq!(hit.map(|hit| hit.distance), Some(102.0));
}

#[test]
fn a_level_goes_with_its_parent_and_takes_its_layers_from_there() {
    let mut world = World::default();
    let parent = world.stage.root_add(Place {
        layer: 5,
        ..Place::default().at(vec2(-101.0, 1.0))
    });
    let mut level = yard(&mut world);
    level.layers.insert(
        0,
        Layer {
            parallax: Vec2::splat(0.5),
            ..Layer::objects("far", [])
        },
    );
    let options = BuildOptions {
        parent: Some(parent),
        ..BuildOptions::default()
    };
    let ground = level
        .build(&mut world.stage, &options)
        .unwrap()
        .tiles("ground")
        .unwrap();
    assert_eq!(world.look(0, 0, 3, 3), ["...", ".ab", ".cd"]);
    assert_eq!(
        world.stage.layer_motion(4),
        LayerMotion::Parallax(Vec2::splat(0.5))
    );

    world.stage.node_remove(parent).unwrap();
    advance_levels(&mut world.stage, 1.0);
    assert_eq!(world.look(0, 0, 3, 3), ["..."; 3]);
    assert_eq!(ground.get(&world.stage, ivec2(1, 0)), None);
    assert!(matches!(
        ground.set(&mut world.stage, IVec2::ZERO, None),
        Err(LevelError::Stage(_))
    ));
}

#[test]
fn actors_go_after_the_layer_that_is_named() {
    let mut world = World::default();
    let level = (world.level(1.0, &[&["a"], &["b"]]))
        .with_layer(Layer::tiles("floor", grid(&["000"])))
        .with_layer(Layer::tiles("roof", grid(&["1"])));
    let options = BuildOptions {
        actors_after: Some("floor".into()),
        ..BuildOptions::default()
    };
    let mut with_hud = world.stage.clone();
    with_hud.set_layer_motion(1, LayerMotion::Fixed);
    let message = level
        .build(&mut with_hud, &options)
        .unwrap_err()
        .to_string();
    assert!(message.contains("layer 1, which is fixed"), "{message}");

    let built = level.build(&mut world.stage, &options).unwrap();
    let hero = Place::sprite(world.region(&["hh"]));
    world.stage.node_add(Some(built.actors), hero).unwrap();
    assert_eq!(world.look(0, 0, 3, 1), ["bha"]);
}

#[test]
fn what_cannot_be_built_is_named_and_leaves_no_node() {
    type Spoil = fn(&mut Level, &mut BuildOptions);
    let cases: [(Spoil, &str); 8] = [
        (
            |level, _| level.cell_size.x = f32::NAN,
            "cells cannot be NaN x 2",
        ),
        (|level, _| level.cell_size.y = 0.0, "cells cannot be 2 x 0"),
        (
            |level, _| level.layers.push(Layer::tiles("", grid(&["3"]))),
            "no tile 3 in tileset 0",
        ),
        (
            |level, _| level.tilesets[0].tiles[0].animation = vec![(9, 100)],
            "no tile 9 in tileset 0",
        ),
        (
            |level, _| level.layers[0].parallax.x = f32::NAN,
            "parallax of the layer \"ground\" is not finite",
        ),
        (
            |_, options| options.y_sort = vec!["Ground".into()],
            "no layer named \"Ground\"; it has \"east\"",
        ),
        (
            |level, options| {
                (level.layers[0].parallax.x, options.y_sort) = (0.5, vec!["ground".into()]);
            },
            "\"ground\" has parallax",
        ),
        (
            |level, _| {
                level.layers.push(Layer::objects(
                    "",
                    [Object::tile("urn", Tile::new(0).transposed(), Vec2::ZERO)],
                ));
            },
            "\"urn\" has a transposed tile",
        ),
    ];
    for (spoil, want) in cases {
        let mut world = World::default();
        let (mut level, mut options) = (yard(&mut world), BuildOptions::default());
        spoil(&mut level, &mut options);
        let message = level
            .build(&mut world.stage, &options)
            .unwrap_err()
            .to_string();
        assert!(message.contains(want), "{message}");
        assert_eq!(world.stage.node_count(), 0);
    }
}

#[test]
fn bounds_are_the_cells_and_a_picture_also_holds_what_is_offset() {
    let mut world = World::default();
    let mut level = (world.level(2.0, &[&["a"; 5]])).with_layer(Layer {
        offset: vec2(-0.5, 0.0),
        ..Layer::tiles("", grid(&["", ".00"]))
    });
    assert_eq!(level.bounds(), Rect::new(2.0, 2.0, 4.0, 2.0));
    assert_eq!(level.picture_bounds(), Rect::new(1.0, -1.0, 5.0, 5.0));

    level.size = Some(uvec2(3, 2));
    level
        .layers
        .push(Layer::image("", world.region(&["aaaaaaaaa"])));
    assert_eq!(level.bounds(), Rect::new(0.0, 0.0, 6.0, 4.0));
    assert_eq!(level.picture_bounds(), Rect::new(-1.0, 0.0, 10.0, 4.0));
    assert_eq!(Level::default().picture_bounds(), Rect::default());
}

#[test]
fn the_corners_of_the_grid_and_absurd_tiles_do_no_harm() {
    let mut world = World::default();
    let mut cells = grid(&["0"]);
    for cell in [IVec2::MIN, IVec2::MAX] {
        cells.set(cell, Tile::new(0));
    }
    assert_eq!(
        cells.iter().map(|(cell, _)| cell).collect::<Vec<_>>(),
        [IVec2::MIN, IVec2::ZERO, IVec2::MAX]
    );
    let level = world
        .level(1.0, &[&["a"]])
        .with_layer(Layer::tiles("all", cells));
    let layer = world.build(&level).tiles("all").unwrap();
    refresh_levels(&mut world.stage, f32::NAN);
    let absurd = Tile::of(usize::MAX, u32::MAX);
    assert_eq!(
        layer.set(&mut world.stage, IVec2::ZERO, absurd),
        Err(LevelError::UnknownTile(absurd))
    );
    assert_eq!(world.look(0, 0, 2, 1), ["a."]);
}
