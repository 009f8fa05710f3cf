//! The glyphs that labels show, so that a frame can keep them without a visit to each label.
//!
//! Nothing says when a label is removed or stops showing a glyph, so the claims are too many, never
//! too few. That is harmless while the atlas has room. When it has little, they are dropped and a
//! new round begins, in which every label claims again what it needs.

use crate::atlas::{Atlas, Ticket};

#[derive(Default)]
pub(crate) struct Claims {
    by_slot: Vec<Option<Ticket>>,
    round: u64,
}

impl Claims {
    pub(crate) fn add(&mut self, tickets: &[Ticket]) {
        for &ticket in tickets {
            if self.by_slot.len() <= ticket.slot {
                self.by_slot.resize(ticket.slot + 1, None);
            }
            self.by_slot[ticket.slot] = Some(ticket);
        }
    }

    pub(crate) fn begin_round(&mut self) {
        self.by_slot.clear();
        self.round += 1;
    }

    /// Keeps them for this frame. The result changes when labels must check their own glyphs: in a
    /// new round, or after the atlas has lost any.
    pub(crate) fn keep(&self, atlas: &mut Atlas) -> [u64; 3] {
        for &ticket in self.by_slot.iter().flatten() {
            atlas.keep(ticket);
        }
        [self.round, atlas.evicted, atlas.cleared]
    }
}
