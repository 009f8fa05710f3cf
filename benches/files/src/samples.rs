//! Files of any size, laid out as the editors write them.

use serde_json::{Value, json};

use crate::aseprite::{Cel, Layer, Sprite};

/// The columns of a map. Its rows decide its size.
pub const COLUMNS: usize = 100;
/// `tiles.png` is this many tiles of 16 pixels across and down.
pub const TILES_ACROSS: usize = 8;
pub const SPRITE_SIDE: usize = 64;

fn tile(cell: usize) -> usize {
    (cell * 7 + cell / COLUMNS * 3) % (TILES_ACROSS * TILES_ACROSS)
}

/// One object for every 100 cells.
fn places(rows: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).map(|row| (row * 37 % COLUMNS * 16, row * 16))
}

pub fn tmx(rows: usize) -> String {
    let cells = Vec::from_iter((0..rows * COLUMNS).map(|cell| (tile(cell) + 1).to_string()));
    let objects = String::from_iter(places(rows).map(|(x, y)| {
        format!(
            r#"<object type="coin" x="{x}" y="{y}" width="8" height="8"><properties>
               <property name="worth" type="int" value="5"/></properties></object>"#
        )
    }));
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{COLUMNS}" height="{rows}" tilewidth="16" tileheight="16">
           <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="8">
           <image source="tiles.png" width="128" height="128"/></tileset>
           <layer name="ground" width="{COLUMNS}" height="{rows}"><data encoding="csv">{}</data></layer>
           <objectgroup name="things">{objects}</objectgroup></map>"#,
        cells.join(",")
    )
}

pub fn tmj(rows: usize) -> String {
    let cells = Vec::from_iter((0..rows * COLUMNS).map(|cell| tile(cell) + 1));
    let objects = Vec::from_iter(places(rows).map(|(x, y)| {
        json!({"type": "coin", "x": x, "y": y, "width": 8, "height": 8,
            "properties": [{"name": "worth", "type": "int", "value": 5}]})
    }));
    let map = json!({"type": "map", "version": "1.10", "orientation": "orthogonal",
        "width": COLUMNS, "height": rows, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "name": "tiles", "tilewidth": 16, "tileheight": 16,
            "tilecount": 64, "columns": 8, "image": "tiles.png", "imagewidth": 128, "imageheight": 128}],
        "layers": [{"type": "tilelayer", "name": "ground", "width": COLUMNS, "height": rows, "data": cells},
            {"type": "objectgroup", "name": "things", "objects": objects}]});
    map.to_string()
}

/// A level with a tile and a value in each cell.
pub fn ldtk_level(rows: usize) -> String {
    let tiles = Vec::from_iter((0..rows * COLUMNS).map(|cell| {
        let (px, id) = ([cell % COLUMNS * 16, cell / COLUMNS * 16], tile(cell));
        let src = [id % TILES_ACROSS * 16, id / TILES_ACROSS * 16];
        json!({"px": px, "src": src, "f": cell % 4, "t": id, "d": [1, cell], "a": 1})
    }));
    let values = Vec::from_iter((0..rows * COLUMNS).map(|cell| cell % 2));
    let layer = json!({"__identifier": "ground", "__type": "IntGrid", "__cWid": COLUMNS, "__cHei": rows,
        "__gridSize": 16, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
        "__tilesetDefUid": 1, "iid": "ground", "levelId": 0, "layerDefUid": 2, "pxOffsetX": 0,
        "pxOffsetY": 0, "visible": true, "optionalRules": [], "seed": 1, "intGridCsv": values,
        "autoLayerTiles": tiles, "gridTiles": [], "entityInstances": []});
    let level = json!({"identifier": "Cave", "iid": "cave", "uid": 0, "worldX": 0, "worldY": 0,
        "worldDepth": 0, "pxWid": COLUMNS * 16, "pxHei": rows * 16, "__bgColor": "#102030",
        "__smartColor": "#102030", "__neighbours": [], "bgPivotX": 0.5, "bgPivotY": 0.5,
        "useAutoIdentifier": false, "fieldInstances": [], "layerInstances": [layer]});
    level.to_string()
}

pub fn ldtk_project(level: &str) -> String {
    let defs = json!({"tilesets": [{"uid": 1, "identifier": "Tiles", "relPath": "tiles.png",
        "pxWid": 128, "pxHei": 128, "tileGridSize": 16, "spacing": 0, "padding": 0}]});
    format!(r#"{{"jsonVersion": "1.5.3", "defs": {defs}, "levels": [{level}]}}"#)
}

/// Four layers, each with a disc that differs in every frame.
pub fn aseprite(frames: usize) -> Vec<u8> {
    let mut sprite = Sprite::new(SPRITE_SIDE as u16, SPRITE_SIDE as u16);
    for name in ["body", "arms", "head", "hat"] {
        sprite.layer(Layer::new(name));
    }
    for frame in 0..frames {
        if frame > 0 {
            sprite.next_frame(100);
        }
        for layer in 0..4 {
            let disc = Vec::from_iter((0..32 * 32_i32).flat_map(|at| {
                let inside = (at % 32 - 16).pow(2) + (at / 32 - 16).pow(2) < 256;
                let color = [frame as u8, (frame >> 8) as u8, (at / 128 * 30) as u8, 255];
                if inside { color } else { [0; 4] }
            }));
            let corner = layer as i16 * 10;
            sprite.cel(Cel::on(layer).at(corner, corner), 32, &disc);
        }
    }
    sprite.to_bytes()
}

/// Runs of ten numbered frames in `tiles.png`, of which every other one is turned.
pub fn atlas(frames: usize) -> String {
    let frames = Vec::from_iter((0..frames).map(|number| -> Value {
        json!({"filename": format!("run{}/step_{}.png", number / 10, number % 10),
            "frame": {"x": number % 120, "y": number / 120 % 120, "w": 8, "h": 4},
            "rotated": number % 2 == 1, "trimmed": true, "sourceSize": {"w": 16, "h": 16},
            "spriteSourceSize": {"x": 2, "y": 3, "w": 8, "h": 4}})
    }));
    json!({"frames": frames, "meta": {"image": "tiles.png"}}).to_string()
}
