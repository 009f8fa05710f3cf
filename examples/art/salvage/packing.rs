//! Packs strips of frames into one sheet, described as Aseprite would.

use stage::prelude::*;
use stage::tree::Image;

use crate::sculpt::{Model, sheet};

/// A row of frames, which becomes a tag.
pub(super) struct Strip {
    name: &'static str,
    frames: u32,
    milliseconds: u32,
    image: Image,
}

impl Strip {
    pub(super) fn sculpted(
        name: &'static str,
        size: UVec2,
        frames: u32,
        milliseconds: u32,
        model: impl Fn(u32) -> Model,
    ) -> Result<Self> {
        let image = sheet(size, uvec2(frames, 1), model)?;
        Ok(Self {
            name,
            frames,
            milliseconds,
            image,
        })
    }

    pub(super) fn painted(
        name: &'static str,
        size: UVec2,
        frames: u32,
        milliseconds: u32,
        paint: impl Fn(u32, UVec2) -> Color,
    ) -> Result<Self> {
        let image = Image::from_fn(size * uvec2(frames, 1), |pixel| {
            paint(pixel.x / size.x, pixel % size)
        })?;
        Ok(Self {
            name,
            frames,
            milliseconds,
            image,
        })
    }
}

/// The picture and its JSON.
pub(super) fn pack(strips: &[Strip]) -> Result<(Image, String)> {
    let (mut frames, mut tags, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    for Strip {
        name,
        frames: count,
        milliseconds,
        image,
    } in strips
    {
        let (w, h, y) = (image.size().x / count, image.size().y, rows.len());
        let (from, to) = (frames.len(), frames.len() + *count as usize - 1);
        tags.push(format!(
            r#"      {{ "name": "{name}", "from": {from}, "to": {to}, "direction": "forward" }}"#
        ));
        frames.extend((0..*count).map(|frame| frame * w).map(|x| {
            format!(r#"    {{ "frame": {{ "x": {x}, "y": {y}, "w": {w}, "h": {h} }}, "duration": {milliseconds} }}"#)
        }));
        rows.extend((0..h).map(|y| (image, y)));
    }
    let width = strips.iter().map(|strip| strip.image.size().x).max();
    let image = Image::from_fn(uvec2(width.unwrap_or(0), rows.len() as u32), |pixel| {
        let (image, y) = rows[pixel.y as usize];
        image
            .pixel(pixel.x, y)
            .map_or(Color::CLEAR, Color::from_bytes)
    })?;
    let json = format!(
        r#"{{
  "frames": [
{}
  ],
  "meta": {{
    "image": "sprites.png",
    "frameTags": [
{}
    ]
  }}
}}
"#,
        frames.join(",\n"),
        tags.join(",\n")
    );
    Ok((image, json))
}
