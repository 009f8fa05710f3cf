//! The hexagons and the rabbits of `crowd`.

use stage::collide::{Lattice, Shifted};
use stage::prelude::*;

use crate::palette::{BARK, GLASS, GOLD, INK, IRON, LEAF, PEARL, ROSE, Ramp};
use crate::sculpt::picture;
use crate::shapes::{oval, pair, rod, slab};

const CELL: UVec2 = uvec2(40, 32);
/// How far a wall rises over its cell. Every frame has room for that.
const RISE: u32 = 12;

/// Grass, a road, a marsh and a wall.
pub(crate) fn tiles() -> Result<Image> {
    let lattice = Lattice::hexagonal(CELL.as_vec2(), Shifted::OddRows, 16.0);
    let is_inside = |pixel: IVec2| lattice.cell_at(pixel.as_vec2() + 0.5) == IVec2::ZERO;
    let tone = |ramp: Ramp, index: usize| Color::hex(ramp[index]);
    Ok(Image::from_fn(uvec2(4 * CELL.x, CELL.y + RISE), |pixel| {
        let (frame, rise) = (pixel.x / CELL.x, RISE as i32);
        let on_ground = ivec2((pixel.x % CELL.x) as i32, pixel.y as i32 - rise);
        let at = on_ground.with_y(on_ground.y + if frame == 3 { rise } else { 0 });
        // Dashes two pixels wide, or four on water.
        let dash = pixel.x % CELL.x / if frame == 2 { 4 } else { 2 };
        let speck = Rng::new(u64::from(frame << 12 | pixel.y << 6 | dash)).unit();
        if !is_inside(at) {
            let depth = (1..=rise).find(|&down| frame == 3 && is_inside(at - IVec2::Y * down));
            return depth.map_or(Color::CLEAR, |depth| {
                let face = tone(IRON, if at.x < 20 { 2 } else { 1 });
                face.lerp(Color::hex(INK), if depth % 6 == 0 { 0.35 } else { 0.0 })
            });
        }
        let [base, light, dark] = match frame {
            0 => [tone(LEAF, 1), tone(LEAF, 2), tone(LEAF, 0)],
            1 => [tone(BARK, 3), tone(GOLD, 3), tone(BARK, 2)],
            2 => [tone(GLASS, 0), tone(GLASS, 2), tone(IRON, 0)],
            _ => [tone(IRON, 3), tone(PEARL, 1), tone(IRON, 2)],
        };
        match speck {
            _ if !is_inside(at + IVec2::Y) || !is_inside(at + IVec2::X) => base.lerp(dark, 0.5),
            _ if frame == 3 && !is_inside(at - IVec2::Y) => light,
            ..0.05 => base.lerp(light, 0.45),
            0.95.. => base.lerp(dark, 0.45),
            _ => base,
        }
    })?)
}

/// It is white, so that it can be tinted.
pub(crate) fn rabbit() -> Result<Image> {
    picture(16, 20, || {
        vec![
            (pair(rod((2.5, -7.0), (2.0, -2.0), 1.6)), PEARL, 1.0),
            (pair(slab(2.5, -5.5, 0.4, 1.4, 0.0)), ROSE, 0.0),
            (oval(0.0, 5.5, 4.5, 3.5), PEARL, 2.0),
            (oval(0.0, 0.5, 5.2, 3.8), PEARL, 2.0),
            (pair(slab(2.5, 0.0, 0.4, 0.9, 0.0)), [INK; 4], 0.0),
        ]
    })
}
