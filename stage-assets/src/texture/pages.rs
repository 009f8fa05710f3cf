//! Small images on shared textures.

use etagere::{AllocId, AtlasAllocator, size2};
use stage_core::glam::{UVec2, uvec2};
use stage_core::{Color, Filter, Image, Region, ResourceError, Resources, Texture};

const PAGE_SIDE: u32 = 1024;
const MAX_PACKED_SIDE: u32 = 256;

#[derive(Default)]
pub(crate) struct Pages(Vec<Page>);

struct Page {
    texture: Texture,
    filter: Filter,
    space: AtlasAllocator,
}

/// An image's place on a page.
pub(crate) struct Spot {
    pub(crate) region: Region,
    id: AllocId,
}

impl Pages {
    /// Room for an image and its border; `None` if it is too large to share a page.
    pub(crate) fn reserve(
        &mut self,
        size: UVec2,
        filter: Filter,
        resources: &mut Resources,
    ) -> Option<Spot> {
        if size.max_element() > MAX_PACKED_SIDE {
            return None;
        }
        let mut pages = self.0.iter_mut().filter(|page| page.filter == filter);
        pages.find_map(|page| page.reserve(size)).or_else(|| {
            let clear = Image::filled(UVec2::splat(PAGE_SIDE), Color::CLEAR).ok()?;
            self.0.push(Page {
                texture: resources.texture_add_lasting(clear, filter),
                filter,
                space: AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)),
            });
            self.0.last_mut()?.reserve(size)
        })
    }

    pub(crate) fn release(&mut self, spot: &Spot, resources: &mut Resources) {
        self.0.retain_mut(|page| {
            if page.texture == spot.region.texture() {
                page.space.deallocate(spot.id);
            }
            if page.space.is_empty() {
                resources.texture_remove(page.texture).ok();
            }
            !page.space.is_empty()
        });
    }
}

impl Page {
    fn reserve(&mut self, size: UVec2) -> Option<Spot> {
        let outer = (size + 2).as_ivec2();
        let room = self.space.allocate(size2(outer.x, outer.y))?;
        let corner = uvec2(room.rectangle.min.x as u32, room.rectangle.min.y as u32);
        Some(Spot {
            region: Region::new(self.texture, corner + 1, size).ok()?,
            id: room.id,
        })
    }
}

impl Spot {
    /// Writes the image within a copy of its edges. Quads are clamped to their region, but
    /// triangles are not, and would otherwise sample a neighbour.
    pub(crate) fn write(
        &self,
        image: &Image,
        resources: &mut Resources,
    ) -> Result<(), ResourceError> {
        let outer = image.size() + 2;
        let mut bordered = Vec::with_capacity(outer.element_product() as usize);
        let rows = image.pixels().chunks_exact(image.size().x as usize);
        let (top, bottom) = (rows.clone().next(), rows.clone().next_back());
        for row in top.into_iter().chain(rows).chain(bottom) {
            bordered.extend(row.first().into_iter().chain(row).chain(row.last()));
        }
        let corner = self.region.texels().pos() - 1;
        let bytes = <[[u8; 4]]>::as_flattened(&bordered);
        resources.texture_write(self.region.texture(), corner, outer, bytes)
    }
}
