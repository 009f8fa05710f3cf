//! Finds a fault's recording a file, and never one that is there already.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub(super) struct NewFile {
    pub(super) path: PathBuf,
    /// The names that were taken.
    passed_over: Vec<PathBuf>,
}

impl NewFile {
    /// Makes an empty `title-seed.replay`, or `title-seed-2.replay` and so on. Making it claims the
    /// name, even against a test in another thread or process.
    pub(super) fn create(folder: &Path, title: &str, seed: u64) -> io::Result<Self> {
        let words = title.split(|it: char| !it.is_ascii_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let name = match words[..] {
            [] => format!("game-{seed}"),
            _ => format!("{:.40}-{seed}", words.join("-").to_lowercase()),
        };
        fs::create_dir_all(folder)?;
        let folder = std::path::absolute(folder)?;
        let mut passed_over = Vec::new();
        loop {
            let path = folder.join(match passed_over.len() {
                0 => format!("{name}.replay"),
                taken => format!("{name}-{}.replay", taken + 1),
            });
            match File::create_new(&path) {
                Ok(_) => return Ok(Self { path, passed_over }),
                // Windows gives another error for a folder of that name.
                Err(error) if error.kind() == ErrorKind::AlreadyExists || path.is_dir() => {
                    passed_over.push(path);
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Where the recording is to be found. A test that fails again leaves no second copy.
    pub(super) fn keep(self) -> io::Result<PathBuf> {
        let bytes = fs::read(&self.path)?;
        if bytes.is_empty() {
            fs::remove_file(&self.path)?;
            return Err(io::Error::other(
                "the game did not record; `start` must use the app that it gets",
            ));
        }
        let is_copy = |path: &PathBuf| {
            fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64)
                && fs::read(path).is_ok_and(|other| other == bytes)
        };
        match self.passed_over.into_iter().find(is_copy) {
            Some(older) => fs::remove_file(&self.path).map(|()| older),
            None => Ok(self.path),
        }
    }
}
