use stage_core::{Rng, Stage};
use stage_level::*;

use super::*;

/// A project that has some of everything.
fn sample() -> Json {
    let rect = json!({"tilesetUid": 1, "x": 1, "y": 0, "w": 3, "h": 2});
    let fields = json!([
        field("path", "Array<Point>", json!([{"cx": 1, "cy": 2}, null])),
        field("tile", "Tile", rect.clone()),
        field("to", "EntityRef", json!({"entityIid": "e"})),
    ]);
    let entity = |uid| {
        json!({"__identifier": "Door", "__pivot": [0.5, 1], "__tile": rect, "defUid": uid, "px": [2, 2],
            "width": 5, "height": 3, "fieldInstances": fields})
    };
    let stacked = json!([
        tile([0, 0], [0, 0]),
        tile([1, 1], [2, 0]),
        tile([0, 0], [1, 0])
    ]);
    let layers = json!([
        layer(
            "Entities",
            json!({"entityInstances": [entity(20), entity(21)]})
        ),
        layer(
            "IntGrid",
            json!({"intGridCsv": [1, 0, 2, 1], "autoLayerTiles": stacked})
        ),
        with(tiles(stacked), json!({"__gridSize": 3})),
    ]);
    let background = json!({"bgRelPath": "tiles.png", "bgPos": "Repeat", "bgPivotX": 0.5, "worldDepth": 0,
        "__bgPos": {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0.5, 0, 3, 2]}});
    let defs = json!({
        "tilesets": [tileset(json!({"enumTags": [{"enumValueId": "Solid", "tileIds": [1]}]}))],
        "layers": [{"uid": 10, "__type": "IntGrid", "parallaxFactorX": 0.5, "tilePivotX": 1,
            "intGridValues": [{"value": 1, "groupUid": 1}], "intGridValuesGroups": [{"uid": 1}]}],
        "entities": [{"uid": 20, "identifier": "Door", "tileRenderMode": "Cover"},
            {"uid": 21, "tileRenderMode": "NineSlice", "nineSliceBorders": [1, 1, 0, 1]}],
    });
    let toc = json!({"toc": [{"identifier": "Door", "instancesData": [{"iids": {"levelIid": "iid-A"}, "worldX": 1}]}]});
    with(
        project(defs, json!([with(level("A", layers), background)])),
        toc,
    )
}

/// Puts an awkward value in place of a number, or now and then breaks the text.
fn mutate(rng: &mut Rng, bytes: &mut Vec<u8>) {
    const VALUES: [&str; 12] = [
        "0",
        "1",
        "7",
        "-1",
        "0.001",
        "65535",
        "2147483647",
        "-2147483647",
        "4294967295",
        "3e38",
        "null",
        "[]",
    ];
    let at = rng.below(bytes.len());
    let end = (at + rng.below(40)).min(bytes.len() - 1);
    match rng.below(16) {
        0 => bytes[at] = rng.next_u64() as u8,
        1 => drop(bytes.drain(at..end)),
        2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        _ => {
            let is_start =
                |&at: &usize| bytes[at].is_ascii_digit() && b":[,".contains(&bytes[at - 1]);
            let starts: Vec<_> = (1..bytes.len()).filter(is_start).collect();
            let start = *rng.choose(&starts).unwrap();
            let length = bytes[start..]
                .iter()
                .take_while(|byte| !b",]}".contains(byte))
                .count();
            bytes.splice(start..start + length, rng.choose(&VALUES).unwrap().bytes());
        }
    }
}

#[test]
fn mutated_projects_load_or_fail_without_a_panic() {
    let (mut rng, mut loaded, text) = (Rng::new(16), 0, sample().to_string());
    for _ in 0..1500 {
        let (mut game, mut bytes) = (Game::new(), text.clone().into_bytes());
        game.limits.cells = 1 << 16;
        (0..=rng.below(4)).for_each(|_| mutate(&mut rng, &mut bytes));
        game.files.insert("game.ldtk", bytes);
        let world = game.open::<WorldMap>("game.ldtk", None);
        let level = game.open::<Level>("game.ldtk", None);
        for error in [world.as_ref().err(), level.as_ref().err()]
            .into_iter()
            .flatten()
        {
            // The store turns a loader's panic into an error.
            assert!(!error.to_string().contains("panicked"), "{error}");
        }
        if let Ok(level) = level {
            game.world.stage = Stage::new();
            level.picture_bounds();
            game.world.build(&level);
            game.world.look(-4, -4, 16, 16);
            loaded += 1;
        }
    }
    assert!((300..1200).contains(&loaded), "{loaded}");
}
