//! Turns rows of text into a level: `#` is earth, `=` a plank, `^` spikes and the rest are [`MARKS`].

use stage::glam::{BVec2, IVec2, ivec2};
use stage::level::{
    BuildOptions, BuiltLevel, Layer, LayerContent, Level, Object, Solidity, Tile, TileGrid,
    TileRules,
};
use stage::prelude::*;
use stage::tree::{Region, Sheet};

const CELL: Vec2 = vec2(16.0, 16.0);
const PLANK: u32 = 16;
const SPIKES: u32 = 17;
const MARKS: &[(char, &str)] = &[
    ('S', "start"),
    ('F', "flag"),
    ('o', "coin"),
    ('^', "spikes"),
    ('T', "tree"),
    ('t', "fir"),
    ('b', "bush"),
    ('r', "rock"),
];

/// The middle of the bottom edge.
pub(super) fn foot(rect: Rect) -> Vec2 {
    vec2(rect.center().x, rect.max.y)
}

/// A sprite that stands on a point.
pub(super) fn standing(region: &Region, feet: Vec2) -> Place {
    let place = Place::sprite(region.clone()).at(feet);
    Place {
        origin: place.size * vec2(0.5, 1.0),
        ..place
    }
}

pub(super) fn build(ctx: &mut Context, rows: &str) -> Result<(BuiltLevel, TileRules)> {
    let tiles = Sheet::grid(ctx.load::<Region>("platformer/tiles.png")?, uvec2(16, 16))?;
    let width = rows.lines().map(str::len).max().unwrap_or(0);
    let size = uvec2(width as u32, rows.lines().count() as u32);
    let level = Level {
        size: Some(size),
        parallax_origin: ctx.center(),
        ..Level::new(CELL)
    }
    .with_tileset(tiles)
    .with_layer(clouds(ctx)?)
    .with_layer(hills(ctx, "far", 0.2, 70.0)?)
    .with_layer(hills(ctx, "near", 0.45, 130.0)?)
    .with_layer(Layer::tiles("ground", ground(rows, size.as_ivec2())))
    .with_layer(Layer::objects(
        "marks",
        Object::from_rows(rows.lines(), CELL, MARKS),
    ));
    let rules = TileRules::from_fn(&level, |tile, _| match tile.id() {
        PLANK => Solidity::OneWay,
        SPIKES => Solidity::Open,
        _ => Solidity::Solid,
    });
    let built = level.build(&mut ctx.stage, &BuildOptions::default())?;

    let plants = Sheet::grid(ctx.load::<Region>("plants.png")?, uvec2(48, 64))?;
    for (region, class) in plants.frames().iter().zip(["tree", "fir", "bush", "rock"]) {
        for mark in built.objects_of(class) {
            let plant = standing(region, foot(mark.bounds()) + vec2(0.0, 2.0));
            ctx.stage.node_add(
                Some(built.actors),
                Place {
                    depth: 1.0,
                    ..plant
                },
            )?;
        }
    }
    ctx.set_background(Color::hex(0x7cc0ee));
    Ok((built, rules))
}

/// Each cell of earth takes the tile that has an edge on its open sides.
fn ground(rows: &str, size: IVec2) -> TileGrid {
    let plain = TileGrid::from_rows(rows.lines(), &[('#', 0), ('=', PLANK), ('^', SPIKES)]);
    let is_earth =
        |cell: IVec2| plain.get(cell.min(size - 1).max(IVec2::ZERO)) == Some(Tile::new(0));
    let mut grid = plain.clone();
    for (cell, _) in plain.iter().filter(|&(cell, _)| is_earth(cell)) {
        let sides = [(1, -IVec2::Y), (2, -IVec2::X), (4, IVec2::X), (8, IVec2::Y)];
        let open = sides.iter().filter(|(_, way)| !is_earth(cell + *way));
        grid.set(cell, Tile::new(open.map(|(bit, _)| bit).sum()));
    }
    // Walls just out of sight keep the hero in.
    for y in -8..size.y {
        grid.set(ivec2(-1, y), Tile::new(0));
        grid.set(ivec2(size.x, y), Tile::new(0));
    }
    grid
}

fn hills(ctx: &mut Context, name: &str, share: f32, top: f32) -> Result<Layer> {
    let region: Region = ctx.load(&format!("platformer/{name}.png"))?;
    Ok(Layer {
        content: LayerContent::Image(region, BVec2::new(true, false)),
        offset: vec2(0.0, top),
        parallax: Vec2::splat(share),
        ..Layer::group(name, [])
    })
}

fn clouds(ctx: &mut Context) -> Result<Layer> {
    let cloud: Region = ctx.load("cloud.png")?;
    let places = [(26.0, 42.0), (176.0, 22.0), (326.0, 56.0), (476.0, 26.0)];
    let clouds = places.map(|place| Layer {
        offset: place.into(),
        ..Layer::image("cloud", cloud.clone())
    });
    Ok(Layer {
        parallax: Vec2::splat(0.1),
        ..Layer::group("clouds", clouds)
    })
}
