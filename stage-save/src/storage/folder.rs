use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{self, Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use directories::BaseDirs;

use super::busy::retry;
use super::{Lock, Storage, link};
use crate::format::LIMIT;
use crate::{SaveError, SaveErrorKind, names};

/// The system releases its lock when a process dies, so it never goes stale.
const LOCK_FILE: &str = ".lock";
/// Writers take turns and can share one name, so killed ones leave no pile behind.
const DRAFT_FILE: &str = ".draft";
/// A process that is suspended while it holds the lock must not hang the others.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(crate) struct Folder(Result<PathBuf, SaveError>);

impl Folder {
    /// Made absolute, so that the saves stay put if the working directory changes.
    pub(crate) fn at(path: PathBuf) -> Self {
        Self(path::absolute(&path).map_err(|cause| failed("keep saves in", &path, cause)))
    }

    pub(crate) fn for_game(name: &str) -> Self {
        Self(game_path(
            name,
            BaseDirs::new().as_ref().map(BaseDirs::data_dir),
        ))
    }

    fn path(&self) -> Result<&Path, SaveError> {
        self.0.as_deref().map_err(SaveError::clone)
    }

    /// Where the bytes of a file are, if it is a link. Every change is made there, so that the
    /// link stays.
    fn link_target(&self, file: &str, verb: &str) -> Result<Option<PathBuf>, SaveError> {
        let path = self.path()?.join(file);
        link::target(&path).map_err(|cause| failed(verb, &path, cause))
    }
}

fn game_path(name: &str, data: Option<&Path>) -> Result<PathBuf, SaveError> {
    let fail = |cause| super::no_folder(name, cause);
    let game = names::game_folder(name).ok_or_else(|| fail(super::NO_LETTER))?;
    let data = data.ok_or_else(|| fail("this user has no home folder"))?;
    Ok(data.join(game).join("saves"))
}

impl Storage for Folder {
    fn describe(&self, file: &str) -> String {
        let folder = self.path().unwrap_or(Path::new(""));
        folder.join(file).display().to_string()
    }

    fn folder(&self) -> Option<&Path> {
        self.0.as_deref().ok()
    }

    fn files(&self) -> Result<Vec<String>, SaveError> {
        let folder = self.path()?;
        let fail = |cause| failed("list", folder, cause);
        let entries = if_present(fs::read_dir(folder)).map_err(fail)?;
        let mut files = Vec::new();
        for entry in entries.into_iter().flatten() {
            // Where case is ignored, `Options.ron` is what a read of `options.ron` gets.
            let name = entry.map_err(fail)?.file_name().to_ascii_lowercase();
            if folder.join(&name).is_file() {
                files.extend(name.into_string());
            }
        }
        Ok(files)
    }

    fn read(&self, file: &str) -> Result<Option<Vec<u8>>, SaveError> {
        let target = self.link_target(file, "read")?;
        let path = target.unwrap_or(self.path()?.join(file));
        if_present(retry(|| read_bounded(&path))).map_err(|cause| failed("read", &path, cause))
    }

    fn lock(&self) -> Result<Lock, SaveError> {
        let folder = self.path()?;
        create_durably(folder).map_err(|cause| failed("create", folder, cause))?;
        match lock(&folder.join(LOCK_FILE), PATIENCE) {
            Ok(file) => Ok(Box::new(file)),
            Err(cause) => Err(failed("write in", folder, cause)),
        }
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), SaveError> {
        let folder = self.path()?;
        let (draft, path) = match self.link_target(file, "write")? {
            // A rename cannot cross file systems, so the draft goes beside the target. Our lock
            // does not cover that folder, so the draft is named for the one that it does cover.
            Some(target) => {
                let owner = BuildHasherDefault::<DefaultHasher>::new().hash_one(folder);
                let name = format!("{DRAFT_FILE}-{owner:016x}");
                (target.with_file_name(name), target)
            }
            None => (folder.join(DRAFT_FILE), folder.join(file)),
        };
        let written = retry(|| write_draft(&draft, bytes, &path));
        if let Err(cause) = written.and_then(|()| rename(&draft, &path)) {
            fs::remove_file(&draft).ok();
            return Err(failed("write", &path, cause));
        }
        sync_parent(&path);
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), SaveError> {
        let folder = self.path()?;
        let from = folder.join(from);
        rename(&from, &folder.join(to)).map_err(|cause| failed("move", &from, cause))?;
        sync_folder(folder);
        Ok(())
    }

    fn remove(&mut self, file: &str) -> Result<(), SaveError> {
        let target = self.link_target(file, "remove")?;
        let path = target.unwrap_or(self.path()?.join(file));
        if_present(retry(|| fs::remove_file(&path)))
            .map_err(|cause| failed("remove", &path, cause))?;
        sync_parent(&path);
        Ok(())
    }

    fn keep_aside(&mut self, file: &str) -> Result<String, SaveError> {
        let Some(target) = self.link_target(file, "move")? else {
            return super::rename_as_kept(self, file);
        };
        let numbered = |number: u64| target.with_added_extension(format!("kept-{number}"));
        let is_taken = |&number: &u64| numbered(number).symlink_metadata().is_ok();
        let kept = numbered((1..).take_while(is_taken).count() as u64 + 1);
        rename(&target, &kept).map_err(|cause| failed("move", &target, cause))?;
        sync_parent(&target);
        Ok(kept.display().to_string())
    }
}

fn failed(verb: &str, path: &Path, cause: io::Error) -> SaveError {
    let message = format_args!("cannot {verb} {}: {cause}", path.display());
    SaveError::new(SaveErrorKind::Storage, message)
}

fn if_present<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry(|| fs::rename(from, to))
}

fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    let mut file = File::open(path)?.take(LIMIT as u64 + 1);
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes the file that is to take the place of `replaced`.
fn write_draft(path: &Path, bytes: &[u8], replaced: &Path) -> io::Result<()> {
    if_present(fs::remove_file(path))?;
    let mut file = File::create_new(path)?;
    // Some file systems have no owners or permissions, and they are still worth saving to.
    if let Ok(old) = fs::metadata(replaced) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(&file, None, Some(old.gid())).ok();
            fchown(&file, Some(old.uid()), None).ok();
        }
        file.set_permissions(old.permissions()).ok();
    }
    file.write_all(bytes)?;
    file.sync_all()
}

fn create_durably(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|path| !path.exists()).count();
    fs::create_dir_all(folder)?;
    let parents = folder.ancestors().skip(1).take(missing);
    parents.for_each(sync_folder);
    Ok(())
}

/// Makes a change of names survive a power cut. Windows and some file systems refuse, and the
/// change has been made by now, so a failure is not reported.
fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|f| f.sync_all()).ok();
}

fn sync_parent(path: &Path) {
    path.parent().into_iter().for_each(sync_folder);
}

fn lock(path: &Path, patience: Duration) -> io::Result<File> {
    let mut options = File::options();
    let file = retry(|| options.write(true).create(true).open(path))?;
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if start.elapsed() < patience => {
                sleep(Duration::from_millis(1));
            }
            Err(TryLockError::WouldBlock) => {
                return Err(io::Error::other("another process is still writing there"));
            }
            // A file system that has no locks is still worth saving to.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_home_folder_is_an_error_on_use() {
        let error = Folder(game_path("Ore", None)).read("a.ron").unwrap_err();
        assert_eq!(
            error.to_string(),
            "cannot keep saves for the game \"Ore\": this user has no home folder"
        );
    }

    #[test]
    fn waiting_for_the_lock_ends() {
        let path = std::env::temp_dir().join(format!("stage-save-{}", std::process::id()));
        let held = lock(&path, Duration::ZERO).unwrap();
        let error = lock(&path, Duration::from_millis(3)).unwrap_err();
        assert!(error.to_string().contains("another process"));
        drop(held);
        lock(&path, Duration::ZERO).unwrap();
        fs::remove_file(path).unwrap();
    }
}
