//! The layouts that were asked for lately.
//!
//! Most strings pass through two small generations, so text that never repeats costs little memory.
//! A string that they dropped and that is soon asked for again is part of a steady frame too large
//! for them, and is kept for as long as frames use it.

use std::collections::HashMap;
use std::sync::Arc;

use crate::font_run::FontRun;
use crate::layout::Layout;
use crate::recent_keys::RecentKeys;
use crate::style::Setting;

/// What one generation may weigh: about a thousand short lines, or 1 MB.
const GENERATION_BUDGET: usize = 1 << 16;
/// What the steady strings may weigh: about 70,000 short lines, or 64 MB.
const STEADY_BUDGET: usize = 1 << 22;
/// An entry weighs this, and one more for each glyph or byte.
const ENTRY_WEIGHT: usize = 48;
const PARAGRAPH_WEIGHT: usize = 16;
/// For each grapheme, line and run of a layout that has its geometry.
const BOX_WEIGHT: usize = 4;
/// A steady string is dropped after one whole period of this many frames without use. It is longer
/// than a tick on a fast display.
const PERIOD_FRAMES: u64 = 16;

struct Entry {
    text: Box<str>,
    setting: Setting,
    layout: Arc<Layout>,
    /// The frame in which it was last asked for.
    used: u64,
}

impl Entry {
    fn is_fresh(&self, frame: u64) -> bool {
        frame - self.used <= PERIOD_FRAMES
    }

    fn weight(&self) -> usize {
        let boxes = self.layout.geometry.as_ref().map_or(0, |geometry| {
            geometry.glyphs().len() + geometry.lines().len() + geometry.0.runs.len()
        });
        let own = ENTRY_WEIGHT + self.text.len().max(self.layout.glyphs.len()) + boxes * BOX_WEIGHT;
        match self.layout.paragraphs.len() {
            0 => own,
            // Its paragraphs hold the text and the glyphs once more.
            count => 2 * own + count * PARAGRAPH_WEIGHT,
        }
    }
}

#[derive(Default)]
pub(crate) struct LayoutCache {
    /// When it is full it becomes the old generation, and what was not used since is dropped.
    young: HashMap<u64, Entry>,
    old: HashMap<u64, Entry>,
    young_weight: usize,
    /// When it is full it takes no more, so that a frame past its budget still finds all of these.
    steady: HashMap<u64, Entry>,
    steady_weight: usize,
    dropped: RecentKeys,
    frames: u64,
}

impl LayoutCache {
    pub(crate) fn get(
        &mut self,
        text: &str,
        runs: Option<&[FontRun]>,
        setting: &Setting,
    ) -> Option<Arc<Layout>> {
        let key = setting.key_with((text, runs));
        let matches = |entry: &Entry| {
            *entry.text == *text && entry.setting == *setting && entry.layout.runs() == runs
        };
        if let Some(entry) = self.steady.get_mut(&key).filter(|entry| matches(entry)) {
            entry.used = self.frames;
            return Some(entry.layout.clone());
        }
        if let Some(entry) = self.young.get_mut(&key) {
            entry.used = self.frames;
            return matches(entry).then(|| entry.layout.clone());
        }
        let mut entry = self.old.remove(&key).filter(matches)?;
        entry.used = self.frames;
        let layout = entry.layout.clone();
        self.keep_young(key, entry);
        Some(layout)
    }

    pub(crate) fn insert(&mut self, text: &str, setting: Setting, layout: Arc<Layout>) {
        let key = setting.key_with((text, layout.runs()));
        let entry = Entry {
            text: text.into(),
            setting,
            layout,
            used: self.frames,
        };
        if self.dropped.contains(key) && self.steady_weight + entry.weight() <= STEADY_BUDGET {
            self.steady_weight += entry.weight();
            let replaced = self.steady.insert(key, entry);
            self.steady_weight -= replaced.map_or(0, |entry| entry.weight());
        } else {
            self.keep_young(key, entry);
        }
    }

    /// Lets go of what frames have stopped using.
    pub(crate) fn begin_frame(&mut self) {
        self.frames += 1;
        if !self.frames.is_multiple_of(PERIOD_FRAMES) {
            return;
        }
        self.dropped.age();
        self.steady.retain(|_, entry| entry.is_fresh(self.frames));
        self.steady_weight = self.steady.values().map(Entry::weight).sum();
        if self.steady.len() < self.steady.capacity() / 4 {
            self.steady.shrink_to_fit();
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.young.len() + self.old.len() + self.steady.len()
    }

    fn keep_young(&mut self, key: u64, entry: Entry) {
        if self.young_weight > GENERATION_BUDGET {
            std::mem::swap(&mut self.young, &mut self.old);
            // Only frames give the memory of steady strings back, so without them none is taken.
            if self.frames > 0 {
                let fresh = self.young.iter().filter(|(_, it)| it.is_fresh(self.frames));
                fresh.for_each(|(&key, _)| self.dropped.insert(key));
            }
            self.young.clear();
            self.young_weight = 0;
        }
        self.young_weight += entry.weight();
        self.young.insert(key, entry);
    }
}
