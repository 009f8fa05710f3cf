//! The picture and the screen that the drawing benchmarks share.

use stage_core::glam::{UVec2, uvec2};
use stage_core::{Color, Filter, Image, Resources, Texture};

use crate::harness::Result;

pub const SCREEN: UVec2 = uvec2(1280, 720);

/// A square that differs in every texel, so that a flip or a shift shows, and is never opaque.
pub fn image(side: u32) -> Result<Image> {
    Ok(Image::from_fn(UVec2::splat(side), |texel| {
        let at = texel.as_vec2() / side as f32;
        Color::rgba(at.x, at.y, 0.5, 0.3 + (at.x + at.y) * 0.3)
    })?)
}

pub fn texture(side: u32, filter: Filter) -> Result<(Resources, Texture)> {
    let mut resources = Resources::new();
    let texture = resources.texture_add(image(side)?, filter);
    Ok((resources, texture))
}
