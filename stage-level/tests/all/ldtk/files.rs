use std::sync::{Arc, Mutex};

use stage_assets::{Request, Source};
use stage_level::WorldMap;

use super::*;

fn drawn(name: &str, src: i32) -> Json {
    level(name, json!([tiles(json!([tile([0, 0], [src, 0])]))]))
}

/// Saves a level in a file of its own, and returns what the project says of it.
pub(super) fn external(game: &Game, level: Json) -> Json {
    let path = format!("game/{}.ldtkl", level["identifier"].as_str().unwrap());
    game.save(&path, &level);
    with(
        level,
        json!({"layerInstances": null, "externalRelPath": path}),
    )
}

#[test]
fn how_a_file_is_written_and_named_changes_nothing() {
    let mut game = Game::new();
    game.png("décor/été.png", &["abe.", "cd.f"]);
    let defs = json!({"tilesets": [tileset(json!({"relPath": ".\\de\u{301}cor\\été.png"}))]});
    let project = project(defs, json!([drawn("Hall", 0)]));
    let pretty = format!("{project:#}");
    let wide = "\u{feff}".encode_utf16().chain(pretty.encode_utf16());
    for (path, bytes) in [
        ("minified.ldtk", project.to_string().into_bytes()),
        (
            "windows.LDTK",
            format!("\u{feff}{}", pretty.replace('\n', "\r\n")).into(),
        ),
        ("wide.ldtk", wide.flat_map(u16::to_le_bytes).collect()),
        ("renamed.json", pretty.clone().into()),
    ] {
        game.files.insert(path, bytes);
        let level = game.open(path, None).unwrap();
        assert_eq!(game.show(&level), ["ab..", "cd.."], "{path}");
    }
}

#[test]
fn text_can_stand_in_for_a_project() {
    let mut game = Game::new();
    let text = project(json!({}), json!([drawn("Hall", 0)])).to_string();
    let mut assets = game.assets();
    let handle = assets.load_str::<Level>("typed.ldtk", &text);
    let level = assets.wait(&handle, &mut game.world.resources).unwrap();
    assert_eq!(game.show(level), ["ab..", "cd.."]);
}

#[cfg(feature = "tiled")]
#[test]
fn one_loader_reads_both_editors_files() {
    let game = Game::new();
    game.save("game.ldtk", &simple(json!({}), json!([])));
    game.files.insert(
        "map.ldtk",
        r#"<map width="3" height="1" tilewidth="5" tileheight="5"/>"#,
    );
    let mut assets = Assets::without_thread(game.files);
    stage_level::register_tiled(&mut assets);
    let widths = ["game.ldtk", "map.ldtk"].map(|path| {
        let level = assets.load_now::<Level>(path, &mut Default::default());
        level.unwrap().bounds().max.x
    });
    assert_eq!(widths, [4.0, 15.0]);
}

struct Logged(Memory, Arc<Mutex<Vec<String>>>);

impl Source for Logged {
    fn read(&self, request: Request) {
        self.1.lock().unwrap().push(request.path().into());
        self.0.read(request);
    }
}

#[test]
fn a_project_is_read_once_and_a_levels_file_only_when_it_is_wanted() {
    let (mut game, log) = (Game::new(), Arc::default());
    let levels = ["A", "B", "C"].map(|name| external(&game, drawn(name, 2)));
    game.save("game.ldtk", &project(json!({}), json!(levels)));
    let mut assets = Assets::without_thread(Logged(game.files.clone(), Arc::clone(&log)));
    register_levels(&mut assets);

    let world = assets.load_part::<WorldMap>("game.ldtk", "World");
    let world = assets
        .wait(&world, &mut game.world.resources)
        .unwrap()
        .clone();
    let handles = [0, 2].map(|index| world.levels[index].load(&mut assets));
    assets.wait_all(&mut game.world.resources);
    assert_eq!(
        game.show(assets.get(&handles[1]).unwrap()),
        ["e...", ".f.."]
    );
    let mut read = log.lock().unwrap().clone();
    read.sort();
    assert_eq!(
        read,
        ["game.ldtk", "game/A.ldtkl", "game/C.ldtkl", "tiles.png"]
    );
}

#[test]
fn a_level_reloads_when_its_file_its_project_or_its_image_changes() {
    let mut game = Game::new();
    let levels = json!([external(&game, drawn("A", 0))]);
    game.save("game.ldtk", &project(json!({}), levels.clone()));
    let mut assets = game.assets();
    assets.set_reloading(true);
    let handle = assets.load_part::<Level>("game.ldtk", "A");
    let mut look = |game: &mut Game| {
        assets.reload_changed();
        assets.wait_all(&mut game.world.resources);
        game.show(assets.get(&handle).unwrap()).remove(0)
    };
    assert_eq!(look(&mut game), "ab..");
    external(&game, drawn("A", 2));
    assert_eq!(look(&mut game), "e...");
    game.png("tiles.png", &["abgh", "cd.f"]);
    assert_eq!(look(&mut game), "gh..");
    game.png("other.png", &["..ij", "...."]);
    let defs = json!({"tilesets": [tileset(json!({"relPath": "other.png"}))]});
    game.save("game.ldtk", &project(defs, levels));
    assert_eq!(look(&mut game), "ij..");
}

#[test]
fn an_integer_may_be_written_with_a_point() {
    fn pointed(json: &mut Json) {
        match json {
            Json::Number(number) => *json = json!(number.as_f64()),
            Json::Array(items) => items.iter_mut().for_each(pointed),
            Json::Object(members) => members.values_mut().for_each(pointed),
            _ => {}
        }
    }
    let mut game = Game::new();
    let defs = json!({"tilesets": [tileset(json!({"customData": [{"tileId": 0, "data": "x"}]}))],
        "layers": [{"uid": 10, "__type": "IntGrid", "intGridValues": [{"value": 1, "groupUid": 0}]}]});
    let walls = layer(
        "IntGrid",
        json!({"intGridCsv": [1, 0], "autoLayerTiles": [tile([0, 0], [0, 0])]}),
    );
    let mut project = simple(defs, json!([walls]));
    pointed(&mut project);
    assert_eq!(game.draw(&project), ["ab..", "cd.."]);
    for (width, want) in [
        (4.5, "4.5 is not an integer"),
        (-4.0, "-4.0 is out of range"),
    ] {
        project["levels"][0]["pxWid"] = json!(width);
        game.refuses(&project, want);
    }
}
