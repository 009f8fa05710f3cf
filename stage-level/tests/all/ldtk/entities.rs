use stage_core::glam::vec2;
use stage_core::{Color, Rect};
use stage_level::*;

use super::*;

fn entities(list: Json) -> Json {
    json!([layer(
        "Entities",
        json!({"entityInstances": list, "__tilesetDefUid": null})
    )])
}

fn door(changes: Json) -> Json {
    let base = json!({"__identifier": "Door", "__pivot": [0.5, 1], "__tags": ["exit"], "__tile": null,
        "iid": "iid-door", "defUid": 20, "px": [2, 2], "width": 4, "height": 2});
    with(base, changes)
}

#[test]
fn an_entity_is_an_object() {
    let mut game = Game::new();
    let defs = json!({"entities": [{"uid": 20, "renderMode": "Ellipse"}]});
    let level = game
        .load(&simple(defs, entities(json!([door(json!({}))]))))
        .unwrap();
    let built = game.world.build(&level);
    let door = built.object_by_iid("iid-door").unwrap();
    assert_eq!(
        (&*door.name, &*door.class, &door.tags[..]),
        ("Door", "Door", &["exit".to_owned()][..])
    );
    assert_eq!(
        (door.pos, door.bounds()),
        (vec2(2.0, 2.0), Rect::new(0.0, 0.0, 4.0, 2.0))
    );
    assert_eq!(door.shape, ObjectShape::Ellipse);
}

#[test]
fn an_entity_shows_its_tile_by_its_render_mode() {
    let shown = door(json!({"__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 2, "h": 2}}));
    for (mode, expected) in [
        ("Stretch", ["aabb", "ccdd"]),
        ("FitInside", [".ab.", ".cd."]),
        ("Cover", ["ccdd", "ccdd"]),
        ("Repeat", ["abab", "cdcd"]),
        ("FullSizeCropped", [".ab.", ".cd."]),
        ("FullSizeUncropped", [".ab.", ".cd."]),
        ("NineSlice", ["abbb", "cddd"]),
    ] {
        let defs = json!({"entities": [{"uid": 20, "tileRenderMode": mode, "nineSliceBorders": [0, 0, 0, 1]}]});
        let mut game = Game::new();
        assert_eq!(
            game.draw(&simple(defs, entities(json!([shown])))),
            expected,
            "{mode}"
        );
        assert!(game.warnings.is_empty());
    }
}

#[test]
fn an_entity_of_version_0_9_has_its_tile_and_the_tags_of_its_definition() {
    let mut game = Game::new();
    let old = json!({"__identifier": "Door", "__pivot": [0, 0], "defUid": 20, "px": [0, 0], "width": 2,
        "height": 2, "__tile": {"tilesetUid": 1, "srcRect": [2, 0, 2, 2]}});
    let project = simple(
        json!({"entities": [{"uid": 20, "tags": ["exit"]}]}),
        entities(json!([old])),
    );
    let level = game
        .load(&with(project, json!({"jsonVersion": "0.9.3"})))
        .unwrap();
    assert_eq!(game.show(&level), ["e...", ".f.."]);
    assert_eq!(game.world.build(&level).objects[0].tags, ["exit"]);
}

#[test]
fn an_entity_whose_picture_is_an_icon_or_is_missing_is_a_rectangle() {
    let shown = door(json!({"__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 2, "h": 2}}));
    let icons = json!({"relPath": null, "embedAtlas": "LdtkIcons"});
    for (set, warnings) in [(icons, 0), (json!({"relPath": "gone.png"}), 1)] {
        let (mut game, defs) = (Game::new(), json!({"tilesets": [tileset(set)]}));
        let level = game.load(&simple(defs, entities(json!([shown])))).unwrap();
        assert_eq!(game.world.build(&level).objects[0].shape, ObjectShape::Rect);
        assert_eq!(game.warnings.len(), warnings);
    }
}

#[test]
fn fields_of_every_type_are_properties() {
    let mut game = Game::new();
    let reference = json!({"entityIid": "e", "layerIid": "y", "levelIid": "l", "worldIid": "w"});
    let fields = json!([
        field("int", "Int", json!(-3)),
        field("float", "Float", json!(2)),
        field("bool", "Bool", json!(true)),
        field("line", "String", json!("café")),
        field("lines", "Multilines", json!("a\n\\n")),
        field("color", "Color", json!("#FF8000")),
        field("local", "LocalEnum.Item", json!("Key")),
        field("extern", "ExternEnum.Foe", json!("Bat")),
        field("file", "FilePath", json!("..\\music\\cave.ogg")),
        field("point", "Point", json!({"cx": 3, "cy": 0})),
        field(
            "tile",
            "Tile",
            json!({"tilesetUid": 1, "x": 1, "y": 0, "w": 3, "h": 2})
        ),
        field("to", "EntityRef", reference),
        field("list", "Array<Int>", json!([1, null, 3.0])),
        field("none", "String", json!(null)),
        field("new", "Curve", json!([1])),
    ]);
    let layers = entities(json!([door(json!({"fieldInstances": fields}))]));
    let hall = with(level("Hall", layers), json!({"fieldInstances": fields}));
    game.png("maps/tiles.png", &["abe.", "cd.f"]);
    game.save("maps/game.ldtk", &project(json!({}), json!([hall])));
    let level: Level = game.open("maps/game.ldtk", None).unwrap();
    game.warned(r#"the field "new" has a type that is not known"#);

    let mut found = game.world.build(&level).objects[0].properties.clone();
    assert_eq!(found, level.properties);
    let tile = found.tile("tile").unwrap();
    assert_eq!(
        (&*tile.tileset, tile.rect),
        ("Main", Rect::new(1.0, 0.0, 3.0, 2.0))
    );
    assert_eq!(tile.region.as_ref().unwrap().texels().to_rect(), tile.rect);
    let to = found.entity("to").unwrap();
    assert_eq!([&to.entity, &to.level, &to.world], ["e", "l", "w"]);
    found.remove("tile");
    found.remove("to");
    let expected = Properties::new()
        .with("int", -3)
        .with("float", 2.0)
        .with("bool", true)
        .with("line", "café")
        .with("lines", "a\n\\n")
        .with("color", Color::hex(0xff_8000))
        .with("local", "Key")
        .with("extern", "Bat")
        .with("file", Value::File("music/cave.ogg".into()))
        .with("point", Value::Point(vec2(7.0, 1.0)))
        .with("list", Value::List(vec![1.into(), Value::Unset, 3.into()]));
    assert_eq!(found, expected);
}
