use std::fmt;

use glam::{UVec2, uvec2};

use crate::{Color, ResourceError};

/// Pixels in memory: sRGB with straight alpha, four bytes each, row by row from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    bytes: Vec<u8>,
}

impl Image {
    /// The longest side that an image can have. A device may allow less.
    pub const MAX_SIDE: u32 = 16_384;

    /// An image of one colour.
    pub fn filled(size: UVec2, color: Color) -> Result<Self, ResourceError> {
        let bytes = color.to_bytes().repeat(area(size)?);
        Ok(Self { size, bytes })
    }

    /// An image painted by a function of each pixel's position.
    pub fn from_fn(
        size: UVec2,
        mut paint: impl FnMut(UVec2) -> Color,
    ) -> Result<Self, ResourceError> {
        let mut bytes = Vec::with_capacity(area(size)? * 4);
        for y in 0..size.y {
            bytes.extend((0..size.x).flat_map(|x| paint(uvec2(x, y)).to_bytes()));
        }
        Ok(Self { size, bytes })
    }

    /// Takes bytes of red, green, blue and straight alpha.
    pub fn from_rgba(size: UVec2, bytes: Vec<u8>) -> Result<Self, ResourceError> {
        check_length(size, &bytes)?;
        Ok(Self { size, bytes })
    }

    /// Takes bytes with premultiplied alpha, as a renderer holds them.
    pub fn from_premultiplied(size: UVec2, bytes: Vec<u8>) -> Result<Self, ResourceError> {
        check_length(size, &bytes)?;
        Ok(Self::unpremultiply(size, bytes))
    }

    pub(crate) fn unpremultiply(size: UVec2, mut bytes: Vec<u8>) -> Self {
        for [rgb @ .., alpha] in bytes.as_chunks_mut::<4>().0 {
            let alpha = u32::from(*alpha);
            if alpha != 0 && alpha != 255 {
                *rgb =
                    rgb.map(|value| ((u32::from(value) * 255 + alpha / 2) / alpha).min(255) as u8);
            }
        }
        Self { size, bytes }
    }

    /// The width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The bytes of one pixel, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < self.size.x && y < self.size.y).then(|| self.pixels()[(y * self.size.x + x) as usize])
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.bytes.as_chunks().0
    }

    /// Every pixel, to change.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.bytes.as_chunks_mut().0
    }

    /// Every pixel, as bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Gives up the bytes.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}

/// The number of pixels in an image of a valid size.
pub(crate) fn area(size: UVec2) -> Result<usize, ResourceError> {
    if size.min_element() == 0 || size.max_element() > Image::MAX_SIDE {
        return Err(ResourceError::BadSize(size));
    }
    Ok((size.x * size.y) as usize)
}

pub(crate) fn check_length(size: UVec2, bytes: &[u8]) -> Result<(), ResourceError> {
    if area(size)? * 4 != bytes.len() {
        return Err(ResourceError::WrongLength {
            size,
            length: bytes.len(),
        });
    }
    Ok(())
}
