//! The chunks of a grid, in regions of 16 x 16. Each level is shared between clones until it is
//! changed, so an edit copies a few chunks, a region or so, and the short list of regions.

use std::collections::BTreeMap;
use std::sync::Arc;

use stage_core::Rect;
use stage_core::glam::{IVec2, ivec2};

use super::chunk::{BITS, Block, Chunk, Kind, SLOTS, slot_of};
use super::layout::Layout;
use super::weld::FARTHEST_MOVE;
use crate::shape::touch;

#[derive(Clone)]
pub(super) struct Store {
    pub(super) layout: Layout,
    /// By row, then column.
    regions: BTreeMap<(i32, i32), Arc<Region>>,
    /// Holds every shape that the grid has had, from its anchor. It narrows searches, and no
    /// result depends on it.
    pub(super) reach: Rect,
    pub(super) bounds: Rect,
    pub(super) largest_radius: f32,
    /// The sum of a hash of each cell with its shape.
    pub(super) checksum: u64,
}

#[derive(Clone)]
struct Region {
    chunks: [Option<Arc<Chunk>>; SLOTS],
    /// Its bounds and its largest radius. `None` from a change until [`Store::measure`].
    extent: Option<(Rect, f32)>,
}

impl Store {
    pub(super) fn new(layout: Layout) -> Self {
        Self {
            layout,
            regions: BTreeMap::new(),
            reach: Rect::NOTHING,
            bounds: Rect::NOTHING,
            largest_radius: 0.0,
            checksum: 0,
        }
    }

    #[inline]
    pub(super) fn chunk(&self, key: IVec2) -> Option<&Chunk> {
        self.regions.get(&region_of(key))?.chunks[usize::from(slot_of(key))].as_deref()
    }

    #[inline]
    pub(super) fn kind(&self, cell: IVec2) -> Option<&Kind> {
        self.chunk(cell >> BITS)?.kind(slot_of(cell))
    }

    /// Makes the chunk if there is none.
    pub(super) fn chunk_mut(&mut self, key: IVec2) -> &mut Chunk {
        let entry = self.entry(key);
        Arc::make_mut(entry.get_or_insert_with(|| Arc::new(Chunk::new(key))))
    }

    pub(super) fn chunk_remove(&mut self, key: IVec2) {
        *self.entry(key) = None;
    }

    fn entry(&mut self, key: IVec2) -> &mut Option<Arc<Chunk>> {
        let region = self.regions.entry(region_of(key)).or_insert_with(|| {
            let chunks = [const { None }; SLOTS];
            Arc::new(Region {
                chunks,
                extent: None,
            })
        });
        let region = Arc::make_mut(region);
        region.extent = None;
        &mut region.chunks[usize::from(slot_of(key))]
    }

    /// Brings the bounds up to date, and drops the regions that were emptied.
    pub(super) fn measure(&mut self) {
        let union = |a: (Rect, f32), b: (Rect, f32)| (a.0.union(b.0), a.1.max(b.1));
        let mut all = (Rect::NOTHING, 0.0);
        self.regions.retain(|_, region| {
            let extent = region.extent.or_else(|| {
                let chunks = region.chunks.iter().flatten();
                let extent = chunks
                    .map(|chunk| (chunk.bounds, chunk.largest_radius))
                    .reduce(union);
                Arc::make_mut(region).extent = extent;
                extent
            });
            all = extent.map_or(all, |extent| union(all, extent));
            extent.is_some()
        });
        (self.bounds, self.largest_radius) = all;
    }

    /// Holds the cells whose shapes may touch an area.
    #[inline]
    pub(super) fn cells_near(&self, area: Rect) -> Block {
        (self.layout).cells_reaching(self.layout.padded(area, 0.0), self.reach)
    }

    /// The chunks whose shapes or edges may touch an area.
    #[inline]
    pub(super) fn chunks_touching(&self, area: Rect) -> impl Iterator<Item = &Chunk> {
        let cells = self.cells_near(self.layout.padded(area, FARTHEST_MOVE));
        (self.chunks_in(cells)).filter(move |chunk| touch(chunk.bounds, area))
    }

    /// The chunks of some cells. Any two come in the same order in every block that holds both.
    #[inline]
    pub(super) fn chunks_in(&self, cells: Block) -> impl Iterator<Item = &Chunk> {
        let keys = cells.holders();
        self.regions_in(keys.holders())
            .flat_map(move |(at, region)| {
                let chunk = |key| region.chunks[usize::from(slot_of(key))].as_deref();
                keys.within(at).filter_map(chunk)
            })
    }

    /// It leaps from one stored region to the next, as the block may be huge and mostly empty.
    #[inline]
    fn regions_in(&self, Block(min, max): Block) -> impl Iterator<Item = (IVec2, &Region)> {
        let mut from = (min.y, min.x);
        std::iter::from_fn(move || {
            while from.0 <= max.y {
                let (&(y, x), region) = self.regions.range(from..).next()?;
                from = match x < max.x {
                    true => (y, min.x.max(x + 1)),
                    false => (y + 1, min.x),
                };
                if Block(min, max).contains(ivec2(x, y)) {
                    return Some((ivec2(x, y), &**region));
                }
            }
            None
        })
    }

    /// The chunks of this one that `other` lacks, or has otherwise. It skips what the two share.
    pub(super) fn chunks_unlike(&self, other: &Self) -> impl Iterator<Item = IVec2> {
        let is_shared = |at, own| (other.regions.get(at)).is_some_and(|it| Arc::ptr_eq(own, it));
        (self.regions.iter())
            .filter(move |&(at, own)| !is_shared(at, own))
            .flat_map(|(_, own)| own.chunks.iter().flatten())
            .filter(|own| (other.chunk(own.key)).is_none_or(|it| it.checksum != own.checksum))
            .map(|own| own.key)
    }
}

#[inline]
fn region_of(key: IVec2) -> (i32, i32) {
    (key.y >> BITS, key.x >> BITS)
}
