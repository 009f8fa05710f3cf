//! How coarse glyphs must be for a frame's text to fit in the atlas.

use crate::atlas::Atlas;
use crate::grid::{MAX_EM, ladder};

/// Smaller text would not stay legible, so it is never given a coarser size.
pub(crate) const SMALLEST_COARSENED_EM: f32 = 24.0;

/// Watches frames for an atlas that overflows, and for one that has room again.
#[derive(Default)]
pub(crate) struct Crowding {
    /// No glyph is rasterised larger, while there is too much text for the atlas.
    pub(crate) largest_em: Option<f32>,
    /// A glyph of this frame found no room at any size.
    pub(crate) overflowed: bool,
    /// The count of evictions when the atlas was last empty.
    pub(crate) evicted_when_packed: u64,
}

impl Crowding {
    /// Judges the last frame, and returns whether to empty the atlas so that this one packs it anew.
    pub(crate) fn begin_frame(&mut self, atlas: &Atlas) -> bool {
        let (before, load) = (self.largest_em, atlas.load());
        // Half the size takes a quarter of the room, so neither change is undone by the next frame.
        if std::mem::take(&mut self.overflowed) {
            // The holes that evictions left may be all that stood in the way.
            if atlas.evicted != self.evicted_when_packed {
                return true;
            }
            let largest = atlas.largest_em();
            if load > 1.0 / 4.0 && largest > SMALLEST_COARSENED_EM {
                let half = ladder().rfind(|&em| em <= largest / 2.0).unwrap_or(0.0);
                self.largest_em = Some(half.max(SMALLEST_COARSENED_EM));
            }
        } else if load < 1.0 / 16.0 {
            self.largest_em = before.map(|em| em * 2.0).filter(|&em| em < MAX_EM);
        }
        self.largest_em != before
    }
}
