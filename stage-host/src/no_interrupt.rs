//! Stands in for `interrupt.rs` on the web, which has no signals.

use crate::HostError;

pub(crate) struct Interrupt;

impl Interrupt {
    pub(crate) fn listen() -> Self {
        Self
    }

    pub(crate) fn ending(&self, outcome: Result<(), HostError>) -> Result<(), HostError> {
        outcome
    }
}

pub(crate) fn is_asked() -> bool {
    false
}
