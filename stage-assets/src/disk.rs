//! Reading from the disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use crate::Cause;
use crate::limits::check_bytes;
use crate::path::fold_case;

pub(crate) fn read(path: &Path, limit: &'static str, allowed: u64) -> Result<Vec<u8>, Cause> {
    let length = length_of(path)?;
    check_bytes(length, limit, allowed)?;
    let mut bytes = Vec::with_capacity(length as usize);
    File::open(path)
        .and_then(|file| file.take(allowed).read_to_end(&mut bytes))
        .map_err(|error| cause(path, error))?;
    Ok(bytes)
}

pub(crate) fn open(path: &Path) -> Result<File, Cause> {
    length_of(path)?;
    File::open(path).map_err(|error| cause(path, error))
}

/// The names of the files in a folder, but for those that no path of the store can spell.
pub(crate) fn list(folder: &Path) -> Result<Vec<String>, Cause> {
    let entries = fs::read_dir(Path::new(".").join(folder)).and_then(Iterator::collect);
    let entries: Vec<fs::DirEntry> = entries.map_err(|error| cause(folder, error))?;
    let files = entries.iter().filter(|entry| entry.path().is_file());
    let names = files.filter_map(|entry| entry.file_name().into_string().ok());
    Ok(names.collect())
}

/// Refuses what is not a file. Opening a pipe would wait for ever, and a device may never end.
fn length_of(path: &Path) -> Result<u64, Cause> {
    let metadata = fs::metadata(path).map_err(|error| cause(path, error))?;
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

fn cause(path: &Path, error: io::Error) -> Cause {
    match error.kind() {
        ErrorKind::NotFound => find_alike(path, fold_case).map_or(Cause::Missing, Cause::WrongCase),
        _ => Cause::Io(error.to_string()),
    }
}

/// The file that `path` would name if names were compared after `fold`.
pub(crate) fn find_alike(path: &Path, fold: fn(&str) -> String) -> Option<PathBuf> {
    let mut found = PathBuf::new();
    for component in path.components() {
        let name = match component {
            Component::Normal(name) if !found.join(name).exists() => {
                let wanted = fold(&name.to_string_lossy());
                let names = fs::read_dir(Path::new(".").join(&found))
                    .ok()?
                    .flatten()
                    .map(|entry| entry.file_name());
                names
                    .filter(|name| fold(&name.to_string_lossy()) == wanted)
                    .min()?
            }
            _ => component.as_os_str().to_owned(),
        };
        found.push(name);
    }
    Some(found).filter(|found| found.exists())
}
