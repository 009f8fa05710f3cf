//! Where a game's words go: stderr, a Windows console, or a browser's.

#[cfg(windows)]
pub(crate) mod windows;

use std::fmt::Display;

/// Tells of something that went wrong but need not end the game: on stderr or, in a page, on the
/// browser's console. The latest warnings also go into the log of a [crash](crate::CrashReporter).
pub fn warn(message: impl Display) {
    let message = message.to_string();
    #[cfg(target_arch = "wasm32")]
    stage_web::page::warn(&message);
    #[cfg(not(target_arch = "wasm32"))]
    {
        use std::io::Write;
        // With stderr closed there is nobody to tell.
        writeln!(std::io::stderr(), "warning: {message}").ok();
        crate::crash::note_warning(&message);
    }
}

/// Lets a Windows program that is built with `#![windows_subsystem = "windows"]` print in the
/// terminal that started it. Output that is redirected stays so.
///
/// Call it before anything is printed, and before a [`Driver`](crate::Driver) is made. It does nothing
/// in a program that has a console, or on another system. `stage` calls it when a game is run.
pub fn attach_console() {
    #[cfg(windows)]
    windows::attach();
}

/// Closes the black window that Windows opens for a console program that is started by a double click.
/// A terminal that the program shares, such as a shell's, is left alone.
///
/// Call it before a [`Driver`](crate::Driver) is made. It does nothing on another system. `stage` calls
/// it when a game is run in a window.
pub fn close_own_console() {
    #[cfg(windows)]
    windows::close_own();
}
