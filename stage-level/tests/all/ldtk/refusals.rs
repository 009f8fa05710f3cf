use stage_level::WorldMap;

use super::*;

fn entity_with(changes: Json) -> Json {
    with(
        json!({"__identifier": "Door", "px": [2, 0], "defUid": 20}),
        changes,
    )
}

fn entities(list: Json) -> Json {
    json!([layer("Entities", json!({"entityInstances": list}))])
}

#[test]
fn a_fault_in_the_text_is_told_with_its_line_and_column() {
    let mut game = Game::new();
    for (line, expected) in [
        (
            r#""defaultGridSize": 0,"#,
            "2:20: a grid size must be from 1 to 65535, not 0",
        ),
        (
            r#""levels": [{"identifier": "é"}],"#,
            "2:30: missing field `pxWid`",
        ),
        (
            r#""levels": [{"__bgColor": "red"}],"#,
            r##"2:31: "red" is not a colour like "#ff8000""##,
        ),
        (
            r#""levels": [{"worldX": 1e40}],"#,
            "2:27: the number 1e40 is too large",
        ),
        (
            r#""worldLayout": "Spiral","#,
            "2:23: unknown variant `Spiral`",
        ),
        ("oops", "2:1: this is not valid JSON"),
    ] {
        game.files.insert(
            "game.ldtk",
            format!("{{\n{line}\n\"jsonVersion\": \"1.5.3\"}}"),
        );
        let error = game
            .open::<Level>("game.ldtk", None)
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with(&format!("game.ldtk:{expected}")),
            "{error}"
        );
    }
}

#[test]
fn a_fault_in_a_level_is_told_with_where_it_is() {
    let mut game = Game::new();
    let door =
        entity_with(json!({"fieldInstances": [field("keys", "Array<Int>", json!([1, "two"]))]}));
    game.refuses(
        &simple(json!({}), entities(json!([door]))),
        r#"in the level "Hall", in the layer "Entities", in the entity at (2, 0) of the class "Door", in the field "keys", "two" is not of the type "Int""#,
    );
    for (values, want) in [
        (
            json!({"intGridCsv": [0, 0, 70000]}),
            "the cell (0, 1) holds 70000",
        ),
        (json!({"intGridCsv": [1], "__cWid": 0}), "`__cWid` is 0"),
        (json!({"intGridCsv": null}), "there is no `intGridCsv`"),
    ] {
        game.refuses(&simple(json!({}), json!([layer("IntGrid", values)])), want);
    }
    let gone = json!({"tilesets": [tileset(json!({"relPath": "gone.png"}))]});
    let project = simple(gone, json!([tiles(json!([tile([0, 0], [0, 0])]))]));
    game.refuses(&project, "it needs gone.png: no such file");
}

#[test]
fn what_is_not_a_project_of_a_known_version_is_refused_as_such() {
    let mut game = Game::new();
    game.refuses(
        &json!({"jsonVersion": "2.0.0", "levels": 7}),
        r#"version "2.0.0" of LDtk's format"#,
    );
    game.refuses(
        &json!({"jsonVersion": "0.6.2"}),
        "too old; save it with 0.9 or later",
    );
    game.refuses(&json!({"name": "npm"}), "not an LDtk project");
    game.refuses(
        &level("Hall", json!([])),
        "this is one level of an LDtk project",
    );
    game.refuses(&project(json!({}), json!([])), "the project has no level");
    game.refuses(
        &simple(json!({}), json!(null)),
        "neither `layerInstances` nor",
    );

    let level = game.open::<Level>("game.ldtk", Some("hall")).unwrap_err();
    assert_eq!(
        level.to_string(),
        r#"game.ldtk: the world has no level named "hall"; it has "Hall""#
    );
    let world = game
        .open::<WorldMap>("game.ldtk", Some("Moon"))
        .unwrap_err();
    assert!(
        world
            .to_string()
            .ends_with(r#"no world named "Moon"; it has "World""#)
    );
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    let mut game = Game::new();
    let one = json!([tiles(json!([tile([0, 0], [0, 0])]))]);
    let huge = tileset(json!({"pxWid": 4_000_000_000_u32, "pxHei": 4_000_000_000_u32}));
    game.refuses(
        &simple(json!({"tilesets": [huge]}), one.clone()),
        "the most for a tileset is 524287",
    );

    (game.limits.cells, game.limits.text_bytes) = (1000, 100_000);
    let scattered: Vec<_> = (0..99).map(|step| tile([step * 64, 0], [0, 0])).collect();
    game.refuses(
        &simple(json!({}), json!([tiles(json!(scattered))])),
        "the limit `cells`",
    );

    let dot = json!({"__tile": {"tilesetUid": 1, "w": 1, "h": 1}, "width": 40, "height": 40});
    let defs = json!({"entities": [{"uid": 20, "tileRenderMode": "Repeat"}]});
    game.refuses(
        &simple(defs, entities(json!(vec![entity_with(dot); 9]))),
        "the limit `cells`",
    );

    let long = "x".repeat(5000);
    let defs = json!({"entities": [{"uid": 20, "tags": [long]}]});
    let many = entities(json!(vec![entity_with(json!({})); 30]));
    game.refuses(&simple(defs, many), "the limit `text_bytes`");
    let tagged = tileset(json!({"enumTags": [{"enumValueId": long, "tileIds": vec![0; 30]}]}));
    game.refuses(
        &simple(json!({"tilesets": [tagged]}), one),
        "the limit `text_bytes`",
    );
}

#[test]
fn lists_are_counted_as_they_are_parsed() {
    let mut game = Game::new();
    game.limits.text_bytes = 10_000;
    let (objects, zeros) = ("{},".repeat(3000) + "{}", "0,".repeat(3000) + "0");
    let level = |rest| format!(r#"{{"identifier": "A", "pxWid": 1, "pxHei": 1, {rest}}}"#);
    let wordy = level(format!(
        r#""fieldInstances": [{{"__identifier": "a", "__type": "Array<Int>", "__value": [{zeros}]}}]"#
    ));
    game.files.insert("A.ldtkl", wordy.clone());
    for body in [
        format!(r#""defs": {{"entities": [{objects}]}}"#),
        format!(r#""worlds": [{objects}]"#),
        format!(r#""toc": [{objects}]"#),
        format!(r#""toc": [{{"instancesData": [{{"fields": [{zeros}]}}]}}]"#),
        format!(r#""levels": [{wordy}]"#),
        format!(
            r#""levels": [{}]"#,
            level(r#""externalRelPath": "A.ldtkl""#.into())
        ),
    ] {
        game.files.insert(
            "game.ldtk",
            format!(r#"{{"jsonVersion": "1.5.3", {body}}}"#),
        );
        let error = game
            .open::<Level>("game.ldtk", None)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("in memory, on line 1: the limit `text_bytes`"),
            "{error}"
        );
    }
}
