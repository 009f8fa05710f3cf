use std::collections::HashMap;

use stage_core::Region;

use super::cut::RegionKey;

/// Values by the frames of sheets. Of frames that share their texels, a region finds the one that
/// has its name, or else the first.
pub(crate) struct FrameMap<T>(HashMap<(RegionKey, Option<[u8; 3]>), T>);

impl<T: Clone> FrameMap<T> {
    pub(crate) fn new<'a>(frames: impl Iterator<Item = (&'a Region, T)>) -> Self {
        let mut map = HashMap::new();
        for (frame, value) in frames {
            for name in [frame.name_code(), None] {
                let entry = map.entry((RegionKey::of(frame), name));
                entry.or_insert_with(|| value.clone());
            }
        }
        Self(map)
    }

    pub(crate) fn get(&self, region: &Region) -> Option<&T> {
        let first = || self.0.get(&(RegionKey::of(region), None));
        self.get_named(region).or_else(first)
    }

    /// As [`get`](Self::get), but a region with a name finds no frame of another.
    pub(crate) fn get_named(&self, region: &Region) -> Option<&T> {
        self.0.get(&(RegionKey::of(region), region.name_code()))
    }
}
