use stage_core::{Color, Rng};
use stage_level::*;

use super::mutation::{mutate, survives};
use super::{Project, twins};

/// A map of 2 x 1 cells of 2 x 2, with `layers` from line 3 on.
fn map(layers: &str) -> String {
    format!(
        r#"{{"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2, "tilesets": [
{{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}}], "layers": [
{layers}]}}"#
    )
}

/// All of a level but the generations of its textures, which differ between any two stores.
fn describe(level: &Level) -> String {
    let text = format!("{level:?}");
    let parts = text.split("generation: ");
    parts
        .map(|part| part.trim_start_matches(char::is_numeric))
        .collect()
}

#[test]
fn a_map_reads_the_same_in_either_form_and_in_any_mix() {
    let mut rng = Rng::new(16);
    for _ in 0..100 {
        let (map, set) = (twins::map(&mut rng), twins::tileset(&mut rng));
        let files = [
            ("map", map),
            ("set", set),
            ("kit", twins::template(&mut rng)),
        ];
        let [xml, json, mixed] = [0, 7, 1 + rng.below(6)].map(|as_json| {
            let mut project = Project::new();
            for (bit, (path, file)) in files.iter().enumerate() {
                let is_json = as_json >> bit & 1 == 1;
                (project.files).insert(path, if is_json { file.json() } else { file.xml() });
            }
            describe(&project.open("map").unwrap())
        });
        assert_eq!(xml, json, "{}", files[0].1.json());
        assert_eq!(xml, mixed);
    }
}

#[test]
fn the_forms_of_tiled_before_1_2_are_read() {
    let text = r##"{"version": 1, "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
      "properties": {"lives": 3, "speed": 2, "sky": "#ff0000ff", "note": "7"},
      "propertytypes": {"lives": "int", "speed": "float", "sky": "color"},
      "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 2, "tileheight": 2, "properties": {},
        "tiles": {"1": {"type": "lava", "animation": [{"tileid": 0, "duration": 40}], "terrain": [0, 0, -1, 0]}},
        "tileproperties": {"0": {"solid": "true"}, "1": {"hurts": true}},
        "tilepropertytypes": {"1": {"hurts": "bool"}}}],
      "layers": [{"type": "tilelayer", "data": [-2147483647, 0], "width": 2.0, "height": 1, "x": 0, "y": 0},
        {"type": "objectgroup", "objects": [{"gid": -2147483647, "x": 2, "y": 2, "ellipse": false, "name": null}]}]}"##;
    let mut project = Project::new();
    let level = project.load(text).unwrap();
    let want = (Properties::new().with("lives", 3).with("speed", 2.0))
        .with("sky", Color::rgb(0.0, 0.0, 1.0))
        .with("note", "7");
    assert_eq!(level.properties, want);
    let [wall, lava] = &level.tilesets[0].tiles[..] else {
        panic!("it has two tiles");
    };
    assert_eq!(wall.properties.string("solid"), Some("true"));
    assert_eq!(
        (
            &*lava.class,
            lava.properties.bool("hurts"),
            &lava.animation[..]
        ),
        ("lava", Some(true), &[(0, 40)][..])
    );
    assert_eq!(project.show(&level), ["baba", "dcdc"]);
}

#[test]
fn a_script_may_quote_a_cell_or_give_it_a_point() {
    let layer = r#"{"type": "tilelayer", "data": ["2", 1.0]}"#;
    assert_eq!(Project::new().draw(map(layer)), ["eeab", "eecd"]);
}

#[test]
fn the_members_of_an_unknown_class_take_their_types_from_their_json() {
    let layer = r#"{"type": "group", "properties": [{"name": "p", "type": "class", "propertytype": "P",
        "value": {"n": 1, "f": 1.5, "s": "x", "in": {"b": true}, "l": [{"type": "int", "value": 2}, null]}}]}"#;
    let level = Project::new().load(map(layer)).unwrap();
    let want = (Properties::new().with("n", 1).with("f", 1.5).with("s", "x"))
        .with(
            "in",
            Value::Class("".into(), Properties::new().with("b", true)),
        )
        .with("l", Value::List(vec![2.into(), Value::Unset]));
    assert_eq!(level.layers[0].properties.class("p"), Some(&want));
}

#[test]
fn json_loads_however_it_was_saved_and_reloads() {
    let tileset = "{\n\"tilewidth\": 1, \"tileheight\": 1,\n\"image\": \".\\\\e\\u0301.png\"}";
    let text = r#"
{"width": 2, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [{"type": "tilelayer", "data": [
  2,
  1]}], "tilesets": [{"firstgid": 1, "source": "My Art\\décor.json"}]}"#;
    let mut project = Project::new();
    project.png("My Art/é.png", &["abcd"]);
    for (path, text) in [("map.json", text), ("My Art/décor.json", tileset)] {
        (project.files).insert(path, format!("\u{feff}{}", text.replace('\n', "\r\n")));
    }
    let mut assets = project.assets();
    let handle = assets.load::<Level>("map.json");
    assets.wait_all(&mut project.world.resources);
    assert_eq!(project.show(assets.get(&handle).unwrap()), ["ba"]);

    (project.files).insert(
        "My Art/décor.json",
        tileset.replace('{', "{\"spacing\": 1,"),
    );
    assets.reload_changed();
    assets.wait_all(&mut project.world.resources);
    assert_eq!(project.show(assets.get(&handle).unwrap()), ["ca"]);
}

#[test]
fn a_fault_has_its_line_its_column_and_its_cause() {
    let cases = [
        (
            r#"{"type": "group", "name": "é", "opacity": "0,5"}"#,
            r#":3:43: `opacity` is "0,5", but must be a finite number"#,
        ),
        (
            r#"{"type": "imagelayer", "image": "tiles.png", "transparentcolor": 1}"#,
            ":3:66: `transparentcolor` is \"1\"",
        ),
        (
            "{\"type\": \"tilelayer\", \"data\": [1,\n   true]}",
            ":4:4: \"true\" is not the number of a tile",
        ),
        (
            r#"{"type": "tilelayer", "data": [1]}"#,
            ":3:31: this data holds 1 cells",
        ),
        (
            r#"{"type": "tilelayer", "chunks": [{}]}"#,
            ":3:34: this chunk needs a `width`",
        ),
        (
            r#"{"type": "group", "layers": 5}"#,
            ":3:29: this must be an array",
        ),
        (
            r#"{"type": "sound"}"#,
            ":3:10: \"sound\" is no type of layer",
        ),
        (
            "{\"type\": \"group\",\n\"mode\": \"darken\"}",
            "the blend mode \"darken\", on line 4,",
        ),
        (
            r#"{"type": "group", "name": "\ud800"}"#,
            ":3:27: this must be valid Unicode",
        ),
        (r#"{"type": "group",}"#, ":3:18: this is not valid JSON"),
        ("7", ":3:1: this must be an object"),
    ];
    let mut project = Project::new();
    for (layer, want) in cases {
        project.refuses(map(layer), want);
    }
    project.refuses(&map("")[..30], "the JSON is cut off");
    project.refuses(
        r#"{"type": "tileset"}"#,
        "not a Tiled map: its type is \"tileset\"",
    );
}

#[test]
fn json_is_limited_and_fits_a_small_stack() {
    let groups =
        |depth| map(&(r#"{"type": "group", "layers": ["#.repeat(depth) + &"]}".repeat(depth)));
    let values = |open: &str, close: &str, depth| {
        let value = format!("{}1{}", open.repeat(depth), close.repeat(depth));
        map(&format!(
            r#"{{"type": "group", "properties": {{"a": {value}}}}}"#
        ))
    };
    super::on_a_small_stack(move || {
        let mut project = Project::new();
        project.refuses(
            groups(256),
            "257 levels deep, on line 3: the limit `nesting` is 256",
        );
        project.limits.nesting = u64::MAX;
        project.load(groups(511)).unwrap();
        project.load(values("{\"a\":", "}", 250)).unwrap();
        project.load(values("[", "]", 500)).unwrap();
        project.refuses(values("[", "]", 5000), "`nesting` is 512");
        project.limits.text_bytes = 1000;
        let objects = format!(
            r#"{{"type": "objectgroup", "objects": [{}{{}}]}}"#,
            "{},".repeat(99)
        );
        project.refuses(map(&objects), "the limit `text_bytes` is 1000");
    });
}

#[test]
fn mutated_json_loads_or_fails_without_a_panic() {
    let (mut rng, mut loaded) = (Rng::new(17), 0);
    for round in 0..600 {
        let mut project = Project::new();
        let (map, set) = (twins::map(&mut rng), twins::tileset(&mut rng));
        let files = [
            ("map.tmx", map),
            ("set", set),
            ("kit", twins::template(&mut rng)),
        ];
        for (index, (path, file)) in files.into_iter().enumerate() {
            let mut bytes = file.json().into_bytes();
            if round % 3 == index {
                (0..=rng.below(3)).for_each(|_| mutate(&mut rng, &mut bytes));
            }
            project.files.insert(path, bytes);
        }
        loaded += usize::from(survives(&mut project));
    }
    assert!((60..540).contains(&loaded), "{loaded}");
}

#[test]
fn members_items_and_passes_over_nested_text_are_counted() {
    let members = String::from_iter((0..700).map(|key| format!(r#""{key}":0,"#)));
    let points = format!(r#"{{"polygon": [{}{{}}]}}"#, "{},".repeat(700));
    let large = format!(r#"{{"type": "group", "name": "{}"}}"#, "x".repeat(7000));
    let mut project = Project::new();
    for layers in [
        format!(r#"{{{members} "type": "group"}}"#),
        format!(r#"{{"type": "objectgroup", "objects": [{points}]}}"#),
        r#"{"type": "group", "layers": ["#.repeat(40) + &large + &"]}".repeat(40),
    ] {
        project.limits.text_bytes = 100_000;
        project.load(map(&layers)).unwrap();
        project.limits.text_bytes = 10_000;
        assert!(map(&layers).len() < 10_000);
        project.refuses(map(&layers), "the limit `text_bytes` is 10000");
    }
}
