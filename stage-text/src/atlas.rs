//! A bounded set of textures that hold glyphs, and drop those that went unused.

use etagere::{AllocId, AtlasAllocator, size2};
use stage_core::glam::{UVec2, Vec2, uvec2};
use stage_core::{Color, Filter, Image, Rect, Region, ResourceError, Resources, Texture};

use crate::raster::{GlyphKey, PHASES};

pub(crate) const PAGE_SIDE: u32 = 1024;
/// Up to this many pages, the atlas grows before it evicts.
const EAGER_PAGES: usize = 2;
/// Glyphs unused for this many frames go first.
const IDLE_FRAMES: u64 = 120;
/// Larger glyphs are kept off the last page, so that they cannot crowd out ordinary text.
const LARGE_SIDE: u32 = 96;
const HINTS: usize = 2048;

/// Names a glyph for as long as it stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket {
    pub(crate) slot: usize,
    serial: u64,
}

pub(crate) struct Sprite {
    pub(crate) region: Region,
    /// Its texels, around its point on the baseline.
    pub(crate) bounds: Rect,
    pub(crate) ticket: Ticket,
    pub(crate) key: GlyphKey,
    space: Space,
    last_used: u64,
}

impl Sprite {
    /// Keeps it for `frame`, and returns the texels that this adds to what the frame uses.
    fn use_in(&mut self, frame: u64) -> u64 {
        let is_new = std::mem::replace(&mut self.last_used, frame) != frame;
        u64::from(is_new) * self.bounds.size().element_product() as u64
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Space {
    page: usize,
    id: AllocId,
    pos: UVec2,
}

struct Page {
    texture: Texture,
    filter: Filter,
    packer: AtlasAllocator,
}

#[derive(Default)]
pub(crate) struct Atlas {
    pub(crate) max_pages: usize,
    pub(crate) frame: u64,
    pub(crate) evicted: u64,
    /// How often it was emptied.
    pub(crate) cleared: u64,
    pages: Vec<Page>,
    slots: Vec<Option<Sprite>>,
    free: Vec<usize>,
    /// The slot of each glyph, sorted by key. It keeps its memory while glyphs come and go.
    index: Vec<(GlyphKey, usize)>,
    /// For each `hint_of` a key, the slot where such a glyph was last found. It saves most searches
    /// of the index, and may be wrong.
    hints: Vec<u32>,
    serial: u64,
    /// No glyph was last used before this frame.
    oldest: u64,
    /// The texels of the glyphs that this frame has used, and that the last one did.
    used: u64,
    used_before: u64,
}

impl Atlas {
    pub(crate) fn new(max_pages: usize) -> Self {
        Self {
            max_pages,
            ..Self::default()
        }
    }

    pub(crate) fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub(crate) fn begin_frame(&mut self) {
        self.frame += 1;
        self.used_before = std::mem::take(&mut self.used);
    }

    /// The share of its largest size that a frame needs, going by this one and the last.
    pub(crate) fn load(&self) -> f32 {
        let capacity = self.max_pages as f32 * (PAGE_SIDE * PAGE_SIDE) as f32;
        self.used.max(self.used_before) as f32 / capacity
    }

    /// The size of its largest glyph, in texels to the em.
    pub(crate) fn largest_em(&self) -> f32 {
        let ems = self.index.iter().map(|(key, _)| key.em().max_element());
        ems.fold(0.0, f32::max)
    }

    /// Finds a glyph, and keeps it for this frame.
    pub(crate) fn find(&mut self, key: &GlyphKey) -> Option<&Sprite> {
        let hint = hint_of(key);
        let mut slot = *self.hints.get(hint)? as usize;
        if !matches!(self.slots.get(slot), Some(Some(sprite)) if sprite.key == *key) {
            let entry = self.index.get(self.place_of(*key));
            slot = entry.filter(|(held, _)| held == key)?.1;
            self.hints[hint] = slot as u32;
        }
        let sprite = self.slots[slot].as_mut()?;
        self.used += sprite.use_in(self.frame);
        Some(sprite)
    }

    /// The rasters that it has of the same shape, from an em as wide as `from` up.
    pub(crate) fn sizes_of(
        &self,
        key: GlyphKey,
        from: f32,
    ) -> impl DoubleEndedIterator<Item = GlyphKey> {
        let [first, end] =
            [Vec2::new(from, 0.0), Vec2::MAX].map(|em| self.place_of(key.resized(em)));
        self.index[first..end].iter().map(|(key, _)| *key)
    }

    /// Keeps a glyph for this frame. False if it is gone.
    pub(crate) fn keep(&mut self, ticket: Ticket) -> bool {
        let sprite = self.slots.get_mut(ticket.slot).and_then(Option::as_mut);
        sprite
            .filter(|sprite| sprite.ticket == ticket)
            .map(|sprite| self.used += sprite.use_in(self.frame))
            .is_some()
    }

    pub(crate) fn holds(&self, ticket: Ticket) -> bool {
        matches!(self.slots.get(ticket.slot), Some(Some(sprite)) if sprite.ticket == ticket)
    }

    /// Starts afresh if a page is not in `resources`, as it was removed or they are new.
    pub(crate) fn check(&mut self, resources: &Resources) {
        if self
            .pages
            .iter()
            .any(|page| resources.texture(page.texture).is_err())
        {
            self.clear();
            self.pages
                .retain(|page| resources.texture(page.texture).is_ok());
        }
    }

    pub(crate) fn clear(&mut self) {
        self.cleared += 1;
        self.slots.clear();
        self.free.clear();
        self.index.clear();
        (self.used, self.used_before) = (0, 0);
        self.pages.iter_mut().for_each(|page| page.packer.clear());
    }

    /// Finds room, by the mildest means that works. It never evicts what this frame has used.
    pub(crate) fn reserve(
        &mut self,
        resources: &mut Resources,
        size: UVec2,
        smooth: bool,
    ) -> Result<Option<Space>, ResourceError> {
        if size.max_element() > PAGE_SIDE {
            return Ok(None);
        }
        let filter = if smooth {
            Filter::Linear
        } else {
            Filter::Nearest
        };
        let spared = usize::from(size.max_element() > LARGE_SIDE && self.max_pages > 1);
        let usable = self.max_pages - spared;
        // What the last frame used goes last, as a tree that is yet to be prepared may need it.
        let means = [
            (0, EAGER_PAGES),
            (self.frame.saturating_sub(IDLE_FRAMES), 0),
            (self.frame.saturating_sub(1), usable),
            (self.frame, 0),
        ];
        for (unused_since, pages) in means {
            self.evict(unused_since);
            if let Some(space) = self.pack(resources, size, filter, usable)? {
                return Ok(Some(space));
            }
            if self.pages.len() < pages.min(usable) {
                let image = Image::filled(UVec2::splat(PAGE_SIDE), Color::CLEAR)?;
                self.pages.push(Page {
                    texture: resources.texture_add_lasting(image, filter),
                    filter,
                    packer: AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)),
                });
                return self.pack(resources, size, filter, usable);
            }
        }
        Ok(None)
    }

    /// Writes a glyph into the room that was reserved for it.
    pub(crate) fn insert(
        &mut self,
        resources: &mut Resources,
        space: Space,
        key: GlyphKey,
        bounds: Rect,
        texels: &[u8],
    ) -> Result<(), ResourceError> {
        let (texture, size) = (self.pages[space.page].texture, bounds.size().as_uvec2());
        resources.texture_write(texture, space.pos, size, texels)?;
        let region = Region::new(texture, space.pos, size)?;
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        self.serial += 1;
        let ticket = Ticket {
            slot,
            serial: self.serial,
        };
        self.slots[slot] = Some(Sprite {
            region,
            bounds,
            ticket,
            key,
            space,
            last_used: self.frame,
        });
        self.index.insert(self.place_of(key), (key, slot));
        self.hints.resize(HINTS, 0);
        self.used += u64::from(size.element_product());
        Ok(())
    }

    /// Where a key is in the index, or would be.
    fn place_of(&self, key: GlyphKey) -> usize {
        self.index.partition_point(|(held, _)| *held < key)
    }

    fn pack(
        &mut self,
        resources: &mut Resources,
        size: UVec2,
        filter: Filter,
        usable: usize,
    ) -> Result<Option<Space>, ResourceError> {
        for (index, page) in self.pages.iter_mut().enumerate().take(usable) {
            if page.filter != filter && page.packer.is_empty() {
                resources.texture_set_filter(page.texture, filter)?;
                page.filter = filter;
            }
            if page.filter == filter
                && let Some(room) = page.packer.allocate(size2(size.x as i32, size.y as i32))
            {
                let pos = uvec2(room.rectangle.min.x as u32, room.rectangle.min.y as u32);
                return Ok(Some(Space {
                    page: index,
                    id: room.id,
                    pos,
                }));
            }
        }
        Ok(None)
    }

    fn evict(&mut self, unused_since: u64) {
        if unused_since <= self.oldest {
            return;
        }
        self.oldest = unused_since;
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if let Some(sprite) = slot.take_if(|sprite| sprite.last_used < unused_since) {
                self.pages[sprite.space.page]
                    .packer
                    .deallocate(sprite.space.id);
                self.free.push(index);
                self.evicted += 1;
            }
        }
        self.index.retain(|&(_, slot)| self.slots[slot].is_some());
    }
}

/// The glyphs of one font and size get consecutive hints, so they do not collide.
fn hint_of(key: &GlyphKey) -> usize {
    let style = (u32::from(key.em[1]) + (u32::from(key.growth) << 16)).wrapping_add(key.font << 13);
    let start = (style.wrapping_mul(0x9e37_79b9) >> 16) as usize;
    (start + usize::from(key.id) * usize::from(PHASES) + usize::from(key.phase)) % HINTS
}
