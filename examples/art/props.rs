use std::f32::consts::{PI, TAU};

use stage::math::{cos, direction, sin};
use stage::prelude::*;
use stage::tree::{Image, Rng};

use crate::palette::{BARK, EMBER, GLASS, GOLD, INK, IRON, LEAF, PEARL, ROSE};
use crate::sculpt::{picture, sheet};
use crate::shapes::{Shape, disc, oval, pair, polygon, rod, slab, union, without};

fn star_shape(outer: f32) -> Shape {
    polygon((0..10).map(|point| {
        let radius = if point % 2 == 0 { outer } else { outer * 0.48 };
        (direction(point as f32 * TAU / 10.0 - PI / 2.0) * radius).into()
    }))
}

pub(crate) fn star() -> Result<Image> {
    picture(96, 96, || {
        let smile = without(disc(0.0, 4.0, 7.0), slab(0.0, -1.0, 9.0, 7.0, 0.0));
        vec![
            (star_shape(46.0), GOLD, 9.0),
            (
                union([pair(oval(8.0, -3.0, 2.5, 4.0)), smile]),
                [INK; 4],
                0.0,
            ),
        ]
    })
}

pub(crate) fn bunny() -> Result<Image> {
    picture(24, 32, || {
        vec![
            (pair(rod((4.0, -12.0), (3.0, -3.0), 2.6)), PEARL, 2.0),
            (pair(rod((3.8, -11.0), (3.2, -6.0), 0.9)), ROSE, 0.0),
            (
                union([oval(0.0, 9.0, 6.5, 5.5), pair(oval(5.0, 13.0, 3.2, 2.0))]),
                PEARL,
                3.0,
            ),
            (oval(0.0, 1.0, 8.0, 6.0), PEARL, 3.0),
            (pair(slab(3.5, 0.0, 0.6, 1.0, 0.0)), [INK; 4], 0.0),
            (slab(0.0, 2.5, 1.0, 0.6, 0.0), ROSE, 0.0),
        ]
    })
}

/// Four things with holes and hollows, to show hit masks.
pub(crate) fn treasure() -> Result<Image> {
    sheet(uvec2(48, 48), uvec2(4, 1), |frame| {
        let parts = match frame {
            0 => vec![
                (
                    without(disc(0.0, 5.0, 17.0), disc(0.0, 5.0, 11.0)),
                    GOLD,
                    3.0,
                ),
                (
                    polygon([
                        (-5.0, -22.0),
                        (5.0, -22.0),
                        (9.0, -16.0),
                        (0.0, -7.0),
                        (-9.0, -16.0),
                    ]),
                    ROSE,
                    4.0,
                ),
            ],
            1 => {
                let teeth = [
                    slab(4.0, 19.0, 5.0, 2.0, 0.0),
                    slab(3.0, 12.0, 4.0, 2.0, 0.0),
                ];
                let bow = without(disc(0.0, -12.0, 10.5), disc(0.0, -12.0, 5.0));
                vec![
                    (union(teeth), PEARL, 1.5),
                    (union([bow, rod((0.0, -2.0), (0.0, 20.0), 2.6)]), PEARL, 2.5),
                ]
            }
            2 => vec![(
                without(disc(0.0, 0.0, 21.0), disc(10.0, -5.0, 16.0)),
                GLASS,
                5.0,
            )],
            _ => vec![(star_shape(23.0), EMBER, 6.0)],
        };
        (parts, 0.0)
    })
}

/// Six frames of a coin's half turn.
pub(crate) fn coin() -> Result<Image> {
    sheet(uvec2(20, 20), uvec2(6, 1), |frame| {
        let facing = cos(frame as f32 * PI / 6.0).abs();
        let stamp = slab(0.0, 0.0, 1.5 * facing, 4.0, 0.0);
        (
            vec![
                (oval(0.0, 0.0, 1.8 + 6.7 * facing, 8.5), GOLD, 2.5),
                (stamp, [GOLD[1]; 4], 0.0),
            ],
            0.0,
        )
    })
}

/// Eight frames of a robot that walks to the right.
pub(crate) fn walker() -> Result<Image> {
    sheet(uvec2(24, 32), uvec2(8, 1), |frame| {
        let phase = frame as f32 * TAU / 8.0;
        let bob = (sin(phase).abs() * 1.4).round();
        let leg = |side: f32| {
            let (x, y) = (
                sin(phase) * side * 4.5,
                13.0 - (cos(phase) * side).max(0.0) * 2.0,
            );
            union([
                rod((0.0, 6.0), (x, y), 1.5),
                rod((x, y + 0.4), (x + 2.0, y + 0.4), 1.5),
            ])
        };
        let parts = vec![
            (leg(-1.0), IRON, 1.0),
            (leg(1.0), PEARL, 1.0),
            (slab(0.0, 2.5 + bob, 5.0, 5.0, 2.5), EMBER, 2.0),
            (
                rod((-1.0, 0.5 + bob), (-1.0 - sin(phase) * 4.0, 5.0 + bob), 1.4),
                PEARL,
                1.0,
            ),
            (disc(-3.0, bob - 13.4, 1.5), GOLD, 1.0),
            (slab(0.5, bob - 7.0, 7.0, 5.0, 3.0), PEARL, 2.0),
            (slab(3.0, bob - 7.0, 4.0, 2.0, 1.2), GLASS, 1.0),
        ];
        (parts, 0.0)
    })
}

/// A leafy tree, a fir, a bush and a rock, each standing on its frame's bottom edge.
pub(crate) fn plants() -> Result<Image> {
    sheet(uvec2(48, 64), uvec2(4, 1), |frame| {
        let trunk = (
            polygon([
                (-3.0, 0.0),
                (3.0, 0.0),
                (3.0, 26.0),
                (6.0, 30.5),
                (-6.0, 30.5),
                (-3.0, 26.0),
            ]),
            BARK,
            3.0,
        );
        let clump = |(x, y, radius)| (disc(x, y, radius), LEAF, radius * 0.8);
        let tier = |(top, half): (f32, f32)| {
            (
                polygon([
                    (0.0, top),
                    (half, top + half * 1.4),
                    (0.0, top + half * 1.6),
                    (-half, top + half * 1.4),
                ]),
                LEAF,
                6.0,
            )
        };
        let parts = match frame {
            0 => [trunk]
                .into_iter()
                .chain(
                    [
                        (10.0, 2.0, 12.0),
                        (-10.0, 3.0, 12.0),
                        (6.0, -13.0, 13.0),
                        (-7.0, -12.0, 12.0),
                        (0.0, -2.0, 10.0),
                    ]
                    .map(clump),
                )
                .collect(),
            1 => [trunk]
                .into_iter()
                .chain([(-10.0, 20.0), (-20.0, 16.0), (-30.0, 12.0)].map(tier))
                .collect(),
            2 => {
                let berries = [(-7.0, 22.0), (2.0, 17.0), (8.0, 25.0), (-1.0, 25.0)]
                    .map(|(x, y)| disc(x, y, 1.5));
                [(7.0, 23.0, 7.0), (-7.0, 23.0, 7.0), (0.0, 20.0, 8.5)]
                    .map(clump)
                    .into_iter()
                    .chain([(union(berries), ROSE, 1.0)])
                    .collect()
            }
            _ => vec![(
                polygon([
                    (-12.0, 30.0),
                    (-10.0, 20.0),
                    (-2.0, 14.0),
                    (8.0, 17.0),
                    (13.0, 25.0),
                    (11.0, 30.0),
                ]),
                [IRON[2], PEARL[0], PEARL[1], PEARL[2]],
                5.0,
            )],
        };
        (parts, 0.0)
    })
}

pub(crate) fn cloud() -> Result<Image> {
    let shape = union([
        disc(-22.0, 5.0, 11.0),
        disc(-6.0, -2.0, 16.0),
        disc(13.0, 3.0, 13.0),
        rod((-28.0, 10.0), (30.0, 10.0), 7.0),
    ]);
    Ok(Image::from_fn(uvec2(80, 40), |pixel| {
        let point = pixel.as_vec2() - vec2(39.5, 19.5);
        match (shape(point) < 0.0, shape(point + vec2(2.0, 4.0)) < 0.0) {
            (false, _) => Color::CLEAR,
            (true, lit) => Color::hex(PEARL[if lit { 3 } else { 2 }]),
        }
    })?)
}

/// Repeats in both directions.
pub(crate) fn grass() -> Result<Image> {
    const SIDE: usize = 64;
    let (mut image, mut rng) = (
        Image::filled(UVec2::splat(SIDE as u32), Color::hex(0x5bab5a))?,
        Rng::new(3),
    );
    for tuft in 0..26 {
        let (x, y) = (rng.below(SIDE), rng.below(SIDE));
        let (color, dots): (_, &[_]) = match tuft {
            0 => (GOLD[3], &[(1, 0), (0, 1), (2, 1), (1, 2)]),
            1..9 => (LEAF[3], &[(0, 0)]),
            _ => (0x459650, &[(0, 0), (1, 1), (3, 0), (3, 1)]),
        };
        for (right, down) in dots {
            image.pixels_mut()[(y + down) % SIDE * SIDE + (x + right) % SIDE] =
                Color::hex(color).to_bytes();
        }
    }
    Ok(image)
}

/// A nine-slice with borders of 8.
pub(crate) fn panel() -> Result<Image> {
    picture(24, 24, || {
        let rivets = [-8.0, 8.0].map(|y| pair(disc(8.0, y, 1.5)));
        vec![
            (slab(0.0, 0.0, 10.0, 10.0, 3.0), [IRON[1]; 4], 0.0),
            (
                without(
                    slab(0.0, 0.0, 11.0, 11.0, 4.0),
                    slab(0.0, 0.0, 8.0, 8.0, 3.0),
                ),
                PEARL,
                1.0,
            ),
            (union(rivets), GOLD, 1.0),
        ]
    })
}

/// A soft white dot, for particles.
pub(crate) fn glow() -> Result<Image> {
    Ok(Image::from_fn(uvec2(32, 32), |pixel| {
        let inward = (1.0 - (pixel.as_vec2() - 15.5).length() / 16.0).max(0.0);
        Color::WHITE.with_alpha(inward * inward * (3.0 - 2.0 * inward))
    })?)
}
