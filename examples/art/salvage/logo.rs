use stage::prelude::*;
use stage::tree::Image;

use crate::palette::{EMBER, GOLD, INK};
use crate::sculpt::picture;
use crate::shapes::{Shape, rod, slab, union, without};

type Stroke = &'static [(i8, i8)];

const A: &[Stroke] = &[
    &[(0, 6), (0, 1), (1, 0), (3, 0), (4, 1), (4, 6)],
    &[(0, 4), (4, 4)],
];
/// Each letter's strokes, on a grid of 4 by 6.
const WORD: [&[Stroke]; 7] = [
    &[&[
        (4, 0),
        (1, 0),
        (0, 1),
        (0, 2),
        (1, 3),
        (3, 3),
        (4, 4),
        (4, 5),
        (3, 6),
        (0, 6),
    ]],
    A,
    &[&[(0, 0), (0, 6), (4, 6)]],
    &[&[(0, 0), (0, 3), (2, 6), (4, 3), (4, 0)]],
    A,
    &[&[
        (4, 0),
        (1, 0),
        (0, 1),
        (0, 5),
        (1, 6),
        (4, 6),
        (4, 3),
        (3, 3),
    ]],
    &[&[(4, 0), (0, 0), (0, 6), (4, 6)], &[(0, 3), (3, 3)]],
];

fn word(drop: f32, weight: f32) -> Shape {
    let mut rods = Vec::new();
    for (letter, left) in WORD
        .iter()
        .zip([0.0, 32.0, 64.0, 91.0, 122.0, 154.0, 186.0])
    {
        let at = |(x, y): (i8, i8)| {
            let y = f32::from(y) * 4.5 - 16.0;
            (left - 103.0 + f32::from(x) * 5.0 - y * 0.2, y + drop)
        };
        let pieces = letter.iter().flat_map(|stroke| stroke.windows(2));
        rods.extend(pieces.map(|ends| rod(at(ends[0]), at(ends[1]), weight)));
    }
    union(rods)
}

pub(super) fn logo() -> Result<Image> {
    picture(232, 48, || {
        let lower = without(word(0.0, 2.8), slab(0.0, -20.0, 200.0, 20.0, 0.0));
        vec![
            (union([word(0.0, 5.0), word(4.0, 5.0)]), [INK; 4], 0.0),
            (union([word(2.0, 4.0), word(4.0, 4.0)]), [EMBER[0]; 4], 0.0),
            (word(0.0, 4.0), GOLD, 2.2),
            (lower, EMBER, 0.0),
        ]
    })
}
