//! Scrolling over a large tile map, beside a small one.

use std::hint::black_box;

use stage_core::glam::{UVec2, Vec2, vec2};
use stage_core::{Filter, Frame, Renderer, Resources, Screen, Sheet, Stage, Texture, ViewId};
use stage_level::{
    BuildOptions, Layer, Level, Orientation, Stagger, Tile, TileGrid, advance_levels,
    refresh_levels,
};
use stage_render_soft::SoftRenderer;

use crate::harness::{Result, check_pictures, race};
use crate::sprite::{self, SCREEN};
use crate::table::{Row, Target};

const TILE: u32 = 32;
/// One sweep crosses the small map, and never sees its edge.
const SWEEP_FRAMES: usize = 200;

pub fn run() -> Result<Vec<Row>> {
    let hexagons = Orientation::Hexagonal {
        stagger: Stagger::OddRows,
        side: TILE as f32 / 2.0,
    };
    // An isometric map hangs from its top corner, so its sweep runs down the middle.
    let (across, down) = (
        [vec2(700.0, 400.0), vec2(8.0, 8.0)],
        [vec2(16.0, 1050.0), vec2(0.0, 5.0)],
    );
    Ok(vec![
        sweep("", Orientation::Orthogonal, [across[0], vec2(8.0, 11.0)])?,
        sweep(" isometric", Orientation::Isometric, down)?,
        sweep(" hexagonal", hexagons, across)?,
    ])
}

fn sweep(kind: &str, orientation: Orientation, [start, step]: [Vec2; 2]) -> Result<Row> {
    let (resources, texture) = sprite::texture(TILE * 4, Filter::Nearest)?;
    let mut stages = [
        map(1_000, orientation, texture)?,
        map(100, orientation, texture)?,
    ];
    let [large, small] = race(|contender, _| {
        let stage = &mut stages[contender];
        for frame in 0..SWEEP_FRAMES {
            stage.begin_tick();
            stage.camera_mut().set_center(start + step * frame as f32);
            advance_levels(stage, 1.0 / 60.0);
            refresh_levels(stage, 0.5);
            black_box(stage.view_draw_list(ViewId::MAIN, 0.5)?.len());
        }
        Ok(())
    })?;
    let [ours, theirs] = stages.map(|stage| picture(stage, &resources));
    check_pictures(&ours?, &theirs?)?;
    let work = format!("1,000 x 1,000{kind}, scrolled for {SWEEP_FRAMES} frames");
    Ok(Row::ms(
        work,
        large,
        "100 x 100",
        small,
        Target::Within(1.2),
    ))
}

fn map(side: u32, orientation: Orientation, texture: Texture) -> Result<Stage> {
    let grid = TileGrid::from_fn(UVec2::splat(side), |cell| {
        Some(Tile::new((cell.x * 7 + cell.y * 3) as u32 % 16))
    });
    let level = Level::new(Vec2::splat(TILE as f32))
        .with_orientation(orientation)
        .with_tileset(Sheet::grid(texture, UVec2::splat(TILE))?)
        .with_layer(Layer::tiles("ground", grid));
    let mut stage = Stage::new();
    stage.set_screen_size(SCREEN.as_vec2());
    level.build(&mut stage, &BuildOptions::default())?;
    Ok(stage)
}

fn picture(mut stage: Stage, resources: &Resources) -> Result<Vec<u8>> {
    let mut renderer = SoftRenderer::new();
    renderer.begin_frame(&Frame::new(Screen::exact(SCREEN)))?;
    stage.render(&mut renderer, resources, 0.5)?;
    renderer.end_frame()?;
    Ok(renderer.premultiplied_bytes().to_vec())
}
