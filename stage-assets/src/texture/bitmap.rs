//! Pixels that are being put together. Unlike an `Image`, a bitmap may be empty.

use stage_core::glam::{UVec2, uvec2};
use stage_core::{Image, ResourceError};

pub(crate) type Pixel = [u8; 4];

pub(crate) const CLEAR: Pixel = [0; 4];

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Area {
    pub(crate) pos: UVec2,
    pub(crate) size: UVec2,
}

pub(crate) fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

/// Straight alpha, row by row.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Bitmap {
    pub(crate) size: UVec2,
    pub(crate) pixels: Vec<Pixel>,
}

impl Bitmap {
    pub(crate) fn filled(size: UVec2, color: Pixel) -> Self {
        let pixels = vec![color; area(size) as usize];
        Self { size, pixels }
    }

    pub(crate) fn into_image(self) -> Result<Image, ResourceError> {
        Image::from_rgba(self.size, self.pixels.into_flattened())
    }

    pub(crate) fn row(&self, y: u32) -> &[Pixel] {
        &self.pixels[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    pub(crate) fn span_mut(&mut self, start: UVec2, width: u32) -> &mut [Pixel] {
        &mut self.pixels[(start.y * self.size.x + start.x) as usize..][..width as usize]
    }

    /// Copies in what they have in common, when it lies at `pos` and `other` at `other_pos`.
    pub(crate) fn paste(&mut self, pos: UVec2, other: &Self, other_pos: UVec2) {
        let (min, max) = (
            pos.max(other_pos),
            (pos + self.size).min(other_pos + other.size),
        );
        for y in (min.y..max.y).filter(|_| min.x < max.x) {
            let span = (min.x - other_pos.x) as usize..(max.x - other_pos.x) as usize;
            self.span_mut(uvec2(min.x, y) - pos, max.x - min.x)
                .copy_from_slice(&other.row(y - other_pos.y)[span]);
        }
    }

    /// Pastes a picture within a copy of its edges, so that filtering never reaches a neighbour.
    pub(crate) fn paste_extruded(&mut self, picture: &Self, corner: UVec2) {
        let end = corner + picture.size;
        let (min, max) = (corner.saturating_sub(UVec2::ONE), (end + 1).min(self.size));
        for y in min.y..max.y {
            let row = picture.row(y.clamp(corner.y, end.y - 1) - corner.y);
            let span = self.span_mut(uvec2(min.x, y), max.x - min.x);
            let (left, rest) = span.split_at_mut((corner.x - min.x) as usize);
            let (middle, right) = rest.split_at_mut(row.len());
            left.fill(row[0]);
            middle.copy_from_slice(row);
            right.fill(row[row.len() - 1]);
        }
    }

    /// The rectangle around all that is not clear.
    pub(super) fn painted_area(&self) -> Option<Area> {
        let spans = (0..self.size.y).filter_map(|y| {
            let alphas = || self.row(y).iter().map(|pixel| pixel[3]);
            let first = alphas().position(|alpha| alpha > 0)?;
            let last = alphas().rposition(|alpha| alpha > 0)?;
            Some((uvec2(first as u32, y), uvec2(last as u32, y) + 1))
        });
        let (pos, end) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Area {
            pos,
            size: end - pos,
        })
    }
}
