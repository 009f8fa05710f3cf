//! The log of a crash, and the warnings that are kept for it.

use std::collections::VecDeque;
use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, io};

const MOST_WARNINGS: usize = 32;
/// The end of the year 9999. A later time cannot be written.
const LAST_TIME: Duration = Duration::from_secs(253_402_300_799);

/// Oldest first, and each once, so that one which comes on every frame pushes out no other.
static WARNINGS: Mutex<VecDeque<String>> = Mutex::new(VecDeque::new());

pub(crate) fn note_warning(message: &str) {
    let message = super::shortened(message, 20, 2000);
    let mut warnings = WARNINGS.lock().unwrap_or_else(PoisonError::into_inner);
    warnings.retain(|earlier| *earlier != message);
    if warnings.len() == MOST_WARNINGS {
        warnings.pop_front();
    }
    warnings.push_back(message);
}

pub(super) fn text(game: &str, cause: &str, details: &str) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let now = SystemTime::now().clamp(UNIX_EPOCH, UNIX_EPOCH + LAST_TIME);
    let time = humantime::format_rfc3339_seconds(now);
    let mut text = format!(
        "game: {game}\nstage: {version}\nsystem: {OS} {ARCH}\ntime: {time}\n\n{cause}\n{details}"
    );
    let warnings = WARNINGS.lock().unwrap_or_else(PoisonError::into_inner);
    if !warnings.is_empty() {
        text += "\nrecent warnings, oldest first:\n";
        text.extend(warnings.iter().flat_map(|line| ["- ", line, "\n"]));
    }
    text
}

pub(super) fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // A player starts the game again before asking for help, and it may then fail in another way.
    // If the old log cannot be moved, the new one matters more.
    fs::rename(path, path.with_extension("old.log")).ok();
    fs::write(path, text)
}
