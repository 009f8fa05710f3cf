//! Reduces a frame to a palette by cutting boxes of colours in two.
//!
//! The `gif` crate's own quantiser samples pixels, so it drops small bright things such as sparks
//! and text, and shifts flat colours from frame to frame.

use std::collections::BTreeMap;

type Rgb = [u8; 3];

/// Distinct colours, each with how many pixels have it.
type Colors = [(Rgb, u32)];

/// A palette, and each pixel's place in it. Place 0 stands for `None`.
pub(super) fn reduce(pixels: &[Option<Rgb>]) -> (Vec<Rgb>, Vec<u8>) {
    let mut sorted: Vec<_> = pixels.iter().flatten().copied().collect();
    sorted.sort_unstable();
    let mut colors: Vec<_> = sorted
        .chunk_by(Rgb::eq)
        .map(|same| (same[0], same.len() as u32))
        .collect();

    let mut boxes = vec![(spread(&colors), colors.as_mut_slice())];
    while boxes.len() < 255 {
        let worst = (0..boxes.len())
            .filter(|&index| boxes[index].1.len() > 1)
            .max_by(|&a, &b| boxes[a].0.0.total_cmp(&boxes[b].0.0));
        let Some(((_, channel, mean), colors)) = worst.map(|worst| boxes.swap_remove(worst)) else {
            break;
        };
        colors.sort_unstable_by_key(|&(color, _)| (color[channel], color));
        let cut = colors
            .partition_point(|(color, _)| f64::from(color[channel]) <= mean)
            .clamp(1, colors.len() - 1);
        let halves: [&mut Colors; 2] = colors.split_at_mut(cut).into();
        boxes.extend(halves.map(|half| (spread(half), half)));
    }

    let (mut palette, mut places) = (vec![[0; 3]], BTreeMap::new());
    for (_, colors) in boxes {
        places.extend(
            colors
                .iter()
                .map(|&(color, _)| (color, palette.len() as u8)),
        );
        palette.push([0, 1, 2].map(|channel| mean(colors, channel, f64::from).round() as u8));
    }
    let place = |pixel: &Option<Rgb>| {
        pixel
            .and_then(|color| places.get(&color).copied())
            .unwrap_or(0)
    };
    let indices = pixels
        .chunk_by(Option::eq)
        .flat_map(|run| std::iter::repeat_n(place(&run[0]), run.len()));
    (palette, indices.collect())
}

/// The squared error along the widest channel, that channel, and its mean. A colour counts by the
/// root of its pixels, so that a wide gradient does not take the whole palette.
fn spread(colors: &Colors) -> (f64, usize, f64) {
    let weight = |count: u32| f64::from(count).sqrt();
    let along = |channel: usize| {
        let mean = mean(colors, channel, weight);
        let error = colors
            .iter()
            .map(|&(color, count)| (f64::from(color[channel]) - mean).powi(2) * weight(count));
        (error.sum::<f64>(), channel, mean)
    };
    [1, 2].map(along).into_iter().fold(
        along(0),
        |widest, other| if other.0 > widest.0 { other } else { widest },
    )
}

fn mean(colors: &Colors, channel: usize, weight: impl Fn(u32) -> f64) -> f64 {
    let total: f64 = colors.iter().map(|&(_, count)| weight(count)).sum();
    colors
        .iter()
        .map(|&(color, count)| f64::from(color[channel]) * weight(count))
        .sum::<f64>()
        / total
}
