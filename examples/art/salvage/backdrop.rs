//! The distance, in greys that each map tints. All of it repeats both ways.

use stage::glam::ivec2;
use stage::prelude::*;
use stage::tree::Image;

use super::noise::{dice, hills};

fn grey(level: f32) -> Color {
    Color::rgb(level, level, level)
}

/// Mist, crossed by slanting light.
pub(super) fn haze() -> Result<Image> {
    Ok(Image::from_fn(uvec2(384, 384), |pixel| {
        let point = pixel.as_vec2() / 384.0;
        let mist = hills(point * vec2(3.0, 4.0), ivec2(3, 4), 2);
        let shafts = hills(vec2(point.x * 12.0 - point.y * 6.0, 0.0), ivec2(6, 1), 9);
        let steps = (mist * 3.0 + shafts * 2.2).floor();
        grey(0.72 + steps * 0.056)
    })?)
}

/// A shelf of rock with spikes above and below, and pillars that reach the next.
pub(super) fn ledges(size: UVec2, seed: u64) -> Result<Image> {
    let extent = size.as_vec2();
    let wave = |along: f32, count: i32, salt: u64| {
        hills(
            vec2(along * count as f32, 0.0),
            ivec2(count, 1),
            seed * 16 + salt,
        ) - 0.5
    };
    let spikes = |x: f32, count: f32, salt: u64| {
        let mut dice = dice(ivec2((x * count) as i32, 0), seed * 16 + salt);
        let (taper, length) = (1.0 - ((x * count).fract() * 2.0 - 1.0).abs(), dice.unit());
        taper * (0.4 + 0.6 * taper) * length * length
    };
    let solid = |point: Vec2| {
        let Vec2 { x, y } = point.rem_euclid(extent) / extent;
        let from_shelf = y - 0.5 - wave(x, 3, 0) * 0.3;
        let top = 0.05 + wave(x, 11, 1) * 0.05 + spikes(x, 19.0, 2) * 0.09;
        let bottom =
            0.06 + wave(x, 9, 3) * 0.08 + spikes(x, 37.0, 4) * 0.1 + spikes(x, 13.0, 5) * 0.17;
        let flare = ((from_shelf.rem_euclid(1.0) - 0.5) * 2.0).abs();
        let pillar = |at: f32, waist: f32, salt: u64| {
            let width =
                waist + flare * flare * (0.02 + flare * flare * 0.07) + wave(y, 23, salt) * 0.008;
            (x - at - wave(y, 4, salt + 1) * 0.03).abs() < width
        };
        (-top..bottom).contains(&from_shelf) || pillar(0.22, 0.022, 6) || pillar(0.69, 0.009, 8)
    };
    Ok(Image::from_fn(size, |pixel| {
        let point = pixel.as_vec2() + 0.5;
        let strata = hills(point / extent * vec2(14.0, 60.0), ivec2(14, 60), seed);
        match () {
            () if !solid(point) => Color::CLEAR,
            () if !solid(point - vec2(1.0, 1.0)) => grey(1.0),
            () if !solid(point - vec2(3.0, 4.0) * (0.6 + strata * 1.6)) => grey(0.92),
            () => grey(0.85),
        }
    })?)
}
