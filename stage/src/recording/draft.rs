//! A file that takes the place of another only once it is worth as much.

use std::path::{Path, PathBuf};
use std::{fs, io, process};

/// Names a file beside the one to replace, and removes it again unless it was published.
pub(super) struct Draft {
    pub(super) path: PathBuf,
    original: PathBuf,
}

impl Draft {
    pub(super) fn of(original: &Path) -> Self {
        // Through a link, it is the file behind it that is replaced.
        let original = original.canonicalize().unwrap_or_else(|_| original.into());
        let mut path = original.clone().into_os_string();
        path.push(format!(".{}.part", process::id()));
        Self {
            path: path.into(),
            original,
        }
    }

    /// The file may stay open, and be written to afterwards.
    pub(super) fn publish(self) -> io::Result<()> {
        fs::rename(&self.path, &self.original)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}
