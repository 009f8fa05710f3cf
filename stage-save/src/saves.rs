mod rollback;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::path::{Path, PathBuf};

use crate::SaveErrorKind::{Corrupt, Migration, Newer};
use crate::storage::{Folder, Memory, Storage};
use crate::{Save, SaveError, SaveErrorKind, format, names};
pub use rollback::SavesMark;

/// Bounds the list for a host that never drains it.
const MOST_WARNINGS: usize = 64;

/// A game's slots, each holding one [`Save`].
///
/// A slot's name is 1 to 64 of `a` to `z`, `0` to `9`, `-` and `_`, and not one that Windows
/// reserves, such as `con`.
#[derive(Debug)]
pub struct Saves {
    storage: Box<dyn Storage>,
    warnings: Vec<SaveError>,
    /// Files that a default stood in for while the storage failed. They may be sound.
    unread: BTreeSet<String>,
}

impl Saves {
    /// Saves in the platform's data folder, under a name made from the game's.
    ///
    /// Nothing is created before the first store. If there is no such folder, each use fails.
    /// In a page they are in local storage, under keys such as `my-game/saves/progress.ron`.
    pub fn for_game(name: &str) -> Self {
        Self::new(Folder::for_game(name))
    }

    /// Saves in a folder, which the first store creates. In a page, the path starts their keys.
    pub fn in_folder(path: impl Into<PathBuf>) -> Self {
        Self::new(Folder::at(path.into()))
    }

    /// Saves that start empty and end with this value: for tests.
    pub fn in_memory() -> Self {
        Self::new(Memory::default())
    }

    /// Saves in memory that load and refuse exactly what the source of the
    /// [snapshot](Self::snapshot) did. An entry that is not named like a slot is left out.
    pub fn from_snapshot(snapshot: BTreeMap<String, Vec<u8>>) -> Self {
        let files = snapshot
            .into_iter()
            .filter_map(|(slot, bytes)| Some((names::slot_file(&slot).ok()?, bytes)));
        Self::new(Memory(files.collect()))
    }

    fn new(storage: impl Storage + 'static) -> Self {
        Self {
            storage: Box::new(storage),
            warnings: Vec::new(),
            unread: BTreeSet::new(),
        }
    }

    /// The folder that holds the saves, or will after the first store. There is none in memory, in a
    /// page, or for a user with no home folder.
    ///
    /// A game can keep other files there. Only a name that ends in `.ron` is taken for a slot.
    pub fn folder(&self) -> Option<&Path> {
        self.storage.folder()
    }

    /// The value in a slot, migrated if it is old, or `None` if the slot is empty.
    ///
    /// A corrupt save is an error once: it is kept aside, which leaves the slot empty. A save that
    /// is newer, or fails to migrate, is an error and stays where it is.
    pub fn load<T: Save>(&mut self, slot: &str) -> Result<Option<T>, SaveError> {
        let file = names::slot_file(slot)?;
        let outcome = match self.read(&file) {
            Err(error) if error.kind() == Corrupt => self.recover(&file, error),
            outcome => outcome,
        };
        if outcome.is_ok() {
            self.unread.remove(&file);
        }
        outcome
    }

    /// The value in a slot, or the default if it is empty or does not [load](Self::load).
    ///
    /// The error goes to the [warnings](Self::take_warnings). A save that did not load is not lost
    /// to a later store.
    pub fn load_or_default<T: Save + Default>(&mut self, slot: &str) -> T {
        let loaded = self.load(slot).unwrap_or_else(|error| {
            if error.kind() == SaveErrorKind::Storage {
                self.unread.extend(names::slot_file(slot));
            }
            self.warn(error);
            None
        });
        loaded.unwrap_or_default()
    }

    /// Replaces the value in a slot, and returns once it is on the disk. Whenever the process or
    /// the disk fails, the slot has the old value or the new one.
    ///
    /// A newer save in the slot is an error. One that is corrupt or fails to migrate is kept aside
    /// first, with a [warning](Self::take_warnings).
    pub fn store<T: Save>(&mut self, slot: &str, value: &T) -> Result<(), SaveError> {
        let file = names::slot_file(slot)?;
        let text = format::encode(value, &self.storage.describe(&file))?;
        let _lock = self.storage.lock()?;
        let reason_to_keep = match self.read::<T>(&file) {
            Ok(Some(_)) if self.unread.contains(&file) => Some(SaveError::new(
                SaveErrorKind::Storage,
                format_args!("{} was never loaded", self.storage.describe(&file)),
            )),
            Ok(_) => None,
            Err(error) => match error.kind() {
                Corrupt | Migration => Some(error),
                Newer => return Err(error.and("it was not overwritten")),
                _ => return Err(error),
            },
        };
        if let Some(reason) = reason_to_keep {
            let outcome = self.keep_aside(&file)?;
            self.warn(reason.and(outcome));
        }
        self.unread.remove(&file);
        self.storage.write(&file, text.as_bytes())
    }

    /// Empties a slot, whatever it holds. Saves that were kept aside stay.
    pub fn remove(&mut self, slot: &str) -> Result<(), SaveError> {
        let file = names::slot_file(slot)?;
        if !self.storage.files()?.contains(&file) {
            return Ok(());
        }
        let _lock = self.storage.lock()?;
        self.storage.remove(&file)
    }

    /// The names of the slots that are not empty, sorted.
    pub fn slots(&self) -> Result<Vec<String>, SaveError> {
        let files = self.storage.files()?;
        let slots = files.iter().filter_map(|file| names::slot_of(file));
        let sorted: BTreeSet<&str> = slots.collect();
        Ok(sorted.into_iter().map(String::from).collect())
    }

    /// The bytes of every slot as stored, for [`from_snapshot`](Self::from_snapshot). It changes
    /// nothing.
    pub fn snapshot(&self) -> Result<BTreeMap<String, Vec<u8>>, SaveError> {
        let mut snapshot = BTreeMap::new();
        for slot in self.slots()? {
            if let Some(bytes) = self.storage.read(&names::slot_file(&slot)?)? {
                snapshot.insert(slot, bytes);
            }
        }
        Ok(snapshot)
    }

    /// What went wrong since the last call without being returned, oldest first, each once.
    pub fn take_warnings(&mut self) -> Vec<SaveError> {
        take(&mut self.warnings)
    }

    fn warn(&mut self, warning: SaveError) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn read<T: Save>(&self, file: &str) -> Result<Option<T>, SaveError> {
        let bytes = self.storage.read(file)?;
        let decode = |bytes: Vec<u8>| format::decode(&bytes, &self.storage.describe(file));
        bytes.map(decode).transpose()
    }

    /// Keeps a corrupt file aside, unless another process has mended it since it was read.
    fn recover<T: Save>(&mut self, file: &str, found: SaveError) -> Result<Option<T>, SaveError> {
        let _lock = self.storage.lock().map_err(|failure| found.and(failure))?;
        match self.read(file) {
            Err(error) if error.kind() == Corrupt => Err(match self.keep_aside(file) {
                Ok(outcome) => error.and(outcome),
                Err(failure) => error.and(failure),
            }),
            outcome => outcome,
        }
    }

    /// Says where the file went. The caller holds the lock.
    fn keep_aside(&mut self, file: &str) -> Result<String, SaveError> {
        let kept = self.storage.keep_aside(file)?;
        Ok(format!("it is kept as {kept}"))
    }
}
