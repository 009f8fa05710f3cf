use std::f32::consts::TAU;

use glam::{UVec2, uvec2};

use super::error::check_bounds;
use crate::{Region, ResourceError};

/// A list of frames, never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    frames: Vec<Region>,
}

impl Sheet {
    /// From regions, which may lie in different textures.
    pub fn new(frames: impl IntoIterator<Item = Region>) -> Result<Self, ResourceError> {
        let frames: Vec<_> = frames.into_iter().collect();
        if frames.is_empty() {
            return Err(ResourceError::EmptySheet);
        }
        Ok(Self { frames })
    }

    /// Cuts every whole frame of `frame_size` from `source`, row by row.
    pub fn grid(source: impl Into<Region>, frame_size: UVec2) -> Result<Self, ResourceError> {
        Self::spaced_grid(source, frame_size, UVec2::ZERO, UVec2::ZERO)
    }

    /// As [`grid`](Self::grid), starting `margin` from the top left, with `spacing` between frames.
    pub fn spaced_grid(
        source: impl Into<Region>,
        frame_size: UVec2,
        margin: UVec2,
        spacing: UVec2,
    ) -> Result<Self, ResourceError> {
        let source = source.into();
        let size = source.texels().size();
        check_bounds(margin, frame_size, size)?;
        let stride = frame_size.saturating_add(spacing);
        let count = (size - margin - frame_size) / stride + 1;
        let cells = (0..count.y).flat_map(|row| (0..count.x).map(move |column| uvec2(column, row)));
        let frames = cells.map(|cell| source.part(margin + cell * stride, frame_size));
        Ok(Self {
            frames: frames.collect::<Result<_, _>>()?,
        })
    }

    /// All the frames, in order.
    pub fn frames(&self) -> &[Region] {
        &self.frames
    }

    /// One frame. Counting goes round again after the last.
    pub fn frame(&self, index: usize) -> &Region {
        &self.frames[index % self.frames.len()]
    }
}

/// A sheet that shows one thing facing evenly spaced ways: up first, then clockwise.
///
/// A heading is an angle in radians from up, clockwise. Each frame serves from its own heading
/// up to the next one's.
///
/// ```
/// # use stage_core::{glam::uvec2, *};
/// # let image = Image::filled(uvec2(96, 96), Color::WHITE)?;
/// # let texture = Resources::new().texture_add(image, Filter::Nearest);
/// let ship = HeadingSheet::new(Sheet::grid(texture, uvec2(16, 16))?);
/// assert_eq!(ship.index(29_f32.to_radians()), 2);
/// assert_eq!(ship.index(30_f32.to_radians()), 3);
/// assert!(ship.direction(95_f32.to_radians()).x > 0.999);
/// # Ok::<(), ResourceError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HeadingSheet {
    sheet: Sheet,
}

impl HeadingSheet {
    /// Spreads the frames of `sheet` over a full turn.
    pub fn new(sheet: Sheet) -> Self {
        Self { sheet }
    }

    /// The number of the frame for `heading`. One that is not finite gets the first.
    pub fn index(&self, heading: f32) -> usize {
        // A heading such as 30 degrees can fall a hair short of its frame once in radians.
        const SLACK: f64 = 1e-7;
        let count = self.sheet.frames.len();
        let turns = (f64::from(heading) / std::f64::consts::TAU + SLACK).rem_euclid(1.0);
        (turns * count as f64) as usize % count
    }

    /// The frame for `heading`.
    pub fn frame(&self, heading: f32) -> &Region {
        self.sheet.frame(self.index(heading))
    }

    /// The unit vector along which the frame for `heading` points.
    pub fn direction(&self, heading: f32) -> glam::Vec2 {
        let shown = self.index(heading) as f32 / self.sheet.frames.len() as f32 * TAU;
        -crate::math::direction(shown).perp()
    }
}
