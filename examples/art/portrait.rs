//! The owl who speaks in `dialogue`.

use stage::prelude::*;
use stage::tree::Image;

use crate::palette::{BARK, EMBER, GLASS, GOLD, INK, PEARL, Ramp};
use crate::sculpt::sheet;
use crate::shapes::{disc, oval, pair, polygon, rod, union, without};

const DOWN: Ramp = [0xb57c56, 0xe0b088, 0xf6dcb4, 0xfff4dc];

/// Its beak is shut in the first frame, and open in the second.
pub(crate) fn owl() -> Result<Image> {
    sheet(uvec2(64, 64), uvec2(2, 1), |frame| {
        let gape = frame as f32 * 3.0;
        let tufts = pair(polygon([(9.0, -22.0), (24.0, -30.0), (22.0, -12.0)]));
        let scarf = without(oval(0.0, 10.0, 22.0, 9.0), oval(0.0, 2.0, 22.0, 9.0));
        let parts = vec![
            (oval(0.0, 27.0, 25.0, 20.0), BARK, 8.0),
            (oval(0.0, 31.0, 14.0, 15.0), DOWN, 5.0),
            (union([oval(0.0, -6.0, 24.0, 19.0), tufts]), BARK, 6.0),
            (rod((11.0, 17.0), (14.0, 27.0), 3.6), GLASS, 2.0),
            (scarf, GLASS, 3.0),
            (pair(disc(9.5, -6.0, 11.0)), DOWN, 3.0),
            (pair(disc(9.5, -6.5, 6.5)), GOLD, 2.0),
            (pair(disc(9.0, -6.5, 3.8)), [INK; 4], 0.0),
            (
                union([disc(-10.5, -8.0, 1.3), disc(7.5, -8.0, 1.3)]),
                [PEARL[3]; 4],
                0.0,
            ),
            (oval(0.0, 3.0 + gape, 2.6, 3.0), EMBER, 1.0),
            (
                polygon([(0.0, -4.0), (4.0, 0.5), (0.0, 6.5 - gape), (-4.0, 0.5)]),
                GOLD,
                2.0,
            ),
        ];
        (parts, 0.0)
    })
}
