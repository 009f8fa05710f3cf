//! Turns a stack of shapes into pixel art: bevelled, lit from the top left, and outlined.

use stage::math::direction;
use stage::prelude::*;
use stage::tree::Image;

use crate::palette::{INK, Ramp};
use crate::shapes::Shape;

const TO_LIGHT: Vec2 = vec2(-0.6, -0.8);

/// A shape, its material, and how far in from its edge it is rounded.
pub(crate) type Part = (Shape, Ramp, f32);

/// Parts from the bottom up, about the middle of the frame, and the angle that they are turned by.
pub(crate) type Model = (Vec<Part>, f32);

/// A grid of frames, row by row.
pub(crate) fn sheet(frame: UVec2, grid: UVec2, model: impl Fn(u32) -> Model) -> Result<Image> {
    let models: Vec<_> = (0..grid.element_product()).map(model).collect();
    Ok(Image::from_fn(frame * grid, |pixel| {
        let cell = pixel / frame;
        let model = &models[(cell.y * grid.x + cell.x) as usize];
        let point = (pixel % frame).as_vec2() + 0.5 - frame.as_vec2() / 2.0;
        let outlined = || {
            Vec2::AXES.iter().any(|&step| {
                top_part(model, point + step)
                    .or(top_part(model, point - step))
                    .is_some()
            })
        };
        tone(model, point)
            .or(outlined().then_some(INK))
            .map_or(Color::CLEAR, Color::hex)
    })?)
}

pub(crate) fn picture(width: u32, height: u32, parts: impl Fn() -> Vec<Part>) -> Result<Image> {
    sheet(uvec2(width, height), UVec2::ONE, |_| (parts(), 0.0))
}

fn distance((parts, angle): &Model, part: usize, point: Vec2) -> f32 {
    parts[part].0(direction(-angle).rotate(point))
}

fn top_part(model: &Model, point: Vec2) -> Option<usize> {
    (0..model.0.len()).rfind(|&part| distance(model, part, point) < 0.0)
}

fn tone(model: &Model, point: Vec2) -> Option<u32> {
    let part = top_part(model, point)?;
    let (_, ramp, bevel) = &model.0[part];
    let at = |offset| distance(model, part, point + offset);
    let outward =
        Vec2::from(Vec2::AXES.map(|axis| at(axis / 2.0) - at(-axis / 2.0))).normalize_or_zero();
    let steepness = if *bevel > 0.0 {
        (1.0 + (at(Vec2::ZERO) + 0.5) / bevel).clamp(0.0, 1.0)
    } else {
        0.0
    };
    let lit: usize = match outward.dot(TO_LIGHT) * steepness {
        ..-0.62 => 0,
        ..-0.15 => 1,
        ..0.42 => 2,
        _ => 3,
    };
    // Flat parts are paint, and cast no shadow.
    let shaded = top_part(model, point + TO_LIGHT * 1.2)
        .is_some_and(|other| other > part && model.0[other].2 > 0.0);
    Some(ramp[lit.saturating_sub(usize::from(shaded))])
}
