//! Reading from the disk.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use crate::Cause;
use crate::limits::check_bytes;
use crate::oneshot::lock;
use crate::path::fold_case;
use crate::source::folder::stamp_of;

pub(crate) fn read(path: &Path, limit: &'static str, allowed: u64) -> Result<Vec<u8>, Cause> {
    Spellings::default().explain(path, read_exactly(path, limit, allowed))
}

/// As [`read`], with no search for a missing file in other letter case.
pub(crate) fn read_exactly(
    path: &Path,
    limit: &'static str,
    allowed: u64,
) -> Result<Vec<u8>, Cause> {
    let length = length_of(path)?;
    check_bytes(length, limit, allowed)?;
    let mut bytes = Vec::with_capacity(length as usize);
    File::open(path)
        .and_then(|file| file.take(allowed).read_to_end(&mut bytes))
        .map_err(cause)?;
    Ok(bytes)
}

pub(crate) fn open(path: &Path) -> Result<File, Cause> {
    let file = length_of(path).and_then(|_| File::open(path).map_err(cause));
    Spellings::default().explain(path, file)
}

/// The name of each file and folder in a folder, and whether it is a file. Names that are not
/// Unicode are left out, as no path of the store can spell them.
pub(crate) fn children(folder: &Path) -> Result<Vec<(String, bool)>, Cause> {
    let entries = fs::read_dir(Path::new(".").join(folder)).and_then(Iterator::collect);
    let entries: Vec<fs::DirEntry> =
        Spellings::default().explain(folder, entries.map_err(cause))?;
    let child = |entry: &fs::DirEntry| {
        let kind = entry.path().metadata().ok()?;
        let name = entry.file_name().into_string().ok()?;
        (kind.is_file() || kind.is_dir()).then_some((name, kind.is_file()))
    };
    Ok(entries.iter().filter_map(child).collect())
}

/// Refuses what is not a file. Opening a pipe would wait for ever, and a device may never end.
fn length_of(path: &Path) -> Result<u64, Cause> {
    let metadata = fs::metadata(path).map_err(cause)?;
    if metadata.is_file() {
        return Ok(metadata.len());
    }
    let what = if metadata.is_dir() {
        "a folder"
    } else {
        "a device or a pipe"
    };
    Err(Cause::Io(format!("this is {what}, not a file")))
}

pub(crate) fn cause(error: io::Error) -> Cause {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Cause::Missing,
        _ => Cause::Io(error.to_string()),
    }
}

/// Finds the other ways in which the disk may spell a path.
///
/// A mod lacks most of the files that it is asked for, and to read a large folder for each of them
/// would take quadratic time. So the names in such a folder are kept until its stamp changes.
#[derive(Debug, Default)]
pub(crate) struct Spellings(Mutex<HashMap<PathBuf, (u64, Names)>>);

/// The names in one folder, by their spelling in lower case.
type Names = HashMap<String, Vec<OsString>>;

impl Spellings {
    /// A smaller folder is read each time, which misses no change however quick.
    const KEPT_FROM: usize = 64;

    /// Names the file that exists, if `path` is missing only by its letter case.
    pub(crate) fn explain<T>(&self, path: &Path, result: Result<T, Cause>) -> Result<T, Cause> {
        result.map_err(|cause| match cause {
            Cause::Missing => {
                let alike = self.find(path, fold_case).filter(|alike| alike != path);
                alike.map_or(cause, Cause::WrongCase)
            }
            _ => cause,
        })
    }

    /// The file that `path` would name if names were compared after `fold`.
    pub(crate) fn find(&self, path: &Path, fold: fn(&str) -> String) -> Option<PathBuf> {
        let mut found = PathBuf::new();
        for component in path.components() {
            let name = match component {
                Component::Normal(name) if !found.join(name).exists() => {
                    let name = name.to_string_lossy();
                    let alike = self.alike(&Path::new(".").join(&found), &name)?.into_iter();
                    let wanted = fold(&name);
                    alike
                        .filter(|name| fold(&name.to_string_lossy()) == wanted)
                        .min()?
                }
                _ => component.as_os_str().to_owned(),
            };
            found.push(name);
        }
        Some(found).filter(|found| found.exists())
    }

    /// The names in `folder` that are `name` but for letter case and the form of accents.
    fn alike(&self, folder: &Path, name: &str) -> Option<Vec<OsString>> {
        let (stamp, wanted) = (stamp_of(&folder.metadata().ok()?), fold_case(name));
        if let Some((_, names)) = lock(&self.0).get(folder).filter(|kept| kept.0 == stamp) {
            return names.get(&wanted).cloned();
        }
        let mut names = Names::new();
        for name in fs::read_dir(folder).ok()?.flatten().map(|e| e.file_name()) {
            let folded = fold_case(&name.to_string_lossy());
            names.entry(folded).or_default().push(name);
        }
        let alike = names.get(&wanted).cloned();
        if names.len() >= Self::KEPT_FROM {
            lock(&self.0).insert(folder.into(), (stamp, names));
        }
        alike
    }
}
