use std::fmt;

use stage_core::glam::{UVec2, uvec2};
use stage_core::{Color, Mesh, Rect, Region, StateHasher};

use super::Patch;
use super::strip::{self, Strip, Tiling};

/// A region that covers any size with its corners unstretched: a panel, a button or a bar.
///
/// In a rectangle too small for its borders, they all shrink alike.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct NineSlice {
    region: Region,
    /// Left and top.
    near: UVec2,
    /// Right and bottom.
    far: UVec2,
    scale: f32,
    tiled: bool,
}

impl NineSlice {
    /// Cuts a region by its left, top, right and bottom borders, in texels. They must not
    /// overlap. Where two meet, the texels just past their seam are stretched between them.
    pub fn new(region: impl Into<Region>, borders: [u32; 4]) -> Result<Self, BordersError> {
        let region = region.into();
        let [left, top, right, bottom] = borders;
        let (near, far, size) = (
            uvec2(left, top),
            uvec2(right, bottom),
            region.size().as_uvec2(),
        );
        if near.saturating_add(far).cmpgt(size).any() {
            return Err(BordersError { borders, size });
        }
        Ok(Self {
            region,
            near,
            far,
            scale: 1.0,
            tiled: false,
        })
    }

    /// Repeats its sides and its middle. By default they are stretched.
    pub fn tiled(self) -> Self {
        Self {
            tiled: true,
            ..self
        }
    }

    /// Draws each texel of its borders and tiles this many units wide. A scale that is not
    /// positive and finite draws nothing.
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let Self {
            region,
            near,
            far,
            scale,
            tiled,
        } = self;
        hasher.add(&(region, near, far, scale, tiled));
    }

    /// Adds it to a mesh, over `rect` and multiplied by `color`.
    pub fn append_to(&self, mesh: &mut Mesh, rect: Rect, color: Color) {
        if rect.is_empty()
            || !rect.size().is_finite()
            || !(self.scale > 0.0 && self.scale.is_finite())
        {
            return;
        }
        let room = (rect.size() / (self.near + self.far).as_vec2()).min_element();
        let scale = self.scale.min(room);
        let [mut columns, mut rows] = [0, 1].map(|axis| {
            let (near, far, size) = (
                self.near[axis],
                self.far[axis],
                self.region.size()[axis] as u32,
            );
            let (start, end) = (rect.min[axis], rect.max[axis]);
            let middle_start = start + near as f32 * scale;
            let middle_end = (end - far as f32 * scale).max(middle_start);
            let has_middle = near < size - far;
            let seam = near.min(size - 1);
            let tiling = (self.tiled && has_middle).then_some(Tiling {
                scale: scale.into(),
                offset: 0.0,
            });
            [
                Strip {
                    texels: 0..near,
                    place: start..middle_start,
                    tiling: None,
                },
                Strip {
                    texels: if has_middle {
                        near..size - far
                    } else {
                        seam..seam + 1
                    },
                    place: middle_start..middle_end,
                    tiling,
                },
                Strip {
                    texels: size - far..size,
                    place: middle_end..end,
                    tiling: None,
                },
            ]
        });
        // Once for all, so that the sides keep in step with the middle.
        strip::limit_tiles(&mut columns[1], &mut rows[1]);
        for row in &rows {
            for column in &columns {
                strip::lay(mesh, &self.region, [column.clone(), row.clone()], color);
            }
        }
    }
}

impl Patch for NineSlice {
    fn lay(&self, mesh: &mut Mesh, rect: Rect, color: Color) {
        self.append_to(mesh, rect, color);
    }
}

/// The borders of a [`NineSlice`] overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BordersError {
    /// Left, top, right and bottom.
    pub borders: [u32; 4],
    /// The size of the region.
    pub size: UVec2,
}

impl fmt::Display for BordersError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { borders, size } = self;
        write!(
            f,
            "the borders {borders:?} (left, top, right, bottom) overlap in a nine-slice of {}x{}",
            size.x, size.y
        )
    }
}

impl std::error::Error for BordersError {}
