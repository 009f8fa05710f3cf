use stage_core::{Color, Rng};
use stage_level::*;

use super::mutation::{mutate, survives};
use super::{Project, map};

const PROJECT: &str = r##"{"folders": ["."], "properties": [{"name": "start", "type": "file", "value": "a.tmx"}],
"propertyTypes": [
 {"type": "class", "name": "Chest", "useAs": ["object", "tile"], "members": [
  {"name": "a", "type": "string", "value": "class"}, {"name": "b", "type": "string", "value": "class"},
  {"name": "c", "type": "string", "value": "class"}, {"name": "d", "type": "string", "value": "class"},
  {"name": "key", "type": "object", "value": 0}, {"name": "glow", "type": "color", "value": "#ffff0000"}]},
 {"type": "class", "name": "Room", "useAs": ["map", "layer", "tileset"], "members": [
  {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"weight": 4}}]},
 {"type": "class", "name": "Room", "useAs": ["object"], "members": [{"name": "z", "type": "int", "value": 1}]},
 {"type": "class", "name": "Loot", "members": [
  {"name": "weight", "type": "float", "value": 1}, {"name": "icon", "type": "file", "value": "art/coin.png"},
  {"name": "tint", "type": "color", "value": ""}, {"name": "owner", "type": "object", "value": 0},
  {"name": "lock", "type": "class", "propertyType": "Lock", "value": {}}]},
 {"type": "class", "name": "Lock", "useAs": ["property"], "members": [
  {"name": "sides", "type": "int", "propertyType": "Sides", "value": 5}]},
 {"type": "enum", "name": "Sides", "storageType": "int", "values": ["north", "east", "south"], "valuesAsFlags": true},
 {"type": "enum", "name": "Size", "storageType": "string", "values": ["small", "large"], "valuesAsFlags": false}
]}"##;

fn project(text: &str) -> Project {
    let mut project = Project::new();
    project.files.insert("game/x.tiled-project", text);
    project.classes = Some("game/x.tiled-project");
    project
}

fn loot(weight: f64) -> Properties {
    let lock = Value::Class("Lock".into(), Properties::new().with("sides", 5));
    (Properties::new().with("weight", weight).with("lock", lock))
        .with("icon", Value::File("game/art/coin.png".into()))
}

fn objects(level: &Level) -> &[Object] {
    let LayerContent::Objects(objects) = &level.layers[0].content else {
        panic!("the first layer has objects");
    };
    objects
}

#[test]
fn an_object_overrides_its_template_its_tile_and_last_its_class() {
    let mut project = project(PROJECT);
    let set = |names: &str, value| {
        let all =
            (names.chars()).map(|name| format!(r#"<property name="{name}" value="{value}"/>"#));
        format!("<properties>{}</properties>", all.collect::<String>())
    };
    project.files.insert(
        "../outside/set.tsx",
        format!(
            r#"<tileset><tile id="0" class="Chest"><image source="t.png"/>{}</tile></tileset>"#,
            set("bcd", "tile")
        ),
    );
    project.png("../outside/t.png", &["a"]);
    let tileset = r#"<tileset firstgid="3" source="../outside/set.tsx"/>"#;
    let template = format!(
        r#"<template>{tileset}<object gid="3">{}</object></template>"#,
        set("cd", "template")
    );
    project.files.insert("box.tx", template);
    let body = format!(
        r#"{tileset}<objectgroup><object template="box.tx">{}
        <properties><property name="glow" type="color" value=""/></properties></object>
        <object gid="3" class="Room"/></objectgroup>"#,
        set("d", "object")
    );
    let level = project.load(map("", &body)).unwrap();

    let from_tile = Properties::new()
        .with("b", "tile")
        .with("c", "tile")
        .with("d", "tile");
    let tile = from_tile.clone().with("a", "class");
    let [chest, room] = objects(&level) else {
        panic!("it has two objects")
    };
    assert_eq!(
        chest.properties,
        tile.clone().with("c", "template").with("d", "object")
    );
    // An object with a class of its own takes nothing from the class of its tile.
    assert_eq!(room.properties, from_tile.with("z", 1));
    assert_eq!(
        level.tilesets[1].tiles[0].properties,
        tile.with("glow", Color::rgb(1.0, 0.0, 0.0))
    );
}

#[test]
fn maps_layers_and_tilesets_take_the_class_that_is_for_them() {
    let body = r#"<group class="Room"/><group class="Chest"/><group class="Loot"/>
        <tileset firstgid="9" class="Room"/>"#;
    let level = project(PROJECT).load(map(r#"class="Room""#, body)).unwrap();
    let want = Properties::new().with("loot", Value::Class("Loot".into(), loot(4.0)));
    let layers: Vec<_> = level.layers.iter().map(|layer| &layer.properties).collect();
    assert_eq!(layers, [&want, &Properties::new(), &Properties::new()]);
    assert_eq!(
        [&level.properties, &level.tilesets[1].properties],
        [&want; 2]
    );
}

#[test]
fn the_project_gives_the_members_of_a_json_class_their_types() {
    let text = r##"{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [], "properties": [
      {"name": "one", "type": "class", "propertytype": "Loot",
       "value": {"weight": 2, "tint": "#ff0000ff", "owner": 7, "icon": "gem.png", "lock": {}}},
      {"name": "many", "type": "list", "value": [{"type": "class", "propertytype": "Loot", "value": {"weight": "heavy"}}]}]}"##;
    let found = project(PROJECT).load(text).unwrap().properties;
    let want = (loot(2.0).with("tint", Color::rgb(0.0, 0.0, 1.0)))
        .with("owner", Value::Object(7))
        .with("icon", Value::File("gem.png".into()));
    assert_eq!(found.class("one"), Some(&want));
    let stale = Value::Class("Loot".into(), loot(0.0).with("weight", "heavy"));
    assert_eq!(found.list("many"), Some(&[stale][..]));
}

#[test]
fn a_project_has_its_enums_and_its_own_properties() {
    let mut project = project(&format!("\u{feff}{}", PROJECT.replace('\n', "\r\n")));
    let mut assets = project.assets();
    let types =
        assets.load_now::<TiledProject>("game/x.tiled-project", &mut project.world.resources);
    let types = types.unwrap();
    assert_eq!(types.properties().file("start"), Some("game/a.tmx"));
    assert_eq!(types.enum_values("Size").unwrap(), ["small", "large"]);
    assert_eq!(types.enum_names("Sides", &5.into()), ["north", "south"]);
    assert_eq!(
        types.enum_names("Sides", &"east,south".into()),
        ["east", "south"]
    );
    assert_eq!(types.enum_names("Size", &1.into()), ["large"]);
    assert_eq!(types.enum_names("Size", &"huge".into()), [""; 0]);
}

#[test]
fn the_object_types_of_older_versions_serve_too() {
    let xml = r#"<objecttypes><objecttype name="Bat"><property name="hp" type="int" default="3"/></objecttype></objecttypes>"#;
    let json = r#"[{"name": "Bat", "properties": [{"name": "hp", "type": "int", "value": 3}]}]"#;
    let naming = r#"{"objectTypesFile": "types.xml"}"#;
    let text = map("", r#"<objectgroup><object type="Bat"/></objectgroup>"#);
    for types in [xml, json, naming] {
        let mut project = project(types);
        project.files.insert("game/types.xml", xml);
        let level = project.load(&*text).unwrap();
        assert_eq!(objects(&level)[0].properties.int("hp"), Some(3));
    }
    let mut project = project(naming);
    project.load(text).unwrap();
    project.warned(&["types.xml: no such file"]);
}

#[test]
fn a_change_to_the_project_reloads_the_map() {
    let mut project = project(PROJECT);
    project.files.insert("map.tmx", map(r#"class="Room""#, ""));
    let mut assets = project.assets();
    let handle = assets.load::<Level>("map.tmx");
    assets.wait_all(&mut project.world.resources);
    let edited = PROJECT.replace("\"weight\": 4", "\"weight\": 6");
    project.files.insert("game/x.tiled-project", edited);
    assets.reload_changed();
    assets.wait_all(&mut project.world.resources);
    let level = assets.get(&handle).unwrap();
    assert_eq!(level.properties.class("loot"), Some(&loot(6.0)));
}

#[test]
fn classes_cannot_hold_themselves_or_multiply_without_end() {
    let class = |index: usize, inner: usize| {
        let member =
            |name| format!(r#"{{"name": "{name}", "type": "class", "propertyType": "c{inner}"}}"#);
        let members = [member("a"), member("b")].join(",");
        format!(r#"{{"name": "c{index}", "useAs": ["map", "property"], "members": [{members}]}}"#)
    };
    let text = map(r#"class="c0""#, "");
    project(&format!("[{},{}]", class(0, 1), class(1, 0))).refuses(&*text, "holds itself");

    let doubling: Vec<_> = (0..60).map(|index| class(index, index + 1)).collect();
    let mut large = project(&format!("[{}]", doubling.join(",")));
    large.limits.text_bytes = 100_000;
    large.refuses(&*text, "the limit `text_bytes` is 100000");

    project(r#"{"objectTypesFile": "x.tiled-project"}"#).refuses(&*text, "includes itself");
    project("{}").refuses(
        &*text,
        "x.tiled-project:1:1: this JSON is not a Tiled project",
    );
    project(&PROJECT.replace("\"value\": 5", "\"value\": 5.5")).refuses(
        &*text,
        "x.tiled-project:15:70: the property \"sides\" is \"5.5\"",
    );
}

#[test]
fn a_mutated_project_loads_or_fails_without_a_panic() {
    let (mut rng, mut project, mut loaded) = (Rng::new(18), project(""), 0);
    let text = map(
        r#"class="Room""#,
        r#"<objectgroup><object class="Chest"/></objectgroup>"#,
    );
    project.files.insert("map.tmx", text);
    for _ in 0..400 {
        let mut bytes = Vec::from(PROJECT);
        mutate(&mut rng, &mut bytes);
        project.files.insert("game/x.tiled-project", bytes);
        loaded += usize::from(survives(&mut project));
    }
    assert!((40..360).contains(&loaded), "{loaded}");
}
