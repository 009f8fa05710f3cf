//! What a page does differently from a process: it has no stderr, no `Instant` and no disk.

use std::fmt::Display;
use std::time::Duration;

use crate::Error;

pub(crate) const IN_PAGE: bool = cfg!(target_arch = "wasm32");
#[cfg(feature = "flags")]
pub(crate) const HAS_WGPU: bool = cfg!(feature = "wgpu") && !IN_PAGE;

/// Tells of something that went wrong but need not end the game: on stderr or, in a page, where
/// `eprintln!` goes nowhere, on the browser's console.
pub fn warn(message: impl Display) {
    stage_host::warn(message);
}

/// Says why the run is over.
#[cfg(target_arch = "wasm32")]
pub(crate) fn report(error: &Error) {
    match error.exit_code() {
        0 => stage_web::page::end(&error.to_string()),
        _ => stage_web::page::fail(&error.to_string()),
    }
}

/// Says why the run is over.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn report(error: &Error) {
    use std::io::{Write, stderr, stdout};
    stage_host::attach_console();
    // A closed pipe is no reason to panic, and there is nowhere left to report it.
    let _ = match error.exit_code() {
        0 => write!(stdout(), "{error}"),
        1 | 2 => writeln!(stderr(), "error: {error}"),
        _ => writeln!(stderr(), "{error}"),
    };
}

/// Returns a function that gives the real time since this call.
pub(crate) fn stopwatch() -> impl Fn() -> Duration {
    #[cfg(target_arch = "wasm32")]
    {
        let started = stage_web::page::now();
        move || stage_web::page::now().saturating_sub(started)
    }
    #[cfg(not(target_arch = "wasm32"))]
    {
        let started = std::time::Instant::now();
        move || started.elapsed()
    }
}
