use glam::{UVec2, Vec2, uvec2};

use super::error::check_bounds;
use super::image::area;
use crate::{Mask, Rect, ResourceError, StateHash, StateHasher, Texture};

/// A rectangle of whole texels. It holds its `min` edges and not its `max` edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TexelRect {
    /// The left and top edges.
    pub min: [u16; 2],
    /// The right and bottom edges.
    pub max: [u16; 2],
}

impl TexelRect {
    /// The top left corner.
    #[inline]
    pub fn pos(self) -> UVec2 {
        widen(self.min)
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> UVec2 {
        widen(self.max).saturating_sub(self.pos())
    }

    /// The same edges as floats.
    #[inline]
    pub fn to_rect(self) -> Rect {
        Rect::from_pos_size(self.pos().as_vec2(), self.size().as_vec2())
    }
}

/// A rectangle of a texture: what a sprite shows.
///
/// A [`Texture`] converts into the region that covers all of it.
#[derive(Clone, Debug)]
pub struct Region {
    texture: Texture,
    texels: TexelRect,
    /// Where the texels lie within the untrimmed frame.
    offset: [u16; 2],
    size: [u16; 2],
    /// Whether they fall short of it. `Content` keeps its tag in this byte too.
    is_trimmed: bool,
    /// What its image's name adds to [`corner_code`](Self::corner_code), less that of the image's
    /// own corner. It fills what would be padding.
    image_code: [u8; 3],
    mask: Option<Mask>,
}

// The image's code is left out, as it changes nothing that a region shows.
impl PartialEq for Region {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (
            self.texture,
            self.texels,
            self.offset,
            self.size,
            &self.mask,
        ) == (
            other.texture,
            other.texels,
            other.offset,
            other.size,
            &other.mask,
        )
    }
}

impl Eq for Region {}

/// Which image it is cut from, and which part of it. Where that image was packed does not count,
/// as that follows the order of loading. Textures that were made in code count as one image.
impl StateHash for Region {
    #[inline]
    fn add_to(&self, hasher: &mut StateHasher) {
        let [a, b, c] = self.image_code;
        let frame = u32::from_le_bytes([a, b, c, 0]).wrapping_add(self.corner_code()) & 0xff_ffff;
        hasher.add(&(
            frame,
            self.texels.size(),
            widen(self.offset),
            widen(self.size),
        ));
    }
}

impl Region {
    /// A rectangle of `texture`.
    pub fn new(texture: Texture, pos: UVec2, size: UVec2) -> Result<Self, ResourceError> {
        Self::from(texture).part(pos, size)
    }

    /// A rectangle of this region's [`texels`](Self::texels), untrimmed and with the same mask.
    pub fn part(&self, pos: UVec2, size: UVec2) -> Result<Self, ResourceError> {
        check_bounds(pos, size, self.texels.size())?;
        let min = self.texels.pos() + pos;
        Ok(Self {
            texels: TexelRect {
                min: narrow(min),
                max: narrow(min + size),
            },
            offset: [0; 2],
            size: narrow(size),
            is_trimmed: false,
            ..self.clone()
        })
    }

    /// Declares that a packer cut clear borders away: the texels lie at `offset` within a frame
    /// of `size`.
    pub fn trimmed(self, offset: UVec2, size: UVec2) -> Result<Self, ResourceError> {
        area(size)?;
        check_bounds(offset, self.texels.size(), size)?;
        Ok(Self {
            offset: narrow(offset),
            size: narrow(size),
            is_trimmed: size != self.texels.size(),
            ..self
        })
    }

    /// Catches the pointer only where `mask` does.
    #[must_use]
    pub fn with_mask(self, mask: Mask) -> Self {
        Self {
            mask: Some(mask),
            ..self
        }
    }

    /// Says that it is the whole of the image of this name, for the state hash of it and its parts.
    #[doc(hidden)]
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        let name = StateHasher::new().add(name).finish() as u32;
        let [a, b, c, _] = name.wrapping_sub(self.corner_code()).to_le_bytes();
        Self {
            image_code: [a, b, c],
            ..self
        }
    }

    /// Tells apart equal regions that were [`named`](Self::named) differently, as two frames of a
    /// sheet that share their texels are. `None` if it has no name.
    #[doc(hidden)]
    #[inline]
    pub fn name_code(&self) -> Option<[u8; 3]> {
        (self.image_code != [0; 3]).then_some(self.image_code)
    }

    /// It is linear, so the difference of two tells only how far apart their corners are.
    #[inline]
    fn corner_code(&self) -> u32 {
        self.texels.pos().dot(uvec2(1, 16_411))
    }

    /// The texture that it is cut from.
    #[inline]
    pub fn texture(&self) -> Texture {
        self.texture
    }

    /// Where it lies in the texture.
    #[inline]
    pub fn texels(&self) -> TexelRect {
        self.texels
    }

    /// The size of the frame, before any trimming.
    #[inline]
    pub fn size(&self) -> Vec2 {
        widen(self.size).as_vec2()
    }

    /// Where the untrimmed frame would lie in the texture.
    pub fn frame(&self) -> Rect {
        let corner = self.texels.pos().as_vec2() - widen(self.offset).as_vec2();
        Rect::from_pos_size(corner, self.size())
    }

    /// Its hit mask.
    pub fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    /// The part that the texels cover when the frame is stretched over `[0, size)`.
    #[inline]
    pub fn covered(&self, size: Vec2) -> Rect {
        if !self.is_trimmed {
            return Rect::from_size(size);
        }
        let scale = size / self.size();
        Rect::from_pos_size(
            widen(self.offset).as_vec2() * scale,
            self.texels.size().as_vec2() * scale,
        )
    }

    /// Whether the mask, if any, catches at a point of the texels given from 0 to 1.
    pub(crate) fn catches(&self, unit: Vec2) -> bool {
        let size = self.texels.size();
        let texel = (unit * size.as_vec2()).as_uvec2().min(size - 1);
        self.mask
            .as_ref()
            .is_none_or(|mask| mask.catches(self.texels.pos() + texel))
    }
}

impl From<Texture> for Region {
    fn from(texture: Texture) -> Self {
        Self {
            texture,
            texels: TexelRect {
                min: [0; 2],
                max: texture.size,
            },
            offset: [0; 2],
            size: texture.size,
            is_trimmed: false,
            image_code: [0; 3],
            mask: None,
        }
    }
}

impl From<&Region> for Region {
    fn from(region: &Region) -> Self {
        region.clone()
    }
}

#[inline]
fn widen([x, y]: [u16; 2]) -> UVec2 {
    uvec2(x.into(), y.into())
}

fn narrow(value: UVec2) -> [u16; 2] {
    [value.x as u16, value.y as u16]
}
