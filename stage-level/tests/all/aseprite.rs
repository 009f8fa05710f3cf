//! Tilesets that are Aseprite's own files.

use stage_assets::{Assets, Memory};
use stage_level::{Level, register_levels};

use crate::support::{World, image};

/// A sprite of 2 x 2, with one frame, one layer and one cel that is not compressed.
fn sprite() -> Vec<u8> {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let sized = |parts: &[&[u8]]| {
        let body = parts.concat();
        [&(body.len() as u32 + 4).to_le_bytes(), &body[..]].concat()
    };
    let layer = sized(&[&words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0])]);
    let pixels = image(&["ab", "cd"]).pixels().concat();
    let cel = sized(&[
        &words(&[0x2005, 0, 0, 0]),
        &[255],
        &[0; 9],
        &words(&[2, 2]),
        &pixels,
    ]);
    let frame = sized(&[&words(&[0xf1fa, 2, 100, 0, 2, 0]), &layer, &cel]);
    sized(&[&words(&[0xa5e0, 1, 2, 2, 32]), &[0; 114], &frame])
}

#[test]
fn both_editors_draw_tiles_from_an_aseprite_file() {
    let map = r#"<map width="1" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="art.aseprite"/></tileset>
        <layer><data encoding="csv">1</data></layer></map>"#;
    let project = r#"{"jsonVersion": "1.5.3",
        "defs": {"tilesets": [{"uid": 1, "relPath": "art.aseprite", "pxWid": 2, "pxHei": 2, "tileGridSize": 2}]},
        "levels": [{"identifier": "A", "pxWid": 2, "pxHei": 2, "layerInstances": [{"__identifier": "T", "__type": "Tiles",
          "__cWid": 1, "__gridSize": 2, "__tilesetDefUid": 1, "gridTiles": [{"px": [0, 0], "src": [0, 0]}]}]}]}"#;
    for (path, text) in [("map.tmx", map), ("game.ldtk", project)] {
        let (files, mut world) = (Memory::new(), World::default());
        files.insert("art.aseprite", sprite());
        files.insert(path, text);
        let mut assets = Assets::without_thread(files);
        register_levels(&mut assets);
        let level = assets
            .load_now::<Level>(path, &mut world.resources)
            .unwrap();
        world.build(level);
        assert_eq!(world.look(0, 0, 2, 2), ["ab", "cd"], "{path}");
    }
}
