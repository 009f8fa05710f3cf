//! Tile layers that are edited in every tick.

use stage::level::{BuildOptions, Layer, Level, Tile, TileGrid, TileLayer};
use stage::prelude::*;
use stage::tree::View;

use super::sprites::{spot, white};
use super::{Load, Script};

const CELL: u32 = 16;
const KINDS: u32 = 4;
const LAYER: &str = "floor";

pub(super) const LOADS: &[Load] = &[
    Load::new("tiles edited in view", 1_000, |ctx, edits| {
        let layer = floor(ctx, 500, &BuildOptions::default())?;
        Ok(editing(layer, edits))
    }),
    Load::new("tiles edited in a y-sorted layer", 1_000, |ctx, edits| {
        let mut options = BuildOptions::default();
        options.y_sort.push(LAYER.into());
        Ok(editing(floor(ctx, 500, &options)?, edits))
    }),
    Load::new("tiles in a minimap, one edited", 100_000, minimap),
];

fn floor(ctx: &mut Context, side: u32, options: &BuildOptions) -> Result<TileLayer> {
    let sheet = Sheet::grid(white(ctx, uvec2(KINDS, 1) * CELL)?, UVec2::splat(CELL))?;
    let cells = TileGrid::from_fn(UVec2::splat(side), |_| Some(Tile::new(0)));
    let level = Level::new(Vec2::splat(CELL as f32))
        .with_tileset(sheet)
        .with_layer(Layer::tiles(LAYER, cells));
    let built = level.build(&mut ctx.stage, options)?;
    Ok(built.tiles(LAYER)?)
}

fn editing(layer: TileLayer, edits: usize) -> Script {
    Script::on_tick(move |ctx| {
        for _ in 0..edits {
            let (pos, kind) = (spot(ctx), ctx.rng.below(KINDS as usize));
            layer.set(&mut ctx.stage, layer.cell_at(pos), Tile::new(kind as u32))?;
        }
        Ok(())
    })
}

fn minimap(ctx: &mut Context, cells: usize) -> Result<Script> {
    let (side, corner) = (cells.isqrt() as u32, Rect::from_size(Vec2::splat(200.0)));
    let view = ctx.stage.view_add(View {
        rect: Some(corner),
        ..View::default()
    });
    let map = Rect::from_size(Vec2::splat((side * CELL) as f32));
    let camera = ctx.stage.view_camera_mut(view)?;
    camera.teleport(map.center());
    camera.set_zoom(corner.size().x / map.size().x);
    Ok(editing(floor(ctx, side, &BuildOptions::default())?, 1))
}
