//! The page as a whole: its clock, its address and its messages.

use std::time::Duration;

use crate::wire;

/// The time since the page began to load. It never runs backwards.
pub fn now() -> Duration {
    Duration::try_from_secs_f64(wire::page_now()).unwrap_or_default()
}

/// The names and values of the query, decoded and in order.
pub fn query() -> Vec<(String, String)> {
    wire::page_query();
    let mut words = wire::reply_list().into_iter();
    std::iter::from_fn(|| words.next().zip(words.next())).collect()
}

/// Writes to the console.
pub fn warn(text: &str) {
    wire::send(wire::page_warn, text);
}

/// Stops the game, and shows why. Nothing calls into it again.
pub fn fail(text: &str) {
    wire::send(wire::page_fail, text);
}

/// As [`fail`], for a game that ended well. The text may be empty.
pub fn end(text: &str) {
    wire::send(wire::page_end, text);
}

/// Comes before `main`. Without this hook, all that a panic says is "unreachable".
#[unsafe(no_mangle)]
extern "C" fn stage_start() {
    std::panic::set_hook(Box::new(|info| fail(&format!("The game {info}"))));
}
