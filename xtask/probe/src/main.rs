//! Opens a window on Windows, prints each event, and obeys the lines of its input. Given the
//! path of a file, it holds that open instead.

#[cfg(windows)]
mod probe;
#[cfg(windows)]
mod scanner;
#[cfg(windows)]
mod win32;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(windows)]
    return match std::env::args_os().nth(1) {
        Some(path) => Ok(scanner::hold(path.as_ref())?),
        None => probe::run(),
    };
    #[cfg(not(windows))]
    Err("the probe is for Windows: see `cargo xtask ci wine`".into())
}
