//! Where saves are kept: a flat set of named files.

#[cfg(not(target_arch = "wasm32"))]
mod busy;
#[cfg_attr(target_arch = "wasm32", path = "local.rs")]
mod folder;
mod journal;
#[cfg(not(target_arch = "wasm32"))]
mod link;
mod memory;

use std::any::Any;
use std::fmt::Debug;
use std::path::Path;

use crate::{SaveError, SaveErrorKind, names};

pub(crate) use folder::Folder;
pub(crate) use journal::{Journal, View};
pub(crate) use memory::Memory;

/// Keeps other writers out until it is dropped.
pub(crate) type Lock = Box<dyn Any>;

/// Knows nothing of versions or damage, so that every storage treats those alike.
/// The methods that take `&mut self` are atomic, and are called with the lock held.
pub(crate) trait Storage: Debug + Send + Sync {
    /// How a message names a file.
    fn describe(&self, file: &str) -> String;
    /// Where the files are, if they are on a disk.
    fn folder(&self) -> Option<&Path> {
        None
    }
    fn files(&self) -> Result<Vec<String>, SaveError>;
    /// May stop one byte past the size limit.
    fn read(&self, file: &str) -> Result<Option<Vec<u8>>, SaveError>;
    fn lock(&self) -> Result<Lock, SaveError>;
    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), SaveError>;
    fn rename(&mut self, from: &str, to: &str) -> Result<(), SaveError>;
    fn remove(&mut self, file: &str) -> Result<(), SaveError>;

    /// Moves a file to a name that nothing overwrites, and gives that name as a message shows it.
    fn keep_aside(&mut self, file: &str) -> Result<String, SaveError> {
        rename_as_kept(self, file)
    }

    /// Itself, if it is the journal that the first mark puts around a storage.
    fn journal(&mut self) -> Option<&mut Journal> {
        None
    }
}

fn rename_as_kept(storage: &mut (impl Storage + ?Sized), file: &str) -> Result<String, SaveError> {
    let kept = names::kept_file(file, &storage.files()?);
    storage.rename(file, &kept)?;
    Ok(kept)
}

const NO_LETTER: &str = "its name has no letter or digit";

fn no_folder(game: &str, cause: &str) -> SaveError {
    let message = format_args!("cannot keep saves for the game {game:?}: {cause}");
    SaveError::new(SaveErrorKind::Storage, message)
}
