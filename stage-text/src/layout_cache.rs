//! The layouts that were asked for lately.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use crate::layout::Layout;
use crate::style::Setting;

/// What one generation may weigh: about a thousand short lines, or 1 MB.
const BUDGET: usize = 1 << 16;
/// An entry weighs this, and one more for each glyph or byte.
const ENTRY_WEIGHT: usize = 48;

struct Entry {
    text: Box<str>,
    setting: Setting,
    layout: Arc<Layout>,
}

/// When the young generation is full it becomes the old, and what was not used since is dropped.
#[derive(Default)]
pub(crate) struct LayoutCache {
    young: HashMap<u64, Entry>,
    old: HashMap<u64, Entry>,
    young_weight: usize,
    hasher: RandomState,
}

impl LayoutCache {
    pub(crate) fn get(&mut self, text: &str, setting: &Setting) -> Option<Arc<Layout>> {
        let key = self.key(text, setting);
        let matches = |entry: &Entry| *entry.text == *text && entry.setting == *setting;
        if let Some(entry) = self.young.get(&key) {
            return matches(entry).then(|| entry.layout.clone());
        }
        let entry = self.old.remove(&key).filter(matches)?;
        let layout = entry.layout.clone();
        self.keep(key, entry);
        Some(layout)
    }

    pub(crate) fn insert(&mut self, text: &str, setting: Setting, layout: Arc<Layout>) {
        self.keep(
            self.key(text, &setting),
            Entry {
                text: text.into(),
                setting,
                layout,
            },
        );
    }

    pub(crate) fn len(&self) -> usize {
        self.young.len() + self.old.len()
    }

    fn keep(&mut self, key: u64, entry: Entry) {
        if self.young_weight > BUDGET {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_weight = 0;
        }
        self.young_weight += ENTRY_WEIGHT + entry.text.len().max(entry.layout.glyphs.len());
        self.young.insert(key, entry);
    }

    fn key(&self, text: &str, setting: &Setting) -> u64 {
        let Setting {
            font,
            size,
            align,
            wrap,
            line_height,
            smooth,
        } = *setting;
        let lengths = [Some(size), wrap, line_height].map(|length| length.map(f32::to_bits));
        self.hasher.hash_one((text, font, lengths, align, smooth))
    }
}
