//! A browser's local storage, where a folder is the start of a key.

use std::path::PathBuf;

use stage_web::storage;

use super::{Lock, Storage};
use crate::{SaveError, SaveErrorKind, names};

#[derive(Debug)]
pub(crate) struct Folder(Result<String, SaveError>);

impl Folder {
    pub(crate) fn at(path: PathBuf) -> Self {
        let path = path.to_string_lossy();
        Self(Ok(format!("{}/", path.trim_end_matches('/'))))
    }

    pub(crate) fn for_game(name: &str) -> Self {
        Self(names::game_folder(name).map_or_else(
            || Err(super::no_folder(name, super::NO_LETTER)),
            |game| Ok(format!("{game}/saves/")),
        ))
    }

    fn key(&self, file: &str) -> Result<String, SaveError> {
        self.0.clone().map(|folder| folder + file)
    }

    fn failed(&self, verb: &str, file: &str, cause: &str) -> SaveError {
        let message = format_args!("cannot {verb} {}: {cause}", self.describe(file));
        SaveError::new(SaveErrorKind::Storage, message)
    }
}

impl Storage for Folder {
    fn describe(&self, file: &str) -> String {
        let folder = self.0.as_deref().unwrap_or_default();
        format!("{folder}{file} in local storage")
    }

    fn files(&self) -> Result<Vec<String>, SaveError> {
        let folder = self.key("")?;
        let keys = storage::keys().map_err(|cause| self.failed("list", "", &cause))?;
        let files = keys.iter().filter_map(|key| key.strip_prefix(&folder));
        Ok(files.map(String::from).collect())
    }

    fn read(&self, file: &str) -> Result<Option<Vec<u8>>, SaveError> {
        match storage::get(&self.key(file)?) {
            Ok(text) => Ok(text.map(String::into_bytes)),
            Err(cause) => Err(self.failed("read", file, &cause)),
        }
    }

    /// A page cannot wait for a lock. Each write is whole, and between two tabs the later one wins.
    fn lock(&self) -> Result<Lock, SaveError> {
        Ok(Box::new(()))
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), SaveError> {
        storage::set(&self.key(file)?, &String::from_utf8_lossy(bytes))
            .map_err(|cause| self.failed("write", file, &cause))
    }

    /// The copy comes first, so a full storage loses nothing.
    fn rename(&mut self, from: &str, to: &str) -> Result<(), SaveError> {
        if let Some(bytes) = self.read(from)? {
            self.write(to, &bytes)?;
        }
        self.remove(from)
    }

    fn remove(&mut self, file: &str) -> Result<(), SaveError> {
        storage::remove(&self.key(file)?).map_err(|cause| self.failed("remove", file, &cause))
    }
}
