use stage::prelude::*;
use stage::tree::Image;

use crate::palette::{EMBER, GLASS, GOLD, IRON, PEARL};
use crate::sculpt::{Part, sheet};
use crate::shapes::{disc, oval, pair, polygon, rod, slab};

/// 36 frames, nose up first, each turned 10 degrees further clockwise.
fn headings(side: u32, parts: fn() -> Vec<Part>) -> Result<Image> {
    sheet(UVec2::splat(side), uvec2(6, 6), |frame| {
        (parts(), (frame as f32 * 10.0).to_radians())
    })
}

pub(crate) fn dart() -> Result<Image> {
    headings(44, || {
        vec![
            (pair(rod((3.5, 9.0), (3.5, 13.5), 2.0)), IRON, 2.0),
            (
                pair(polygon([
                    (1.0, -7.0),
                    (14.0, 6.0),
                    (14.0, 11.0),
                    (1.0, 8.0),
                ])),
                PEARL,
                1.5,
            ),
            (
                pair(polygon([(8.0, 0.5), (11.0, 3.5), (11.0, 10.0), (8.0, 9.3)])),
                EMBER,
                0.0,
            ),
            (pair(rod((14.0, 1.0), (14.0, 11.0), 1.5)), EMBER, 1.5),
            (oval(0.0, -3.0, 4.6, 16.0), PEARL, 4.0),
            (rod((0.0, 5.0), (0.0, 12.0), 1.2), EMBER, 1.0),
            (oval(0.0, -6.0, 2.4, 5.0), GLASS, 2.4),
        ]
    })
}

pub(crate) fn mule() -> Result<Image> {
    headings(96, || {
        let mut parts = vec![
            (pair(slab(9.0, 32.0, 6.0, 7.0, 2.0)), IRON, 4.0),
            (pair(slab(9.0, 38.5, 4.0, 1.5, 1.0)), GLASS, 0.0),
            (slab(0.0, 2.0, 8.0, 28.0, 2.0), IRON, 3.0),
        ];
        for (y, paint) in [(-10.0, EMBER), (2.0, GLASS), (14.0, EMBER)] {
            parts.push((pair(slab(16.0, y, 10.0, 5.0, 1.0)), paint, 2.0));
            parts.push((pair(slab(19.0, y, 1.0, 5.0, 0.0)), PEARL, 0.0));
        }
        parts.extend([
            (slab(0.0, 26.0, 18.0, 5.5, 3.0), GOLD, 3.0),
            (rod((0.0, -16.0), (0.0, 22.0), 2.5), PEARL, 2.5),
            (
                polygon([
                    (-7.0, -41.0),
                    (7.0, -41.0),
                    (15.0, -27.0),
                    (13.0, -17.0),
                    (-13.0, -17.0),
                    (-15.0, -27.0),
                ]),
                GOLD,
                5.0,
            ),
            (
                polygon([(-5.0, -37.0), (5.0, -37.0), (8.5, -29.0), (-8.5, -29.0)]),
                GLASS,
                3.0,
            ),
            (pair(disc(7.0, -22.5, 2.0)), IRON, 1.0),
        ]);
        parts
    })
}
