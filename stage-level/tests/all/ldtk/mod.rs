mod entities;
mod files;
mod layers;
mod mutation;
mod refusals;
mod worlds;

use serde_json::{Value as Json, json};
use stage_assets::{AssetError, Assets, Limits, Memory, encode_png};
use stage_core::Filter;
use stage_level::{Level, register_levels};

use crate::support::{World, image};

/// `base`, with the fields of `changes` added or replaced.
fn with(mut base: Json, changes: Json) -> Json {
    for (key, value) in changes.as_object().unwrap() {
        base[key] = value.clone();
    }
    base
}

/// Two tiles of 2 x 2 in `tiles.png`.
fn tileset(changes: Json) -> Json {
    let base = json!({"uid": 1, "identifier": "Main", "relPath": "tiles.png", "pxWid": 4, "pxHei": 2,
        "tileGridSize": 2, "spacing": 0, "padding": 0});
    with(base, changes)
}

fn tile(px: [i32; 2], src: [i32; 2]) -> Json {
    json!({"px": px, "src": src, "f": 0, "t": 0, "d": [0], "a": 1})
}

/// A layer with cells of 2 x 2, two to a row, that is named for its kind.
fn layer(kind: &str, changes: Json) -> Json {
    let base = json!({"__identifier": kind, "__type": kind, "__cWid": 2, "__cHei": 1, "__gridSize": 2,
        "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": 1,
        "layerDefUid": 10, "visible": true, "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [],
        "entityInstances": []});
    with(base, changes)
}

fn tiles(tiles: Json) -> Json {
    layer("Tiles", json!({"gridTiles": tiles}))
}

fn field(name: &str, kind: &str, value: Json) -> Json {
    json!({"__identifier": name, "__type": kind, "__value": value})
}

/// A level of 4 x 2.
fn level(name: &str, layers: Json) -> Json {
    json!({"identifier": name, "iid": format!("iid-{name}"), "worldX": 0, "worldY": 0, "pxWid": 4,
        "pxHei": 2, "__bgColor": "#102030", "fieldInstances": [], "layerInstances": layers})
}

fn project(defs: Json, levels: Json) -> Json {
    json!({"jsonVersion": "1.5.3", "defaultGridSize": 2, "worldLayout": "Free", "worlds": [],
        "dummyWorldIid": "iid-World", "defs": with(json!({"tilesets": [tileset(json!({}))]}), defs),
        "levels": levels})
}

/// A project whose one level has these layers.
fn simple(defs: Json, layers: Json) -> Json {
    project(defs, json!([level("Hall", layers)]))
}

struct Game {
    files: Memory,
    limits: Limits,
    world: World,
    warnings: Vec<String>,
}

impl Game {
    fn new() -> Self {
        let game = Self {
            files: Memory::new(),
            limits: Limits::default(),
            world: World::default(),
            warnings: Vec::new(),
        };
        game.png("tiles.png", &["abe.", "cd.f"]);
        game
    }

    fn png(&self, path: &str, rows: &[&str]) {
        self.files.insert(path, encode_png(&image(rows)).unwrap());
    }

    fn save(&self, path: &str, json: &Json) {
        self.files.insert(path, format!("{json:#}"));
    }

    fn assets(&self) -> Assets {
        let mut assets = Assets::without_thread(self.files.clone());
        assets.set_filter(Filter::Nearest);
        assets.set_limits(self.limits.clone());
        register_levels(&mut assets);
        assets
    }

    fn open<T: Clone + 'static>(
        &mut self,
        path: &str,
        part: Option<&str>,
    ) -> Result<T, AssetError> {
        let mut assets = self.assets();
        let handle = match part {
            Some(part) => assets.load_part::<T>(path, part),
            None => assets.load(path),
        };
        let value = assets.wait(&handle, &mut self.world.resources).cloned();
        self.warnings = assets
            .take_warnings()
            .iter()
            .map(ToString::to_string)
            .collect();
        value
    }

    fn load(&mut self, project: &Json) -> Result<Level, AssetError> {
        self.save("game.ldtk", project);
        self.open("game.ldtk", None)
    }

    fn show(&mut self, level: &Level) -> Vec<String> {
        self.world.stage.clear();
        self.world.build(level);
        let size = level.bounds().size().as_uvec2();
        self.world.look(0, 0, size.x, size.y)
    }

    fn draw(&mut self, project: &Json) -> Vec<String> {
        let level = self.load(project).unwrap();
        self.show(&level)
    }

    #[track_caller]
    fn refuses(&mut self, project: &Json, want: &str) {
        let message = self.load(project).unwrap_err().to_string();
        assert!(
            message.starts_with("game.ldtk") && message.contains(want),
            "{message}\nlacks {want}"
        );
    }

    #[track_caller]
    fn warned(&self, want: &str) {
        let found = &self.warnings;
        assert!(found.len() == 1 && found[0].contains(want), "{found:?}");
    }
}
