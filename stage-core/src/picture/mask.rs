use std::fmt;
use std::sync::Arc;

use glam::{UVec2, uvec2};

use super::image::area;
use crate::collections::bits::Bits;
use crate::{Image, ResourceError, TextureData};

/// Says which texels of a texture catch the pointer. Clones share their bits.
///
/// A mask lies over the whole texture, so one serves every frame of a sheet. Give it to a region
/// with [`Region::with_mask`](crate::Region::with_mask).
#[derive(Clone, PartialEq, Eq)]
pub struct Mask(Arc<(UVec2, Bits)>);

impl Mask {
    /// Catches where `catches` says so.
    pub fn from_fn(
        size: UVec2,
        mut catches: impl FnMut(UVec2) -> bool,
    ) -> Result<Self, ResourceError> {
        let texels = (0..area(size)? as u32).map(|index| uvec2(index % size.x, index / size.x));
        Ok(Self(Arc::new((size, texels.map(&mut catches).collect()))))
    }

    /// Catches where the image's alpha is at least `threshold`.
    pub fn from_image(image: &Image, threshold: u8) -> Self {
        Self::from_alpha(image.size(), image.pixels(), threshold)
    }

    /// Catches where the texture's alpha is at least `threshold`.
    pub fn from_texture(texture: &TextureData, threshold: u8) -> Self {
        Self::from_alpha(texture.size(), texture.texels(), threshold)
    }

    fn from_alpha(size: UVec2, pixels: &[[u8; 4]], threshold: u8) -> Self {
        Self(Arc::new((
            size,
            pixels.iter().map(|pixel| pixel[3] >= threshold).collect(),
        )))
    }

    /// The width and height in texels.
    pub fn size(&self) -> UVec2 {
        self.0.0
    }

    /// Whether a texel catches the pointer. None outside the mask does.
    pub fn catches(&self, texel: UVec2) -> bool {
        let (size, bits) = &*self.0;
        texel.cmplt(*size).all() && bits.get((texel.y * size.x + texel.x) as usize)
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({}x{})", self.size().x, self.size().y)
    }
}
