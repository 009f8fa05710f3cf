//! The walls. Each tile lies between the middles of four cells, and is chosen by how deep in the
//! rock they are: 0 in the open, 1 at the surface and 2 within.

use stage::glam::{IVec2, ivec2};
use stage::prelude::*;
use stage::tree::Image;

use super::noise::{dice, hills};
use super::theme::Theme;
use crate::palette::INK;

pub(super) const CELL: u32 = 16;
/// The stones repeat after this many tiles each way.
const PERIOD: u32 = 3;
const SPAN: u32 = CELL * PERIOD;
pub(super) const SIZE: UVec2 = uvec2(SPAN * 8, SPAN * 4);

/// The tile at `cell`, from the depths at its corners in reading order.
pub(super) fn tile(depths: [u32; 4], cell: UVec2) -> u32 {
    let within = u32::from(!depths.contains(&0));
    let deeper = (0..4).map(|corner| u32::from(depths[corner] > within) << corner);
    let pattern = within * 16 + deeper.sum::<u32>();
    let place = uvec2(pattern % 8, pattern / 8) * PERIOD + cell % PERIOD;
    place.y * (SIZE.x / CELL) + place.x
}

pub(super) fn tiles(theme: &Theme) -> Result<Image> {
    Ok(Image::from_fn(SIZE, |pixel| {
        let pattern = pixel.y / SPAN * 8 + pixel.x / SPAN;
        let depths = [0, 1, 2, 3].map(|corner| (pattern / 16 + (pattern >> corner & 1)) as f32);
        tone(theme, depths, pixel % SPAN).map_or(Color::CLEAR, Color::hex)
    })?)
}

fn tone(theme: &Theme, [a, b, c, d]: [f32; 4], pixel: UVec2) -> Option<u32> {
    let point = pixel.as_vec2() + 0.5;
    let within = (point / CELL as f32).fract();
    let (top, bottom) = (a + (b - a) * within.x, c + (d - c) * within.x);
    let inward = vec2((b - a) + (d - c - b + a) * within.y, bottom - top).normalize_or_zero();
    let stone = Stone::at(point);
    let below = (top + (bottom - top) * within.y - 0.5) * CELL as f32;
    let depth = below + stone.inset.min(3.0) * 0.8 - 0.4;
    if depth < 0.0 {
        return (depth > -1.0).then_some(INK);
    }

    let drips = hills(vec2(point.x / 2.0, 0.0), ivec2(SPAN as i32 / 2, 1), 5);
    let crust = (inward.y - 0.35) * (5.0 + drips * 7.0);
    if depth < crust {
        let shade = if depth < 1.3 {
            0
        } else {
            1 + (depth / crust * 2.6) as usize
        };
        return Some(theme.crust[3 - shade.min(3)]);
    }

    // Stones dim as wholes, so that the light seems to end at their cracks.
    let sunk = below + (stone.middle - point).dot(inward) * 0.5 * (1.0 - below / 24.0);
    let light = 3.3 - sunk / 6.2 + stone.shade + inward.dot(vec2(0.25, 0.35));
    let bevel = match stone.outward.dot(vec2(-0.6, -0.8)) {
        _ if stone.inset < 0.6 => -2.0,
        facing if stone.inset < 1.9 && facing > 0.3 => 1.0,
        facing if stone.inset < 2.4 && facing < -0.3 => -1.0,
        _ => 0.0,
    };
    Some(match (light + bevel) as usize {
        0 => INK,
        step => theme.rock[(step - 1).min(3)],
    })
}

/// The stone under a point.
struct Stone {
    middle: Vec2,
    /// How far the point is from the nearest crack, and which way that lies.
    inset: f32,
    outward: Vec2,
    shade: f32,
}

impl Stone {
    fn at(point: Vec2) -> Self {
        const COUNT: IVec2 = ivec2(4, 5);
        let size = SPAN as f32 / COUNT.as_vec2();
        let mut near: Vec<_> = (0..25)
            .map(|index| {
                let cell = (point / size).as_ivec2() + ivec2(index % 5, index / 5) - 2;
                let mut dice = dice(cell.rem_euclid(COUNT), 11);
                let jitter = dice.point_in(Rect::new(0.05, 0.05, 0.9, 0.9));
                ((cell.as_vec2() + jitter) * size, dice.range(-0.3..0.3))
            })
            .collect();
        near.sort_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)));
        let (middle, shade) = near[0];
        let cracks = near[1..6].iter().map(|&(other, _)| {
            let outward = (other - middle).normalize();
            ((middle.midpoint(other) - point).dot(outward), outward)
        });
        let (inset, outward) = cracks
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or_default();
        Self {
            middle,
            inset,
            outward,
            shade,
        }
    }
}
