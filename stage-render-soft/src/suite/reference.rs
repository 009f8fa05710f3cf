//! What each pixel of a frame may be.

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{Color, Image, RenderError};

use super::scene::Set;
use super::{Fault, SIZE, TOLERANCE};
use crate::SoftRenderer;
use crate::blend::Pixel;

/// How near to an edge, in pixels, a centre counts as on it.
const EDGE_REACH: f32 = 1.0 / 32.0;

pub(super) struct Reference {
    exact: Vec<Pixel>,
    /// The least and the most of each channel. Away from edges both are the exact value.
    ranges: Vec<[Pixel; 2]>,
}

impl Reference {
    /// Draws the frame as it is, and moved a little in eight directions.
    pub(super) fn new(set: &mut Set) -> Result<Self, RenderError> {
        let mut renderer = SoftRenderer::new();
        let mut shifted = |direction: Vec2| {
            renderer.shift = direction * EDGE_REACH;
            set.draw(&mut renderer, true)
                .map(|()| renderer.premultiplied_bytes().as_chunks::<4>().0.to_vec())
        };
        let exact = shifted(Vec2::ZERO)?;
        let mut ranges: Vec<_> = exact.iter().map(|&pixel| [pixel; 2]).collect();
        for direction in [Vec2::X, Vec2::Y, Vec2::ONE, vec2(1.0, -1.0)] {
            let (ahead, behind) = (shifted(direction)?, shifted(-direction)?);
            for (index, [least, most]) in ranges.iter_mut().enumerate() {
                for channel in 0..4 {
                    let [a, middle, b] =
                        [&ahead, &exact, &behind].map(|pixels| pixels[index][channel]);
                    // A gradient rises on one side as it falls on the other. An edge does not.
                    if (u16::from(a) + u16::from(b)).abs_diff(2 * u16::from(middle))
                        > TOLERANCE.into()
                    {
                        least[channel] = least[channel].min(a).min(b);
                        most[channel] = most[channel].max(a).max(b);
                    }
                }
            }
        }
        Ok(Self { exact, ranges })
    }

    pub(super) fn compare(&self, picture: &Image) -> Result<(), Fault> {
        if picture.size() != SIZE {
            return Err(Fault::Size(picture.size()));
        }
        let found = |index: usize| Color::from_bytes(picture.pixels()[index]).to_premultiplied();
        let error = |index: usize| {
            let (found, [least, most]) = (found(index), self.ranges[index]);
            (0..4).fold(0, |error, c| {
                found[c]
                    .abs_diff(found[c].clamp(least[c], most[c]))
                    .max(error)
            })
        };
        let wrong = (0..self.exact.len()).filter(|&index| error(index) > TOLERANCE);
        match wrong.clone().rev().max_by_key(|&index| error(index)) {
            None => Ok(()),
            Some(index) => Err(Fault::Pixels {
                count: wrong.count(),
                worst: uvec2(index as u32 % SIZE.x, index as u32 / SIZE.x),
                expected: self.exact[index],
                found: found(index),
            }),
        }
    }
}
