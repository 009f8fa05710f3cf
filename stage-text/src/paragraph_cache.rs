//! The shaped paragraphs of texts that have several, so that an edit to one shapes only that one.
//!
//! Layouts own their paragraphs, and this only finds them. A paragraph is therefore here for as
//! long as a label or the layout cache has a use for it, and needs no budget of its own.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use crate::font_run::FontRun;
use crate::shaper::Line;
use crate::style::Setting;

#[derive(Debug)]
pub(crate) struct Shaped {
    source: Box<str>,
    runs: Option<Box<[FontRun]>>,
    setting: Setting,
    pub(crate) lines: Vec<Line>,
}

#[derive(Default)]
pub(crate) struct ParagraphCache {
    by_key: HashMap<u64, Weak<Shaped>>,
    /// How many were left when the dead were last removed.
    survivors: usize,
}

impl ParagraphCache {
    /// Calls `shape` only if no layout has this paragraph in this setting.
    pub(crate) fn get_or_shape(
        &mut self,
        source: &str,
        runs: Option<&[FontRun]>,
        setting: &Setting,
        shape: impl FnOnce() -> Vec<Line>,
    ) -> Arc<Shaped> {
        let key = setting.key_with((source, runs));
        let known = self.by_key.get(&key).and_then(Weak::upgrade);
        if let Some(known) = known
            .filter(|it| (&*it.source, it.runs.as_deref(), &it.setting) == (source, runs, setting))
        {
            return known;
        }
        let shaped = Arc::new(Shaped {
            source: source.into(),
            runs: runs.map(Box::from),
            setting: *setting,
            lines: shape(),
        });
        if self.by_key.len() > 2 * self.survivors {
            self.remove_dead();
        }
        self.by_key.insert(key, Arc::downgrade(&shaped));
        shaped
    }

    /// Forgets the paragraphs that no layout has any more. Each still holds a little memory.
    pub(crate) fn remove_dead(&mut self) {
        self.by_key.retain(|_, shaped| shaped.strong_count() > 0);
        self.survivors = self.by_key.len();
        self.by_key.shrink_to(4 * self.survivors);
    }
}
