//! The files that were packed with the game, by their paths in its folder.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::wire;

/// Why a file's bytes are not here.
#[derive(Debug)]
pub enum Lack {
    /// No such file was packed.
    Missing,
    /// It has yet to be [fetched](fetch).
    NotFetched,
    /// The last fetch failed, for this reason.
    Failed(String),
}

thread_local! {
    static WAITING: RefCell<BTreeMap<u32, Box<dyn FnOnce()>>> = RefCell::default();
    static LAST_TICKET: Cell<u32> = const { Cell::new(0) };
}

/// Every file that was packed.
pub fn names() -> Vec<String> {
    wire::file_names();
    wire::reply_list()
}

/// The bytes of a file that has arrived.
pub fn read(path: &str) -> Result<Vec<u8>, Lack> {
    match wire::send(wire::file_read, path) {
        wire::DONE => Ok(wire::reply()),
        wire::ABSENT => Err(Lack::Missing),
        wire::NOT_YET => Err(Lack::NotFetched),
        _ => Err(Lack::Failed(wire::reply_text())),
    }
}

/// Fetches a file. Once that has gone well or badly, calls `then` between two frames.
pub fn fetch(path: &str, then: impl FnOnce() + 'static) {
    let ticket = LAST_TICKET.get().wrapping_add(1);
    LAST_TICKET.set(ticket);
    WAITING.with_borrow_mut(|waiting| waiting.insert(ticket, Box::new(then)));
    // SAFETY: it reads that many bytes, and keeps no pointer.
    unsafe { wire::file_fetch(path.as_ptr(), path.len(), ticket) };
}

#[unsafe(no_mangle)]
extern "C" fn stage_fetched(ticket: u32) {
    if let Some(then) = WAITING.with_borrow_mut(|waiting| waiting.remove(&ticket)) {
        then();
    }
}
