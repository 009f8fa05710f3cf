//! What grows on the rock: a row that stands, and a row that hangs.

use stage::math::{direction, sin};
use stage::prelude::*;
use stage::tree::Image;

use super::theme::Theme;
use crate::palette::{GOLD, PEARL, Ramp};
use crate::sculpt::{Part, sheet};
use crate::shapes::{disc, oval, polygon, rod, slab, union, without};

pub(super) const SIDE: u32 = 32;
pub(super) const COLUMNS: u32 = 6;

/// The colour of the light that a tile gives, if it gives any.
pub(super) fn light(theme: &Theme, tile: u32) -> Option<u32> {
    match tile {
        0 | 1 | 6 => Some(theme.crystal[2]),
        2 => Some(theme.cap[2]),
        _ => None,
    }
}

pub(super) fn tiles(theme: &Theme) -> Result<Image> {
    sheet(UVec2::splat(SIDE), uvec2(COLUMNS, 2), |tile| {
        let Theme {
            rock,
            plant,
            crystal,
            cap,
            ..
        } = *theme;
        let parts = match tile {
            0 => crystals(
                crystal,
                16.0,
                &[(-4.0, -2.1, 19.0), (4.0, -1.05, 17.0), (0.0, -1.65, 28.0)],
            ),
            1 => crystals(crystal, 16.0, &[(3.0, -1.1, 13.0), (-1.0, -1.8, 18.0)]),
            2 => [mushroom(cap, -4.0, -1.0, 7.0), mushroom(cap, 6.0, 6.0, 4.5)]
                .into_iter()
                .flatten()
                .collect(),
            3 => fronds(
                plant,
                &[(-0.7, 17.0), (0.8, 16.0), (-0.25, 23.0), (0.3, 20.0)],
            ),
            4 => fronds(plant, &[(-0.6, 11.0), (0.7, 10.0), (0.1, 14.0)]),
            5 => vec![spike(rock, -3.0, 16.0, -7.0), spike(rock, 4.0, 16.0, 3.0)],
            6 => crystals(crystal, -16.0, &[(-3.0, 2.0, 15.0), (1.0, 1.45, 22.0)]),
            7 => vec![spike(rock, 4.0, -16.0, 0.0), spike(rock, -2.0, -16.0, 11.0)],
            8 => vec![spike(rock, 0.0, -16.0, 2.0)],
            9 => [vine(plant, -4.0, 28), vine(plant, 4.0, 17)]
                .into_iter()
                .flatten()
                .collect(),
            10 => vine(plant, 0.0, 23),
            _ => [vine(plant, -5.0, 13), vine(plant, 3.0, 20)]
                .into_iter()
                .flatten()
                .collect(),
        };
        (parts, 0.0)
    })
}

/// Each is its foot's x, its angle and its length.
fn crystals(ramp: Ramp, y: f32, shards: &[(f32, f32, f32)]) -> Vec<Part> {
    let facets = |&(x, angle, length): &(f32, f32, f32)| {
        let width = 1.6 + length / 12.0;
        let facet = |side: f32| {
            let corners = [
                (0.0, 0.0),
                (0.0, side * 0.6),
                (length - width * 1.5, side),
                (length, 0.0),
            ];
            polygon(
                corners.map(|corner| (vec2(x, y) + direction(angle).rotate(corner.into())).into()),
            )
        };
        let [dark, dim, bright, _] = ramp;
        [
            (
                union([facet(width), facet(-width)]),
                [dark, dark, dim, bright],
                1.0,
            ),
            (facet(-width * y.signum()), ramp, 1.2),
        ]
    };
    shards.iter().flat_map(facets).collect()
}

fn mushroom(cap: Ramp, x: f32, y: f32, radius: f32) -> Vec<Part> {
    let dome = without(
        oval(x, y, radius, radius * 0.85),
        slab(x, y + 9.0, 12.0, 8.0, 0.0),
    );
    let spots = union([
        disc(x - radius * 0.4, y - radius * 0.3, 1.0),
        disc(x + radius * 0.3, y - radius * 0.45, 0.9),
    ]);
    vec![
        (rod((x, y), (x + 1.0, 16.0), radius * 0.25), PEARL, 1.5),
        (dome, cap, 3.0),
        (spots, [cap[3]; 4], 0.0),
    ]
}

/// Each is how far it leans, and its height.
fn fronds(ramp: Ramp, blades: &[(f32, f32)]) -> Vec<Part> {
    let blade = |&(lean, height): &(f32, f32)| {
        let at = |t: f32| (lean * (3.0 + height * 0.6 * t * t), 16.0 - height * t);
        let pieces = (0..6)
            .map(|n| n as f32 / 6.0)
            .map(|t| rod(at(t), at(t + 0.16), 1.5 - t));
        (union(pieces.collect::<Vec<_>>()), ramp, 1.2)
    };
    blades.iter().map(blade).collect()
}

fn spike(ramp: Ramp, x: f32, foot: f32, tip: f32) -> Part {
    let waist = (foot + tip) / 2.0;
    let corners = [
        (x - 6.0, foot),
        (x - 2.5, waist),
        (x, tip),
        (x + 2.5, waist),
        (x + 6.0, foot),
    ];
    (polygon(corners), ramp, 3.0)
}

fn vine(ramp: Ramp, x: f32, length: u32) -> Vec<Part> {
    let at = |step: u32| (x + sin(step as f32 * 0.35 + x) * 1.3, step as f32 - 16.0);
    let stem = (0..length).map(|step| rod(at(step), at(step + 1), 0.6));
    let leaves = (4..length - 2).step_by(4).map(|step| {
        let (x, y) = at(step);
        oval(x + if step % 8 == 0 { 1.8 } else { -1.8 }, y, 1.9, 1.2)
    });
    vec![
        (union(stem.collect::<Vec<_>>()), [ramp[1]; 4], 0.0),
        (union(leaves.collect::<Vec<_>>()), ramp, 1.0),
        (disc(at(length).0, at(length).1, 1.4), GOLD, 1.0),
    ]
}
