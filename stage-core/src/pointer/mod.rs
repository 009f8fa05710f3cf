//! What lies under the pointer, and what the pointer does to it.

pub(crate) mod event;
mod hit;
mod pick;
pub(crate) mod pointers;
pub(crate) mod sieve;
mod tracker;
