//! Slots that are symbolic links, as into a folder that is synchronised or backed up.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The file that `path` leads to, which need not exist; `None` if `path` is no link.
///
/// A link into a missing folder is an error. Its drive may only be unplugged, and a slot that
/// passed for empty would be overwritten once the drive was back.
pub(super) fn target(path: &Path) -> io::Result<Option<PathBuf>> {
    if !path.is_symlink() {
        return Ok(None);
    }
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        // A relative link starts from the folder that holds it.
        target = target.with_file_name(fs::read_link(&target)?);
        if target.is_symlink() {
            continue;
        }
        if target.parent().is_some_and(|folder| !folder.is_dir()) {
            let cause = format!("it links to {}, whose folder is missing", target.display());
            return Err(io::Error::other(cause));
        }
        return Ok(Some(target));
    }
    Err(io::Error::other("its links go round in a circle"))
}
