//! Local storage. An error is what the browser said, as when it is full or turned off.

use crate::wire;

/// Every key that this origin has.
pub fn keys() -> Result<Vec<String>, String> {
    check(wire::storage_keys()).map(|()| wire::reply_list())
}

/// The text under a key.
pub fn get(key: &str) -> Result<Option<String>, String> {
    match wire::send(wire::storage_get, key) {
        wire::ABSENT => Ok(None),
        status => check(status).map(|()| Some(wire::reply_text())),
    }
}

/// Replaces the text under a key, or leaves it as it was.
pub fn set(key: &str, text: &str) -> Result<(), String> {
    // SAFETY: it reads that many bytes of each, and keeps no pointer.
    check(unsafe { wire::storage_set(key.as_ptr(), key.len(), text.as_ptr(), text.len()) })
}

/// Removes a key, if it is there.
pub fn remove(key: &str) -> Result<(), String> {
    check(wire::send(wire::storage_remove, key))
}

fn check(status: u32) -> Result<(), String> {
    match status {
        wire::DONE => Ok(()),
        _ => Err(wire::reply_text()),
    }
}
