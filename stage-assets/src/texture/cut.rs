//! A region in terms of the image that it is cut from, wherever that image lies.

use stage_core::glam::UVec2;
use stage_core::{Region, ResourceError, TexelRect, Texture};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cut {
    /// The corner and the size within the image. `None` for all of it, whatever its size.
    pub(crate) rect: Option<(UVec2, UVec2)>,
    /// The offset within the untrimmed frame, and that frame's size.
    pub(crate) trim: Option<(UVec2, UVec2)>,
}

impl Cut {
    /// How `region` is cut from `image`, if it is.
    pub(crate) fn between(image: &Region, region: &Region) -> Option<Self> {
        let (outer, inner) = (image.texels(), region.texels());
        let within = inner.pos().cmpge(outer.pos()).all()
            && (inner.pos() + inner.size())
                .cmple(outer.pos() + outer.size())
                .all();
        (within && image.texture() == region.texture()).then(|| Self {
            rect: (inner != outer).then(|| (inner.pos() - outer.pos(), inner.size())),
            trim: trim(region),
        })
    }

    pub(crate) fn of(self, image: &Region) -> Result<Region, ResourceError> {
        let part = match self.rect {
            Some((pos, size)) => image.part(pos, size)?,
            None => image.clone(),
        };
        match self.trim {
            Some((offset, size)) => part.trimmed(offset, size),
            None => Ok(part),
        }
    }
}

/// All of a region but its mask, to look it up by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RegionKey(Texture, TexelRect, Option<(UVec2, UVec2)>);

impl RegionKey {
    pub(crate) fn of(region: &Region) -> Self {
        Self(region.texture(), region.texels(), trim(region))
    }
}

fn trim(region: &Region) -> Option<(UVec2, UVec2)> {
    let (offset, size) = (region.covered(region.size()).min, region.size().as_uvec2());
    (size != region.texels().size()).then(|| (offset.as_uvec2(), size))
}
