//! What the inventory of the `ui` example holds.

use std::f32::consts::FRAC_PI_4;

use stage::prelude::*;
use stage::tree::Image;

use crate::palette::{BARK, EMBER, GLASS, GOLD, IRON, LEAF, PEARL, ROSE};
use crate::sculpt::{Model, sheet};
use crate::shapes::{disc, oval, pair, polygon, rod, slab, union, without};

/// A sword, an axe, a shield, a potion, an apple and a key.
pub(crate) fn items() -> Result<Image> {
    sheet(uvec2(24, 24), uvec2(6, 1), item)
}

fn item(index: u32) -> Model {
    let blade = [
        (0.0, -14.5),
        (2.6, -11.0),
        (2.6, 5.0),
        (-2.6, 5.0),
        (-2.6, -11.0),
    ];
    let shield = |size: f32| {
        let corners = [
            (-9.0, -8.0),
            (0.0, -10.5),
            (9.0, -8.0),
            (8.0, 4.0),
            (0.0, 11.0),
            (-8.0, 4.0),
        ];
        polygon(corners.map(|(x, y)| (x * size, y * size)))
    };
    let parts = match index {
        0 => vec![
            (rod((0.0, 5.0), (0.0, 11.5), 1.6), BARK, 1.0),
            (polygon(blade), PEARL, 2.5),
            (rod((-4.5, 5.5), (4.5, 5.5), 1.5), GOLD, 1.5),
        ],
        1 => vec![
            (rod((0.0, -10.0), (0.0, 12.0), 1.6), BARK, 1.5),
            (
                without(
                    disc(0.0, -4.0, 8.0),
                    union([disc(0.0, -12.0, 5.5), disc(0.0, 4.0, 5.5)]),
                ),
                PEARL,
                2.5,
            ),
        ],
        2 => vec![
            (shield(1.0), IRON, 2.0),
            (shield(0.74), GLASS, 2.0),
            (disc(0.0, -0.5, 2.6), GOLD, 2.0),
        ],
        3 => vec![
            (slab(0.0, -8.5, 2.0, 2.0, 0.5), BARK, 1.0),
            (
                union([disc(0.0, 3.0, 7.8), slab(0.0, -5.0, 3.0, 2.5, 0.5)]),
                PEARL,
                2.0,
            ),
            (
                without(disc(0.0, 3.0, 6.2), slab(0.0, -4.0, 8.0, 4.0, 0.0)),
                ROSE,
                3.0,
            ),
        ],
        4 => vec![
            (rod((0.0, -4.0), (-1.0, -9.0), 1.0), BARK, 1.0),
            (oval(4.0, -8.0, 3.8, 1.9), LEAF, 1.5),
            (pair(oval(2.6, 2.5, 6.2, 7.8)), EMBER, 5.0),
        ],
        _ => {
            let bow = without(disc(0.0, -7.0, 5.2), disc(0.0, -7.0, 2.2));
            let teeth = [
                slab(2.5, 10.0, 2.5, 1.2, 0.0),
                slab(2.0, 6.0, 2.0, 1.2, 0.0),
            ];
            vec![(
                union([bow, rod((0.0, -2.0), (0.0, 11.0), 1.5), union(teeth)]),
                GOLD,
                1.5,
            )]
        }
    };
    (
        parts,
        if matches!(index, 2..=4) {
            0.0
        } else {
            FRAC_PI_4
        },
    )
}
