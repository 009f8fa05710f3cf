//! The slopes, stairs and machines of the example `slopes`.

use stage::prelude::*;
use stage::tree::Image;

use crate::palette::{GOLD, INK, IRON, PEARL};
use crate::platformer::{earth, plank};

/// The height of the grass at the left and the right side of each tile of earth, from its top.
/// Those that have it above them lie under a slope, and show its fringe.
const GRASS: [[i32; 2]; 10] = [
    [-16, -16],
    [0, 0],
    [16, 0],
    [0, -16],
    [16, 8],
    [8, 0],
    [0, -8],
    [16, -16],
    [32, 0],
    [0, -32],
];

pub(crate) fn pictures() -> Result<Vec<(String, Image)>> {
    let draw = |size, tone: fn(u32, u32) -> Option<u32>| {
        Image::from_fn(size, |pixel| {
            tone(pixel.x, pixel.y).map_or(Color::CLEAR, Color::hex)
        })
    };
    Ok(vec![
        ("slopes/tiles.png".into(), draw(uvec2(16 * 14, 16), tile)?),
        (
            "slopes/plank.png".into(),
            draw(uvec2(48, 6), |x, y| plank(x % 16, y))?,
        ),
        ("slopes/press.png".into(), draw(uvec2(32, 32), press)?),
    ])
}

/// Earth, then the lower and the upper half of a flight of stairs, a block of stone and a plank.
fn tile(x: u32, y: u32) -> Option<u32> {
    let (id, x) = (x as usize / 16, x % 16);
    match id {
        10 => stone(x, y, 12 - x / 8 * 4),
        11 => stone(x, y, 4 - x / 8 * 4),
        12 => stone(x, y, 0),
        13 => plank(x, y),
        _ => {
            let [left, right] = GRASS[id];
            let top = left + ((right - left) * (2 * x as i32 + 1) + 15).div_euclid(32);
            match u32::try_from(y as i32 - top).ok()? {
                depth @ ..8 => earth(x, depth, 1),
                _ => earth(x, y, 0),
            }
        }
    }
}

fn stone(x: u32, y: u32, top: u32) -> Option<u32> {
    Some(match y.checked_sub(top)? {
        0 => IRON[0],
        1 => PEARL[2],
        _ if y.is_multiple_of(4) || (x + y / 4 * 4).is_multiple_of(8) => IRON[3],
        _ => PEARL[1],
    })
}

fn press(x: u32, y: u32) -> Option<u32> {
    Some(match (x, y) {
        (0 | 31, _) | (_, 0 | 23 | 31) => INK,
        (_, 24..) if (x + y) % 8 < 4 => GOLD[2],
        (_, 24..) => INK,
        (4 | 5 | 26 | 27, 4 | 5 | 18 | 19) => PEARL[1],
        (1, _) | (_, 1) => IRON[3],
        (30, _) | (_, 22) => IRON[1],
        _ => IRON[2],
    })
}
