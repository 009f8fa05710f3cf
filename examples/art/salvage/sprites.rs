use std::f32::consts::TAU;

use stage::glam::ivec2;
use stage::math::direction;
use stage::prelude::*;
use stage::tree::{Image, Rng};

use super::noise::hills;
use super::packing::Strip;
use crate::palette::{BARK, EMBER, GLASS, GOLD, IRON, LEAF, PEARL, Ramp};
use crate::sculpt::{Part, sheet};
use crate::shapes::{disc, oval, pair, polygon, rod, slab, union};

const STEEL: Ramp = [IRON[1], IRON[3], PEARL[1], PEARL[2]];
/// Only what shoots at the player is this red.
const ALARM: Ramp = [EMBER[0], 0xc42b3c, 0xf5433f, EMBER[3]];
const ORE: Ramp = [BARK[1], BARK[2], BARK[3], EMBER[3]];

/// 48 frames, pointing up first and then turning clockwise.
fn headings(side: u32, parts: fn() -> Vec<Part>) -> Result<Image> {
    sheet(UVec2::splat(side), uvec2(8, 6), |frame| {
        (parts(), frame as f32 / 48.0 * TAU)
    })
}

pub(super) fn dart() -> Result<Image> {
    headings(32, || {
        vec![
            (slab(0.0, 6.0, 2.5, 2.0, 0.5), STEEL, 1.0),
            (
                pair(polygon([(0.0, -4.5), (8.0, 3.0), (8.0, 6.5), (0.0, 4.0)])),
                PEARL,
                1.2,
            ),
            (pair(rod((7.5, 0.5), (7.5, 6.5), 1.3)), EMBER, 1.0),
            (oval(0.0, -2.5, 3.3, 9.0), PEARL, 2.4),
            (rod((0.0, 2.0), (0.0, 5.0), 1.0), EMBER, 0.0),
            (oval(0.0, -3.5, 1.7, 3.2), GLASS, 1.5),
        ]
    })
}

pub(super) fn mule() -> Result<Image> {
    headings(32, || {
        let cab = [
            (-3.0, -11.5),
            (3.0, -11.5),
            (6.0, -6.0),
            (5.0, -2.0),
            (-5.0, -2.0),
            (-6.0, -6.0),
        ];
        vec![
            (pair(slab(4.0, 8.0, 2.3, 2.0, 0.5)), STEEL, 1.2),
            (pair(rod((7.5, -6.5), (7.5, 0.0), 0.9)), STEEL, 0.0),
            (pair(slab(6.5, 2.0, 3.5, 4.5, 1.0)), EMBER, 1.6),
            (pair(slab(6.5, 2.0, 3.5, 0.8, 0.0)), PEARL, 0.0),
            (slab(0.0, 2.0, 3.2, 6.0, 1.0), GOLD, 1.8),
            (polygon(cab), GOLD, 2.2),
            (slab(0.0, -6.8, 2.8, 2.0, 1.0), GLASS, 1.5),
        ]
    })
}

/// The part of a turret that turns.
pub(super) fn gun() -> Result<Image> {
    headings(32, || {
        vec![
            (rod((0.0, 0.0), (0.0, -11.0), 2.0), STEEL, 1.4),
            (slab(0.0, -11.5, 3.0, 1.5, 0.5), ALARM, 1.0),
            (disc(0.0, 0.0, 7.0), ALARM, 4.0),
            (disc(0.0, -0.8, 2.6), [GOLD[3]; 4], 1.0),
        ]
    })
}

/// White, for the game to tint.
pub(super) fn pointer() -> Result<Image> {
    let corners = [(0.0, -4.5), (4.0, 3.5), (0.0, 1.5), (-4.0, 3.5)];
    sheet(uvec2(14, 14), uvec2(8, 6), |frame| {
        (
            vec![(polygon(corners), [PEARL[3]; 4], 0.0)],
            frame as f32 / 48.0 * TAU,
        )
    })
}

pub(super) fn strips() -> Result<Vec<Strip>> {
    let still = |name, size, parts: fn() -> Vec<Part>| {
        Strip::sculpted(name, size, 1, 100, |_| (parts(), 0.0))
    };
    Ok(vec![
        Strip::sculpted("cargo", uvec2(18, 20), 2, 400, |frame| (cargo(frame), 0.0))?,
        Strip::sculpted("dock", uvec2(64, 28), 4, 160, |frame| {
            (dock(frame, EMBER), 0.0)
        })?,
        Strip::sculpted("dock-open", uvec2(64, 28), 4, 90, |frame| {
            (dock(frame, LEAF), 0.0)
        })?,
        Strip::sculpted("boulder", uvec2(28, 28), 24, 130, |frame| {
            (boulder(11.0), frame as f32 / 24.0 * TAU)
        })?,
        Strip::sculpted("pebble", uvec2(16, 16), 24, 70, |frame| {
            (boulder(6.0), frame as f32 / 24.0 * TAU)
        })?,
        still("mount", uvec2(24, 24), || {
            vec![
                (
                    polygon([(-5.0, 0.0), (5.0, 0.0), (8.0, 9.0), (-8.0, 9.0)]),
                    IRON,
                    2.0,
                ),
                (slab(0.0, 8.5, 10.0, 2.5, 1.0), STEEL, 1.5),
                (pair(slab(6.0, 8.5, 1.0, 2.5, 0.0)), ALARM, 0.0),
            ]
        })?,
        still("shot", uvec2(6, 6), || {
            vec![(disc(0.0, 0.0, 2.0), [GLASS[3]; 4], 0.0)]
        })?,
        still("bolt", uvec2(8, 8), || {
            vec![
                (disc(0.0, 0.0, 3.0), ALARM, 0.0),
                (disc(0.0, 0.0, 1.7), [PEARL[3]; 4], 0.0),
            ]
        })?,
        still("hull-icon", uvec2(10, 12), || {
            let shield = [
                (-4.0, -4.0),
                (4.0, -4.0),
                (4.0, 1.5),
                (0.0, 5.2),
                (-4.0, 1.5),
            ];
            vec![(polygon(shield), GLASS, 2.0)]
        })?,
        still("cargo-icon", uvec2(12, 12), || {
            vec![
                (slab(0.0, 0.0, 5.0, 4.0, 0.5), GOLD, 1.5),
                (slab(0.0, 0.0, 1.0, 4.0, 0.0), EMBER, 0.0),
            ]
        })?,
        Strip::painted("glow", uvec2(64, 64), 1, 100, |_, pixel| {
            let near = (1.0 - (pixel.as_vec2() - 31.5).length() / 32.0).max(0.0);
            Color::WHITE.with_alpha(((near * near * 7.0).round() / 7.0).min(1.0))
        })?,
        Strip::painted("blast", uvec2(56, 56), 10, 45, blast)?,
    ])
}

fn cargo(frame: u32) -> Vec<Part> {
    let lamp = if frame == 0 {
        [LEAF[3]; 4]
    } else {
        [LEAF[1]; 4]
    };
    vec![
        (rod((4.5, -2.0), (4.5, -6.0), 0.6), STEEL, 0.0),
        (disc(4.5, -6.5, 1.5), lamp, 0.0),
        (slab(0.0, 2.5, 7.0, 5.5, 1.0), GOLD, 2.0),
        (pair(slab(4.0, 2.5, 1.0, 5.5, 0.0)), EMBER, 0.0),
        (slab(0.0, 2.0, 1.0, 1.0, 0.0), IRON, 0.0),
    ]
}

/// The deck is 6 below the middle.
fn dock(frame: u32, lamp: Ramp) -> Vec<Part> {
    let beacon = if frame < 2 { lamp[3] } else { lamp[1] };
    let mut parts = vec![
        (pair(rod((28.0, 8.0), (28.0, -7.0), 1.0)), STEEL, 1.0),
        (
            pair(disc(28.0, -9.0, 2.4)),
            [lamp[1], lamp[2], beacon, beacon],
            1.5,
        ),
        (
            polygon([(-29.0, 8.0), (29.0, 8.0), (26.0, 13.0), (-26.0, 13.0)]),
            IRON,
            1.0,
        ),
        (slab(0.0, 7.5, 31.0, 1.5, 0.5), PEARL, 1.2),
    ];
    for light in 0..4 {
        let tone = lamp[if light == frame { 3 } else { 1 }];
        parts.push((
            pair(slab(22.0 - light as f32 * 6.0, 11.0, 2.0, 1.0, 0.0)),
            [tone; 4],
            0.0,
        ));
    }
    parts
}

fn boulder(radius: f32) -> Vec<Part> {
    let mut rng = Rng::new(radius as u64);
    let corners =
        (0..9).map(|n| (direction(n as f32 / 9.0 * TAU) * radius * rng.range(0.85..1.12)).into());
    let craters = [(-0.35, -0.25, 0.26), (0.4, 0.1, 0.18), (-0.05, 0.5, 0.15)]
        .map(|(x, y, size)| disc(x * radius, y * radius, size * radius));
    vec![
        (polygon(corners), ORE, radius * 0.6),
        (union(craters), [ORE[2], ORE[2], ORE[1], ORE[0]], 1.5),
    ]
}

/// A ball of fire that swells, cools and breaks up.
fn blast(frame: u32, pixel: UVec2) -> Color {
    const HEAT: [u32; 7] = [
        IRON[1], EMBER[0], EMBER[1], EMBER[2], GOLD[2], GOLD[3], PEARL[3],
    ];
    let (age, point) = (frame as f32 / 9.0, pixel.as_vec2() - 27.5);
    let billow = hills(point / 5.5 + vec2(0.0, age), ivec2(64, 64), 4);
    let reach = point.length() / (11.0 + 15.0 * age.sqrt()) + (0.5 - billow) * 0.4;
    let hollow = (age - 0.35) * (1.0 - reach) * 1.6;
    match 1.15 - age * 1.05 - reach * reach * 0.5 + (billow - 0.5) * 0.6 - hollow.max(0.0) {
        heat if heat < 0.0 || reach > 0.9 => Color::CLEAR,
        heat => Color::hex(HEAT[((heat * 7.0) as usize).min(6)]),
    }
}
