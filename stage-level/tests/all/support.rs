use stage_core::glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use stage_core::{Color, Filter, Image, NodeId, Place, Region, Resources, Rng, Stage, StateHasher};
use stage_level::*;
use stage_render_soft::render_stage;

/// Pictures are written as letters: `a` is the colour 1, `b` is 2, and `.` is clear.
pub(crate) fn image(rows: &[&str]) -> Image {
    let size = uvec2(rows[0].len() as u32, rows.len() as u32);
    let paint = |at: UVec2| match rows[at.y as usize].as_bytes()[at.x as usize] {
        b'.' => Color::CLEAR,
        letter => Color::from_bytes([letter - b'a' + 1, 0, 0, 255]),
    };
    Image::from_fn(size, paint).unwrap()
}

pub(crate) fn letters(image: &Image) -> Vec<String> {
    let letter = |pixel: &[u8; 4]| match *pixel {
        [_, _, _, 0] => '.',
        [color @ 1..=26, 0, 0, 255] => char::from(b'a' + color - 1),
        _ => '?',
    };
    let rows = image.pixels().chunks(image.size().x as usize);
    rows.map(|row| row.iter().map(letter).collect()).collect()
}

#[derive(Default)]
pub(crate) struct World {
    pub(crate) resources: Resources,
    pub(crate) stage: Stage,
}

impl World {
    pub(crate) fn region(&mut self, rows: &[&str]) -> Region {
        self.resources
            .texture_add(image(rows), Filter::Nearest)
            .into()
    }

    /// A level with cells of `side`, and a tile for each picture.
    pub(crate) fn level(&mut self, side: f32, tiles: &[&[&str]]) -> Level {
        Level::new(Vec2::splat(side))
            .with_tileset(Tileset::new(tiles.iter().map(|rows| self.region(rows))))
    }

    pub(crate) fn build(&mut self, level: &Level) -> BuiltLevel {
        level
            .build(&mut self.stage, &BuildOptions::default())
            .unwrap()
    }

    pub(crate) fn picture(&mut self, corner: IVec2, size: UVec2) -> Image {
        self.stage.set_screen_size(size.as_vec2());
        self.stage
            .camera_mut()
            .teleport(corner.as_vec2() + size.as_vec2() / 2.0);
        refresh_levels(&mut self.stage, 1.0);
        render_stage(&mut self.stage, &self.resources, size, Color::CLEAR).unwrap()
    }

    pub(crate) fn look(&mut self, x: i32, y: i32, width: u32, height: u32) -> Vec<String> {
        letters(&self.picture(ivec2(x, y), uvec2(width, height)))
    }
}

/// A bar of 1 x 2 in a letter's colour, whose bottom left corner is at `feet`.
pub(crate) fn actor(stage: &mut Stage, parent: NodeId, letter: char, feet: Vec2) -> NodeId {
    let color = Color::from_bytes([letter as u8 - b'a' + 1, 0, 0, 255]);
    let place = Place {
        pos: feet,
        origin: vec2(0.0, 2.0),
        ..Place::solid(vec2(1.0, 2.0), color)
    };
    stage.node_add(Some(parent), place).unwrap()
}

pub(crate) fn hash(stage: &Stage) -> u64 {
    let mut hasher = StateHasher::new();
    hash_levels(stage, &mut hasher);
    hasher.finish()
}

/// Each digit is the tile of that number.
pub(crate) fn grid(rows: &[&str]) -> TileGrid {
    TileGrid::from_rows(rows, &[('0', 0), ('1', 1), ('2', 2), ('3', 3)])
}

pub(crate) fn between(rng: &mut Rng, min: i32, max: i32) -> i32 {
    min + rng.below((max - min + 1) as usize) as i32
}

pub(crate) const CELL: Vec2 = vec2(16.0, 16.0);

/// Tile 0 is solid, 1 is one-way and 2 is open.
pub(crate) fn rules() -> TileRules {
    let tiles = ["wall", "ledge", "grass"].map(|class| TileInfo {
        class: class.into(),
        ..TileInfo::default()
    });
    let tileset = Tileset {
        tiles: tiles.into(),
        ..Tileset::default()
    };
    TileRules::by_class(&Level::default().with_tileset(tileset), "wall", "ledge")
}

/// Clumps of tiles around zero, with whole chunks empty between some of them.
pub(crate) fn scattered(rng: &mut Rng) -> TileGrid {
    let mut grid = TileGrid::new();
    for center in [IVec2::ZERO, ivec2(100, 3), ivec2(-4, -100), ivec2(-97, 97)] {
        for _ in 0..70 {
            let cell = center + ivec2(between(rng, -10, 10), between(rng, -10, 10));
            grid.set(cell, Tile::new(rng.below(3) as u32));
        }
    }
    grid
}
