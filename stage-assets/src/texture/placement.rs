use stage_core::{Image, Region, ResourceError, Resources, Texture};

use super::pages::{Pages, Spot};
use crate::TextureOptions;

/// Where the pixels of one image are kept, through all of its reloads.
///
/// A packed image that changes size moves to a texture of its own. It keeps its spot, so that a
/// region cut earlier never shows a stranger.
#[derive(Default)]
pub(crate) struct Placement {
    spot: Option<Spot>,
    own: Option<Texture>,
}

impl Placement {
    pub(crate) fn put(
        &mut self,
        image: Image,
        options: &TextureOptions,
        pages: &mut Pages,
        resources: &mut Resources,
    ) -> Result<Region, ResourceError> {
        let filter = options.filter.unwrap_or_default();
        if let Some(own) = self.own.filter(|&own| resources.texture(own).is_ok()) {
            return resources.texture_replace(own, image).map(Region::from);
        }
        if options.pack && self.spot.is_none() {
            self.spot = pages.reserve(image.size(), filter, resources);
        }
        match &self.spot {
            Some(spot) if spot.region.texels().size() == image.size() => {
                spot.write(&image, resources)?;
                Ok(spot.region.clone())
            }
            _ => Ok((*self
                .own
                .insert(resources.texture_add_lasting(image, filter)))
            .into()),
        }
    }

    pub(crate) fn release(self, pages: &mut Pages, resources: &mut Resources) {
        if let Some(spot) = &self.spot {
            pages.release(spot, resources);
        }
        if let Some(own) = self.own {
            // The game may have removed it already.
            resources.texture_remove(own).ok();
        }
    }
}
