use stage_core::glam::Vec2;
use stage_core::{Color, Mesh, Rect, Region};

use super::Patch;
use super::strip::{self, Strip, Tiling};
use crate::NonExhaustive;

/// A region repeated over a rectangle of any size, and cut off at its edges.
///
/// Each tile is a quad. Where that would be over 65,536, the tiles are doubled in size until it
/// is not. A scale that is not positive, or a number that is not finite, draws nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    /// One tile. It may lie anywhere in a sheet.
    pub region: Region,
    /// Moves the pattern right and down within the rectangle.
    pub offset: Vec2,
    /// The size of a texel. One by default.
    pub scale: Vec2,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Repeat {
    /// Repeats a texture or a region at its own size, from the top left corner.
    pub fn new(region: impl Into<Region>) -> Self {
        Self {
            region: region.into(),
            offset: Vec2::ZERO,
            scale: Vec2::ONE,
            _non_exhaustive: NonExhaustive,
        }
    }

    /// Adds it to a mesh, over `rect` and multiplied by `color`.
    pub fn append_to(&self, mesh: &mut Mesh, rect: Rect, color: Color) {
        let strips = [0, 1].map(|axis| Strip {
            texels: 0..self.region.size()[axis] as u32,
            place: rect.min[axis]..rect.max[axis],
            tiling: Some(Tiling {
                scale: self.scale[axis].into(),
                offset: self.offset[axis].into(),
            }),
        });
        strip::lay(mesh, &self.region, strips, color);
    }
}

impl Patch for Repeat {
    fn lay(&self, mesh: &mut Mesh, rect: Rect, color: Color) {
        self.append_to(mesh, rect, color);
    }
}
