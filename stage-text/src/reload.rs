//! Lets a runtime keep added fonts in step with the files that they came from.

use std::sync::Arc;

use crate::{Font, FontId, Fonts};

impl Font {
    /// The same font, marked as the one that the file at `path` holds.
    #[doc(hidden)]
    #[must_use]
    pub fn with_path(self, path: &str) -> Self {
        Self {
            path: Some(path.into()),
            ..self
        }
    }
}

impl Fonts {
    /// The paths of the added fonts that have one.
    #[doc(hidden)]
    pub fn font_paths(&self) -> impl Iterator<Item = &str> {
        (self.library.added.iter()).filter_map(|font| font.path.as_deref())
    }

    /// The id of the font from the same file as `font`, which takes its place. If there is none,
    /// `font` is added.
    #[doc(hidden)]
    pub fn font_add_or_reload(&mut self, font: &Font) -> FontId {
        self.font_reload(font);
        let mut added = self.library.added.iter();
        match added.position(|old| old.path.is_some() && old.path == font.path) {
            Some(index) => self.id_at(index),
            None => self.font_add(font.clone()),
        }
    }

    /// Puts `font` in the place of each that an earlier load of the same file gave.
    #[doc(hidden)]
    pub fn font_reload(&mut self, font: &Font) {
        for index in 0..self.library.added.len() {
            let old = &self.library.added[index];
            if old.path.is_some() && old.path == font.path && !Arc::ptr_eq(&old.bytes, &font.bytes)
            {
                self.replace_at(index, font.clone());
            }
        }
    }
}
