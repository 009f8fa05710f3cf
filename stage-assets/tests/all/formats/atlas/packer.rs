//! Packs loose pictures as TexturePacker does.

use stage_assets::encode_png;
use stage_core::glam::{UVec2, Vec2Swizzles, uvec2};
use stage_core::{Color, Image, Rng};

use crate::formats::support::Game;

pub(super) struct Loose {
    pub(super) name: String,
    pub(super) image: Image,
    /// The corner and the size of what is not clear.
    kept: (UVec2, UVec2),
}

/// Noise with holes in it, within clear margins that differ on each side.
pub(super) fn loose(name: &str, seed: u64) -> Loose {
    let mut rng = Rng::new(seed);
    let size = uvec2(12 + seed as u32 % 3, 17);
    let kept = (uvec2(1, 3), size - uvec2(3, 7));
    let image = Image::from_fn(size, |at| {
        let inside = at.cmpge(kept.0).all() && at.cmplt(kept.0 + kept.1).all();
        let [r, g, b] = [0; 3].map(|_| rng.below(256) as u8);
        let alpha = [0, 100, 255, 255][rng.below(4)];
        Color::from_bytes([r, g, b, if inside { alpha } else { 0 }])
    });
    let (name, image) = (name.into(), image.unwrap());
    Loose { name, image, kept }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Settings {
    pub(super) trim: bool,
    /// Turns the first picture and every second one.
    pub(super) rotate: bool,
    /// Gives a turned frame's size as it lies in the image.
    pub(super) packed_sizes: bool,
}

pub(super) const TURNED: Settings = Settings {
    trim: true,
    rotate: true,
    packed_sizes: false,
};

/// The image, in which all else is opaque, and the fields of each frame with its name.
pub(super) fn pack(pictures: &[&Loose], settings: Settings) -> (Vec<u8>, Vec<(String, String)>) {
    let side = uvec2(20 * pictures.len() as u32, 20);
    let mut page = Image::filled(side, Color::GREEN).unwrap();
    let mut frames = Vec::new();
    for (index, loose) in (0..).zip(pictures) {
        let whole = loose.image.size();
        let (offset, size) = if settings.trim {
            loose.kept
        } else {
            (UVec2::ZERO, whole)
        };
        let (corner, rotated) = (uvec2(20 * index + 1, 2), settings.rotate && index % 2 == 0);
        for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
            let to = corner
                + if rotated {
                    uvec2(size.y - 1 - y, x)
                } else {
                    uvec2(x, y)
                };
            let pixel = loose.image.pixel(offset.x + x, offset.y + y).unwrap();
            page.pixels_mut()[(to.y * side.x + to.x) as usize] = pixel;
        }
        let area = |at: UVec2, size: UVec2| {
            format!(
                r#"{{"x":{},"y":{},"w":{},"h":{}}}"#,
                at.x, at.y, size.x, size.y
            )
        };
        let written = if rotated && settings.packed_sizes {
            size.yx()
        } else {
            size
        };
        let (frame, kept, trimmed) = (area(corner, written), area(offset, size), settings.trim);
        let fields = format!(
            r#""frame":{frame},"rotated":{rotated},"trimmed":{trimmed},"spriteSourceSize":{kept},
            "sourceSize":{{"w":{},"h":{}}}"#,
            whole.x, whole.y
        );
        frames.push((loose.name.clone(), fields));
    }
    (encode_png(&page).unwrap(), frames)
}

pub(super) fn hash(frames: &[(String, String)]) -> String {
    let frames = frames
        .iter()
        .map(|(name, fields)| format!("{name:?}:{{{fields}}}"));
    format!("{{{}}}", frames.collect::<Vec<_>>().join(",\n"))
}

pub(super) fn array(frames: &[(String, String)]) -> String {
    let frames = frames.iter().map(|(name, fields)| {
        format!(
            r#"{{"filename":"{}",{fields}}}"#,
            name.replace('\\', "\\\\")
        )
    });
    format!("[{}]", frames.collect::<Vec<_>>().join(",\n"))
}

/// Writes `STEM.png` and `STEM.json`.
pub(super) fn publish(game: &Game, stem: &str, pictures: &[&Loose], settings: Settings) {
    let (image, frames) = pack(pictures, settings);
    game.files.insert(&format!("{stem}.png"), image);
    let text = format!(r#"{{"frames":{}}}"#, hash(&frames));
    game.files.insert(&format!("{stem}.json"), text);
}
