//! Noticing changed files.

use std::path::Path;

use stage_core::Stage;

use super::entry::{EntryId, Value};
use super::swap::{MaterialSwaps, Swaps};
use crate::{AssetError, Assets};

/// Bounds the cost of a frame, however many files there are.
const FILES_PER_UPDATE: usize = 16;

#[derive(Default)]
pub(super) struct Reloading {
    on: bool,
    /// The next file to look at: an asset, and the place in its list.
    cursor: (EntryId, usize),
    errors: Vec<AssetError>,
    gathering: Swaps,
    /// What this frame's refreshes apply. `None` before the first of them.
    applying: Option<Swaps>,
    materials: MaterialSwaps,
}

impl Reloading {
    pub(super) fn note(
        &mut self,
        place: &Path,
        old: &Result<Value, AssetError>,
        new: &Result<Value, AssetError>,
    ) {
        self.errors.retain(|error| error.path != place);
        match (old, new) {
            (_, Err(error)) => self.errors.push(error.clone()),
            (Ok(old), Ok(new)) => {
                self.gathering.add(old, new);
                self.materials.add(old, new);
            }
            (Err(_), Ok(_)) => {}
        }
    }
}

impl Assets {
    /// Makes each [`update`](Self::update) look at the next 16 files, and reload what changed.
    /// It starts off.
    pub fn set_reloading(&mut self, on: bool) {
        self.reloading.on = on;
    }

    /// Whether [reloading](Self::set_reloading) is on.
    pub fn is_reloading(&self) -> bool {
        self.reloading.on
    }

    /// Looks at every file now, whether or not reloading is on, and starts to reload what changed.
    pub fn reload_changed(&mut self) {
        self.reloading.cursor = (0, 0);
        self.look_at_files(usize::MAX);
    }

    /// The reloads that failed since the last call: the latest of each file, unless it was mended
    /// since. Their assets keep the values that they had.
    pub fn take_reload_errors(&mut self) -> Vec<AssetError> {
        std::mem::take(&mut self.reloading.errors)
    }

    /// Brings a tree's sprites, sequences, materials and normal maps up to date with the images,
    /// sheets and shaders that reloaded.
    ///
    /// Call it once on each tree after every [`update`](Self::update), and after that frame's
    /// [`wait_all`](Self::wait_all) if it has one. With no reload it does nothing.
    ///
    /// A node takes its sprite's new size, unless it was given another.
    pub fn refresh(&mut self, stage: &mut Stage) {
        self.reloading.materials.apply(stage);
        // A sheet reloads after its image, and nodes must meet the two changes as one.
        let settled = !self.any_reloading();
        let Reloading {
            gathering,
            applying,
            ..
        } = &mut self.reloading;
        if applying.is_none() && settled {
            *applying = Some(std::mem::take(gathering));
        }
        applying.get_or_insert_default().apply(stage);
    }

    /// Whether [`refresh`](Self::refresh) changes sprites in this frame. A tree that misses it keeps
    /// their old frames.
    #[doc(hidden)]
    pub fn is_refreshing(&self) -> bool {
        (self.reloading.applying.as_ref()).is_some_and(|swaps| !swaps.is_empty())
    }

    pub(super) fn begin_frame(&mut self) {
        let refreshed = self.reloading.applying.take().is_some();
        if !refreshed && !self.any_reloading() {
            self.reloading.gathering = Swaps::default();
        }
        if self.reloading.on {
            self.look_at_files(FILES_PER_UPDATE);
        }
    }

    fn any_reloading(&self) -> bool {
        let mut entries = self
            .runs
            .values()
            .filter_map(|run| self.entries.get(&run.entry));
        entries.any(|entry| entry.outcome.is_some())
    }

    fn look_at_files(&mut self, count: usize) {
        let (first, skip) = self.reloading.cursor;
        let idle = self
            .entries
            .range(first..)
            .filter(|(_, entry)| entry.run.is_none());
        let mut files = idle.flat_map(|(&id, entry)| {
            let files = entry.files.iter().enumerate();
            let files = files.skip(if id == first { skip } else { 0 });
            files.map(move |(index, file)| ((id, index), file))
        });
        let mut changed: Vec<_> = (files.by_ref().take(count))
            .filter(|(_, (path, stamp))| self.source.stamp(path) != *stamp)
            .map(|((id, _), _)| id)
            .collect();
        self.reloading.cursor = files.next().map_or((0, 0), |(place, _)| place);
        changed.dedup();
        for id in changed {
            self.start(id);
        }
    }
}
