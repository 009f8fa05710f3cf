//! Opens a window on Windows, prints each event, and obeys the lines of its input.

#[cfg(windows)]
mod probe;
#[cfg(windows)]
mod win32;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(windows)]
    return probe::run();
    #[cfg(not(windows))]
    Err("the probe is for Windows: see `cargo xtask ci wine`".into())
}
