use stage::prelude::*;
use stage::tree::{Image, Rng};

use crate::palette::{GLASS, GOLD, IRON, LEAF, PEARL};

const GRASS: u32 = 0x5bab5a;
const SAND: [u32; 3] = [0xc09a62, 0xd6b476, 0xe6cb92];

/// A row of 16 px tiles: grass, flowers, path, the top and the face of a wall, and two frames each
/// of water and of its far bank.
pub(crate) fn garden() -> Result<Image> {
    Ok(Image::from_fn(uvec2(16 * 9, 16), |pixel| {
        let (tile, x, y) = (pixel.x / 16, pixel.x % 16, pixel.y);
        let speck = Rng::new(u64::from(pixel.x * 16 + y)).below(100);
        Color::hex(match tile {
            1 if x.abs_diff(10) + y.abs_diff(5) == 1 => PEARL[3],
            1 if (x, y) == (10, 5) => GOLD[2],
            0 | 1 => [LEAF[3], 0x459650, 0x459650, 0x459650]
                .get(speck)
                .copied()
                .unwrap_or(GRASS),
            2 => [SAND[0], SAND[0], SAND[0], SAND[2], SAND[2], SAND[2]]
                .get(speck)
                .copied()
                .unwrap_or(SAND[1]),
            4 if y >= 8 => bricks(x, y, 4, [IRON[0], IRON[2], IRON[3]]),
            3 | 4 => bricks(x, y, 8, [IRON[3], PEARL[0], PEARL[1]]),
            7 | 8 if y < 4 => [LEAF[1], SAND[0], GLASS[0], GLASS[0]][y as usize],
            _ if y % 8 == 6 && (x + y + tile % 2 * 2) % 16 < 4 => GLASS[2],
            _ => GLASS[1],
        })
    })?)
}

fn bricks(x: u32, y: u32, height: u32, [mortar, face, edge]: [u32; 3]) -> u32 {
    match ((x + y / height * 4) % 8, y % height) {
        (7, _) => mortar,
        (_, row) if row == height - 1 => mortar,
        (_, 0) => edge,
        _ => face,
    }
}
