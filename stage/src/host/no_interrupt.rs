//! Stands in for `interrupt.rs` on the web, which has no signals.

use crate::Result;

pub(super) struct Interrupt;

impl Interrupt {
    pub(super) fn listen() -> Self {
        Self
    }

    pub(super) fn ending(self, outcome: Result) -> Result {
        outcome
    }
}

pub(super) fn is_asked() -> bool {
    false
}
