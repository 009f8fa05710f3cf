//! Writing a file so that a failure leaves what was there.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Lets `write` fill a draft, and renames that over the file. Symbolic links and permissions stay.
pub(crate) fn replace(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    let old = match fs::metadata(path) {
        // A pipe or a device is there to be written to, and a folder gives its own error.
        Ok(old) if !old.is_file() => return write(&mut File::create(path)?),
        Ok(old) => Some(old),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // A rename cannot cross file systems, so the draft goes beside the target of any link.
    let target = follow_links(path);
    let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
    let draft = target.with_file_name(format!(".draft-{}-{number}", std::process::id()));
    let written = File::create(&draft).and_then(|mut file| {
        if let Some(old) = &old {
            inherit_access(&file, old);
        }
        write(&mut file)
    });
    let renamed = written.and_then(|()| fs::rename(&draft, &target));
    renamed.inspect_err(|_| _ = fs::remove_file(&draft))
}

/// Unlike `canonicalize`, this also finds a target that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path.set_file_name(target),
            Err(_) => break,
        }
    }
    path
}

/// Some file systems have no owners or permissions, so a refusal is no error.
fn inherit_access(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file, None, Some(old.gid())).ok();
        fchown(file, Some(old.uid()), None).ok();
    }
    file.set_permissions(old.permissions()).ok();
}
