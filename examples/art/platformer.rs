//! The platformer's tiles, flag, hills and sounds.

use std::f32::consts::TAU;
use std::path::{Path, PathBuf};

use stage::math::sin;
use stage::prelude::*;
use stage::tree::{Image, Rng};

use crate::palette::{BARK, EMBER, GOLD, INK, LEAF, PEARL};
use crate::sculpt::sheet;
use crate::shapes::{disc, polygon, rod};
use crate::synth::{Track, noise, pluck, sine};

pub(crate) fn pictures() -> Result<Vec<(String, Image)>> {
    let all = [
        ("tiles", tiles()?),
        ("flag", flag()?),
        ("far", hills([0xb9dcee, 0x9cc6e4], 34.0, [2.0, 5.0, 13.0])?),
        ("near", hills([0x8ccbb0, 0x69ae9f], 20.0, [3.0, 4.0, 9.0])?),
    ];
    Ok(all
        .map(|(name, image)| (format!("platformer/{name}.png"), image))
        .into())
}

pub(crate) fn sounds() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let track = |seconds| Track::silence(seconds, 22_050);
    let rising = |time: f32| sine(260.0 * time + 1_500.0 * time * time) * (1.0 - time / 0.15);
    let mut hiss = noise(5);
    let falling = |time: f32| {
        (sine(240.0 * time - 300.0 * time * time) + 0.5 * hiss(time)) * (1.0 - time / 0.3)
    };
    let (mut coin, mut goal) = (track(0.4), track(1.2));
    coin.add(0.0, 0.3, pluck(83, 0.8, 14.0))
        .add(0.06, 0.3, pluck(88, 1.0, 14.0));
    for (step, note) in [72, 76, 79, 84].into_iter().enumerate() {
        goal.add(step as f32 * 0.11, 0.8, pluck(note, 1.0, 6.0));
    }
    let all = [
        ("jump", track(0.15).add(0.0, 0.15, rising).to_wav(0.25)?),
        ("hurt", track(0.3).add(0.0, 0.3, falling).to_wav(0.4)?),
        ("coin", coin.to_wav(0.35)?),
        ("goal", goal.to_wav(0.5)?),
    ];
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/platformer");
    Ok(all
        .map(|(name, wav)| (folder.join(name).with_extension("wav"), wav))
        .into())
}

/// A row of 16 px tiles: earth for each mix of open sides (1 above, 2 left, 4 right, 8 below), then
/// a plank and spikes.
fn tiles() -> Result<Image> {
    Ok(Image::from_fn(uvec2(16 * 18, 16), |pixel| {
        let (x, y) = (pixel.x % 16, pixel.y);
        let tone = match pixel.x / 16 {
            16 => plank(x, y),
            17 => spikes(x, y),
            open => earth(x, y, open),
        };
        tone.map_or(Color::CLEAR, Color::hex)
    })?)
}

pub(crate) fn earth(x: u32, y: u32, open: u32) -> Option<u32> {
    let inset = |side, distance| if open & side == 0 { 16 } else { distance };
    let (top, bottom) = (inset(1, y), inset(8, 15 - y));
    let (across, down) = (inset(2, x).min(inset(4, 15 - x)), top.min(bottom));
    let fringe = [5, 6, 6, 5, 4, 5, 7, 6][x as usize % 8];
    Some(match across.min(down) {
        _ if across + down < 2 => return None,
        _ if across + down == 2 => INK,
        0 => INK,
        _ if top == 1 => LEAF[3],
        _ if top < fringe - 1 => LEAF[2],
        _ if top < fringe => LEAF[1],
        _ if top == fringe || bottom < 3 => BARK[0],
        1 | 2 => BARK[2],
        _ => match Rng::new(u64::from(x / 2 * 16 + y)).below(22) {
            0 => BARK[2],
            1 => BARK[0],
            _ => BARK[1],
        },
    })
}

pub(crate) fn plank(x: u32, y: u32) -> Option<u32> {
    match (x, y) {
        (_, 6..) => None,
        (_, 0 | 5) => Some(INK),
        (15, _) | (2 | 12, 2) => Some(BARK[1]),
        (_, 1) => Some(GOLD[2]),
        (_, 4) => Some(BARK[2]),
        _ => Some(BARK[3]),
    }
}

fn spikes(x: u32, y: u32) -> Option<u32> {
    let off_middle = (x % 8 * 2).abs_diff(7) / 2;
    match y.checked_sub(5 + off_middle * 3)? {
        _ if y < 5 + (off_middle + 1) * 3 - 1 => Some(INK),
        _ if x % 8 < 4 => Some(PEARL[3]),
        _ => Some(PEARL[1]),
    }
}

/// Six frames of a pennant in the wind.
fn flag() -> Result<Image> {
    sheet(uvec2(48, 64), uvec2(6, 1), |frame| {
        let edge = move |side: f32| {
            (0..=10).map(move |step| {
                let along = step as f32 / 10.0;
                let wave = sin((along - frame as f32 / 6.0) * TAU) * 2.5 * along;
                (
                    1.0 + along * 21.0,
                    wave - 15.0 + side * 8.0 * (1.05 - along),
                )
            })
        };
        let parts = vec![
            (polygon(edge(-1.0).chain(edge(1.0).rev())), EMBER, 2.0),
            (rod((0.0, -25.0), (0.0, 32.0), 1.6), PEARL, 1.5),
            (disc(0.0, -27.0, 3.2), GOLD, 2.0),
        ];
        (parts, 0.0)
    })
}

/// A ridge that repeats along x: the sum of so many waves, each lower than the last.
fn hills([rim, body]: [u32; 2], height: f32, waves: [f32; 3]) -> Result<Image> {
    Ok(Image::from_fn(uvec2(512, 256), |pixel| {
        let wave = |index: usize| sin(pixel.x as f32 / 512.0 * TAU * waves[index] + index as f32);
        let ridge = 56.0 + height * (wave(0) + 0.4 * wave(1) + 0.1 * wave(2));
        match pixel.y as f32 - ridge {
            ..0.0 => Color::CLEAR,
            ..3.0 => Color::hex(rim),
            ..7.0 if (pixel.x + pixel.y) % 2 == 0 => Color::hex(rim),
            _ => Color::hex(body),
        }
    })?)
}
