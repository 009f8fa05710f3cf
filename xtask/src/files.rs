//! Files and folders, with errors that name them.

use std::path::{Path, PathBuf};
use std::{fs, io};

fn explain<T>(verb: &str, path: &Path, result: io::Result<T>) -> Result<T, String> {
    result.map_err(|error| format!("cannot {verb} {}: {error}", path.display()))
}

/// Bytes that are not UTF-8 are replaced, as some licences are in Latin-1.
pub(crate) fn read(path: &Path) -> Result<String, String> {
    let bytes = explain("read", path, fs::read(path))?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

pub(crate) fn write(path: &Path, text: &str) -> Result<(), String> {
    explain("write", path, fs::write(path, text))
}

/// What a folder holds, in order.
pub(crate) fn names_in(folder: &Path) -> Result<Vec<String>, String> {
    let name = |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into());
    let names = fs::read_dir(folder).and_then(|entries| entries.map(name).collect());
    let mut names: Vec<String> = explain("list", folder, names)?;
    names.sort();
    Ok(names)
}

/// Makes a folder, in place of any that is there.
pub(crate) fn empty_folder(folder: &Path) -> Result<(), String> {
    if folder.exists() {
        explain("remove", folder, fs::remove_dir_all(folder))?;
    }
    explain("create", folder, fs::create_dir_all(folder))
}

/// Every Rust file under a folder, in order.
pub(crate) fn rust_files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut files = Vec::new();
    for path in names_in(folder)?.iter().map(|name| folder.join(name)) {
        if path.is_dir() {
            files.extend(rust_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    Ok(files)
}

/// The text of every Rust file under a folder.
pub(crate) fn rust_in(folder: &Path) -> Result<String, String> {
    rust_files(folder)?.iter().map(|file| read(file)).collect()
}

/// As [`write()`], but a file that already says so keeps its date.
pub(crate) fn update(path: &Path, text: &str) -> Result<(), String> {
    if read(path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    write(path, text)
}
