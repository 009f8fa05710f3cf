//! The fonts of a game, under numbers that stay the same as more are added.

use crate::Font;

/// The number of the embedded font. Added fonts count from 0.
pub(crate) const EMBEDDED: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Library {
    pub(crate) added: Vec<Font>,
    embedded: Option<Font>,
}

impl Library {
    pub(crate) fn get(&self, number: u32) -> Option<&Font> {
        match number {
            EMBEDDED => self.embedded.as_ref(),
            index => self.added.get(index as usize),
        }
    }

    /// The font of a style that names none.
    pub(crate) fn default_number(&self) -> Option<u32> {
        if cfg!(feature = "default-font") {
            Some(EMBEDDED)
        } else {
            (!self.added.is_empty()).then_some(0)
        }
    }

    /// Every font in the order of fallback. The first call reads the embedded one.
    pub(crate) fn all(&mut self) -> impl Iterator<Item = (u32, &Font)> {
        self.embedded = self.embedded.take().or_else(Font::embedded);
        (0..)
            .zip(&self.added)
            .chain(self.embedded.iter().map(|font| (EMBEDDED, font)))
    }
}
