//! Layers and objects as the colliders of `stage-collide`.

mod edits;
mod placing;
mod rules;

use stage_collide::{Collider, ColliderGrid};
use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, Stage};
use stage_level::*;

use crate::support::{CELL, grid};

fn drawn_on(shapes: impl Into<Vec<Object>>) -> TileInfo {
    TileInfo {
        shapes: shapes.into(),
        ..TileInfo::default()
    }
}

fn slab(class: &str, y: f32) -> Object {
    Object {
        class: class.into(),
        ..Object::rect("", Rect::new(0.0, y, 16.0, 4.0))
    }
}

/// A level whose one layer is called "all". Its tiles show nothing.
fn level(tiles: impl Into<Vec<TileInfo>>, rows: &[&str]) -> Level {
    let tileset = Tileset {
        name: "cave".into(),
        tiles: tiles.into(),
        ..Tileset::default()
    };
    (Level::new(CELL).with_tileset(tileset)).with_layer(Layer::tiles("all", grid(rows)))
}

fn build(level: &Level) -> (Stage, BuiltLevel, TileLayer) {
    let mut stage = Stage::new();
    let built = level.build(&mut stage, &BuildOptions::default()).unwrap();
    let layer = built.tiles("all").unwrap();
    (stage, built, layer)
}

/// The grid that a collider's node has now.
fn current(stage: &Stage, collider: &Collider) -> ColliderGrid {
    let grid = stage.data::<ColliderGrid>(collider.node.unwrap());
    grid.unwrap().clone()
}

/// For each of the first cells of row 0, the height of its top surface, and whether anything
/// there stops what comes from below.
fn surfaces<const N: usize>(collider: &Collider) -> [Option<(f32, bool)>; N] {
    std::array::from_fn(|index| {
        let (x, shape) = (index as f32 * 16.0 + 8.0, collider.placed());
        let top = shape.ray(vec2(x, -50.0), Vec2::Y, 100.0)?.point.y;
        Some((top, shape.ray(vec2(x, 50.0), Vec2::NEG_Y, 100.0).is_some()))
    })
}
