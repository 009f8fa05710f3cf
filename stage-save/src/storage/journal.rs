//! A storage that can show its files as they were at a mark, and hold writes back.
//!
//! A mark is a [`View`]: the files in which it differs from the storage. It starts empty, and gets
//! a file's old bytes just before that file first changes. So taking a mark reads nothing, and
//! however long it is kept it holds at most one copy of each file.

use std::collections::{BTreeMap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::{Lock, Storage};
use crate::SaveError;
use crate::format::LIMIT;

/// How many writes are remembered, to recognise a rerun that repeats one.
const RECENT_WRITES: usize = 256;
/// The same, for files that were kept aside.
const RECENT_KEPT: usize = 16;

/// What a file holds, or `None` if there is no such file.
type Content = Option<Arc<[u8]>>;

#[derive(Clone, Debug)]
struct Version {
    /// An error if the file could not be read before it changed.
    content: Result<Content, SaveError>,
    /// Whether the game stored this, and it has yet to reach the storage.
    unwritten: bool,
}

#[derive(Debug, Default)]
pub(crate) struct View {
    files: Mutex<BTreeMap<String, Version>>,
    /// How many writes the storage had had when this was the present.
    writes: u64,
}

impl View {
    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Version>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Debug)]
struct Kept {
    file: String,
    content: Content,
    name: String,
}

#[derive(Debug)]
pub(crate) struct Journal {
    storage: Box<dyn Storage>,
    /// What reads see. Outside a rerun it holds only what a settle failed to write.
    present: Arc<View>,
    /// Every view that may be alive, the present included.
    views: Vec<Weak<View>>,
    rerunning: bool,
    writes: u64,
    /// The fingerprints of the last writes, newest first.
    recent: VecDeque<u64>,
    kept: VecDeque<Kept>,
}

impl Journal {
    pub(crate) fn new(storage: Box<dyn Storage>) -> Self {
        let present = Arc::default();
        Self {
            storage,
            views: vec![Arc::downgrade(&present)],
            present,
            rerunning: false,
            writes: 0,
            recent: VecDeque::new(),
            kept: VecDeque::new(),
        }
    }

    pub(crate) fn mark(&self) -> Arc<View> {
        self.present.clone()
    }

    /// Returns false for a view of another storage.
    pub(crate) fn roll_back(&mut self, view: &Arc<View>) -> bool {
        let is_ours = (self.views.iter()).any(|ours| ours.as_ptr() == Arc::as_ptr(view));
        if is_ours {
            (self.present, self.rerunning) = (view.clone(), true);
        }
        is_ours
    }

    pub(crate) fn settle(&mut self) -> Result<(), SaveError> {
        self.rerunning = false;
        let files = self.present.files().clone();
        let mut outcome = Ok(());
        for (file, version) in files {
            // One failure must not keep the other files from being written.
            outcome = outcome.and(self.settle_file(&file, version));
        }
        outcome
    }

    fn settle_file(&mut self, file: &str, version: Version) -> Result<(), SaveError> {
        let Ok(content) = version.content else {
            self.fork().files().remove(file);
            return Ok(());
        };
        if !self.holds(file, &content) {
            let _lock = self.storage.lock()?;
            // Only the start of an oversized file was read, and that is not worth putting back.
            self.put(
                file,
                content.as_deref().filter(|bytes| bytes.len() <= LIMIT),
            )?;
        }
        // A view that agrees with the storage needs no copy until the file changes again.
        for view in self.views.iter().filter_map(Weak::upgrade) {
            let mut files = view.files();
            match files.get_mut(file) {
                Some(version) if version.content.as_ref() == Ok(&content) => {
                    files.remove(file);
                }
                Some(version) => version.unwritten = false,
                None => {}
            }
        }
        Ok(())
    }

    fn holds(&self, file: &str, content: &Content) -> bool {
        (self.storage.read(file)).is_ok_and(|stored| stored.as_deref() == content.as_deref())
    }

    /// Gives the present a view of its own, so that changing it changes no mark.
    fn fork(&mut self) -> &View {
        let files = Mutex::new(self.present.files().clone());
        let writes = if self.rerunning {
            self.present.writes
        } else {
            self.writes
        };
        self.present = Arc::new(View { files, writes });
        self.views.retain(|view| view.strong_count() > 0);
        self.views.push(Arc::downgrade(&self.present));
        &self.present
    }

    /// Makes a change to a file in the storage, which the present then shows and no mark does.
    fn change<T>(
        &mut self,
        file: &str,
        change: impl FnOnce(&mut dyn Storage) -> Result<T, SaveError>,
    ) -> Result<T, SaveError> {
        self.fork();
        let mut old = None;
        for view in self.views.iter().filter_map(Weak::upgrade) {
            if !Arc::ptr_eq(&view, &self.present) {
                let read = || Version {
                    content: self.storage.read(file).map(|bytes| bytes.map(Arc::from)),
                    unwritten: false,
                };
                (view.files().entry(file.into()))
                    .or_insert_with(|| old.get_or_insert_with(read).clone());
            }
        }
        let outcome = change(&mut *self.storage)?;
        self.present.files().remove(file);
        Ok(outcome)
    }

    /// Writes or removes a file in the storage. The caller holds the lock.
    fn put(&mut self, file: &str, bytes: Option<&[u8]>) -> Result<(), SaveError> {
        self.change(file, |storage| match bytes {
            Some(bytes) => storage.write(file, bytes),
            None => storage.remove(file),
        })?;
        self.writes += 1;
        self.recent.truncate(RECENT_WRITES - 1);
        self.recent.push_front(fingerprint(file, bytes));
        self.fork();
        Ok(())
    }

    /// As [`put`](Self::put), but in a rerun it waits in memory.
    fn set(&mut self, file: &str, bytes: Option<&[u8]>) -> Result<(), SaveError> {
        if !self.rerunning {
            return self.put(file, bytes);
        }
        let version = Version {
            content: Ok(bytes.map(Arc::from)),
            unwritten: true,
        };
        self.fork().files().insert(file.into(), version);
        Ok(())
    }
}

fn fingerprint(file: &str, bytes: Option<&[u8]>) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((file, bytes))
}

impl Storage for Journal {
    fn describe(&self, file: &str) -> String {
        self.storage.describe(file)
    }

    fn folder(&self) -> Option<&Path> {
        self.storage.folder()
    }

    fn files(&self) -> Result<Vec<String>, SaveError> {
        let (mut names, changed) = (self.storage.files()?, self.present.files());
        names.retain(|name| !changed.contains_key(name));
        let existing = (changed.iter()).filter(|(_, version)| version.content != Ok(None));
        names.extend(existing.map(|(name, _)| name.clone()));
        Ok(names)
    }

    fn read(&self, file: &str) -> Result<Option<Vec<u8>>, SaveError> {
        match self.present.files().get(file) {
            Some(version) => Ok(version.content.clone()?.map(|bytes| bytes.to_vec())),
            None => self.storage.read(file),
        }
    }

    fn lock(&self) -> Result<Lock, SaveError> {
        if self.rerunning {
            return Ok(Box::new(()));
        }
        self.storage.lock()
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), SaveError> {
        self.set(file, Some(bytes))
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), SaveError> {
        if let Some(bytes) = self.read(from)? {
            self.write(to, &bytes)?;
        }
        self.remove(from)
    }

    fn remove(&mut self, file: &str) -> Result<(), SaveError> {
        self.set(file, None)
    }

    /// This alone does not wait for a settle and is never undone, as its purpose is to lose
    /// nothing. A rerun that finds the same bytes again is told where they went.
    fn keep_aside(&mut self, file: &str) -> Result<String, SaveError> {
        let content: Content = self.read(file)?.map(Arc::from);
        let is_repeat = |kept: &&Kept| kept.file == file && kept.content == content;
        if let Some(kept) = self.kept.iter().find(is_repeat).filter(|_| self.rerunning) {
            let name = kept.name.clone();
            return self.remove(file).map(|()| name);
        }
        let _lock = self.rerunning.then(|| self.storage.lock()).transpose()?;
        if !self.holds(file, &content) {
            self.put(file, content.as_deref())?;
        }
        let name = self.change(file, |storage| storage.keep_aside(file))?;
        self.kept.truncate(RECENT_KEPT - 1);
        self.kept.push_front(Kept {
            file: file.into(),
            content,
            name: name.clone(),
        });
        Ok(name)
    }

    fn journal(&mut self) -> Option<&mut Journal> {
        Some(self)
    }
}

/// A rerun that was cut short may not have reached the saves of the dropped future, so nothing is
/// put back, and a write that only repeats one of those must not replace a later one.
impl Drop for Journal {
    fn drop(&mut self) {
        let since = usize::try_from(self.writes - self.present.writes).unwrap_or(usize::MAX);
        let mut files = self.present.files().clone();
        files.retain(|file, version| match &version.content {
            Ok(content) if version.unwritten => {
                let write = fingerprint(file, content.as_deref());
                !self.rerunning || !self.recent.iter().take(since).any(|&made| made == write)
            }
            _ => false,
        });
        for (file, version) in files {
            // There is nobody left to tell of a failure.
            self.settle_file(&file, version).ok();
        }
    }
}
