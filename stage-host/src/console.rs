use std::fmt::Display;

/// Tells of something that went wrong but need not end the game: on stderr or, in a page, on the
/// browser's console.
pub fn warn(message: impl Display) {
    #[cfg(target_arch = "wasm32")]
    stage_web::page::warn(&message.to_string());
    #[cfg(not(target_arch = "wasm32"))]
    {
        use std::io::Write;
        // With stderr closed there is nobody to tell.
        writeln!(std::io::stderr(), "warning: {message}").ok();
    }
}
