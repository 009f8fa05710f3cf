//! Files and folders, with errors that name them.

use std::path::Path;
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
