//! Finds the frame of an atlas that a region is, or is a part of.

use std::collections::HashMap;

use stage_core::{Region, Texture};

use super::{Atlas, AtlasEntry};
use crate::texture::cut::Cut;
use crate::texture::frame_map::FrameMap;

pub(crate) struct FrameIndex<'a> {
    entries: &'a [AtlasEntry],
    exact: FrameMap<usize>,
    /// The height of the tallest frame of a texture, and its frames by their top edges.
    rows: HashMap<Texture, (u32, Vec<(usize, usize)>)>,
}

impl<'a> FrameIndex<'a> {
    /// Of the atlas as it was loaded, whatever has come after it.
    pub(crate) fn new(atlas: &'a Atlas) -> Self {
        let (entries, frames) = (&atlas.0.entries, atlas.0.sheet.frames());
        let exact = FrameMap::new(frames.iter().zip(0..));
        let mut rows = HashMap::<_, (u32, Vec<_>)>::new();
        for (index, frame) in frames.iter().enumerate() {
            let (tallest, frames) = rows.entry(frame.texture()).or_default();
            *tallest = frame.texels().size().y.max(*tallest);
            frames.push((frame.texels().pos().y as usize, index));
        }
        rows.values_mut()
            .for_each(|(_, frames)| frames.sort_unstable());
        Self {
            entries,
            exact,
            rows,
        }
    }

    /// The same frame, or the same part of it, in a later version of the atlas.
    pub(crate) fn moved(&self, region: &Region, later: &Atlas) -> Option<Region> {
        let (entry, cut) = self.find(region)?;
        cut.of(&later.0.find(&entry.name)?.region).ok()
    }

    /// Whether `region` was made from a frame of this packing, and does not just lie within one.
    pub(crate) fn made(&self, region: &Region) -> bool {
        self.search(region, true).is_some()
    }

    /// The frame, and how `region` is cut from it.
    pub(crate) fn find(&self, region: &Region) -> Option<(&'a AtlasEntry, Cut)> {
        (self.search(region, true)).or_else(|| self.search(region, false))
    }

    /// A part keeps its frame's name code, which stands for both the name and the place.
    fn search(&self, region: &Region, by_name: bool) -> Option<(&'a AtlasEntry, Cut)> {
        let fits = |entry: &&AtlasEntry| !by_name || entry.region.name_code() == region.name_code();
        if let Some(&index) = self.exact.get(region)
            && fits(&&self.entries[index])
        {
            return Some((&self.entries[index], Cut::default()));
        }
        let (tallest, frames) = self.rows.get(&region.texture())?;
        let top = region.texels().pos().y as usize;
        let above = &frames[..frames.partition_point(|frame| frame.0 <= top)];
        let near = above
            .iter()
            .rev()
            .take_while(|frame| frame.0 + *tallest as usize > top);
        let near = near.map(|frame| &self.entries[frame.1]);
        near.filter(fits).find_map(|entry| {
            let mut cut = Cut::between(&entry.region, region)?;
            // With no rectangle, a cut would keep the frame's own trim.
            cut.rect = cut
                .rect
                .or(Some((Default::default(), region.texels().size())));
            Some((entry, cut))
        })
    }
}
