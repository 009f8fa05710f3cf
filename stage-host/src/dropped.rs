//! Reads the files that are dropped on a window.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use stage_input::DroppedFile;

/// How much is read between two frames, however many files are dropped at once.
pub(crate) const BYTES_PER_FRAME: usize = 4 * DroppedFile::MAX_BYTES;

/// Takes what it reads out of `budget`.
pub(crate) fn read(path: &Path, budget: &mut usize) -> DroppedFile {
    let name = path.file_name().unwrap_or(path.as_os_str());
    let name = name.to_string_lossy().into_owned();
    let mut file = match contents(path, budget) {
        Ok(Some(bytes)) => DroppedFile::new(name, Ok(bytes)),
        Ok(None) => DroppedFile::too_large(name),
        Err(cause) => DroppedFile::new(name, Err(format!("{}: {cause}", path.display()))),
    };
    file.path = Some(path.to_string_lossy().into_owned());
    file
}

/// `None` for a file that is too large.
fn contents(path: &Path, budget: &mut usize) -> io::Result<Option<Vec<u8>>> {
    let (metadata, most) = (fs::metadata(path)?, DroppedFile::MAX_BYTES as u64);
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder"));
    } else if !metadata.is_file() {
        // Opening a pipe would wait for a writer.
        return Err(io::Error::other("it is not an ordinary file"));
    } else if metadata.len() > most {
        return Ok(None);
    }
    *budget = budget.checked_sub(metadata.len() as usize).ok_or_else(|| {
        let most = BYTES_PER_FRAME >> 20;
        io::Error::other(format!("more than {most} MiB were dropped at once"))
    })?;
    let mut bytes = Vec::new();
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}
