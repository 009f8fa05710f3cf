use stage_core::glam::UVec2;
use stage_core::{Region, Sheet};

use crate::limits::{NonExhaustive, check};
use crate::{Cause, Load, TextureOptions};

/// How [`Assets::load_grid`](crate::Assets::load_grid) cuts an image into equal frames.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    /// The size of a frame in pixels.
    pub frame_size: UVec2,
    /// From the top left of the image to that of the first frame.
    pub margin: UVec2,
    /// The gap between frames.
    pub spacing: UVec2,
    /// How the image becomes a texture.
    pub texture: TextureOptions,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Grid {
    /// Frames of this size with nothing around them.
    pub fn new(frame_size: UVec2) -> Self {
        Self {
            frame_size,
            ..Self::default()
        }
    }
}

pub(crate) async fn load_grid(load: Load) -> Result<Sheet, Cause> {
    let Some(grid) = &load.key.grid else {
        return Err(Cause::Invalid(
            "a `Sheet` needs the size of its frames: use `load_grid`".into(),
        ));
    };
    let image = load.itself::<Region>(&grid.texture).await?;
    let stride = grid.frame_size.saturating_add(grid.spacing).max(UVec2::ONE);
    let frames = u64::from((image.texels().size() / stride).element_product());
    check(frames, "cells", load.limits().cells, || {
        format!("{frames} frames")
    })?;
    Ok(Sheet::spaced_grid(
        &*image,
        grid.frame_size,
        grid.margin,
        grid.spacing,
    )?)
}
