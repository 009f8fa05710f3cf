use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::list::{names_in, paths_from, stamp_names, watched_folder};
use crate::oneshot::lock;
use crate::path::{fold_case, normalise};
use crate::{Cause, ListRequest, Request, Source};

/// Files in memory. Clones share them, so a test can keep one and change a file under a game.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Files>>);

#[derive(Default)]
struct Files {
    by_path: BTreeMap<String, (u64, Cow<'static, [u8]>)>,
    writes: u64,
    /// Each path by its spelling in lower case, from the first miss until the next change.
    by_folded: Option<BTreeMap<String, String>>,
    /// The folder that `embed!` took the files from, in a debug build.
    built_from: Option<&'static str>,
}

impl Memory {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// What `embed!` calls for a whole folder.
    #[doc(hidden)]
    pub fn embedded(files: &[(&str, &'static [u8])], built_from: Option<&'static str>) -> Self {
        let memory = Self::new();
        for &(path, bytes) in files {
            memory.put(path, bytes.into());
        }
        lock(&memory.0).built_from = built_from;
        memory
    }

    /// The same with a file that is not copied, such as one from `include_bytes!`.
    #[must_use]
    pub fn with_static(self, path: &str, bytes: &'static [u8]) -> Self {
        self.put(path, bytes.into());
        self
    }

    /// Adds a file, or replaces it.
    pub fn insert(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.put(path, bytes.into().into());
    }

    /// Removes a file. False if there was none.
    pub fn remove(&self, path: &str) -> bool {
        let files = &mut *lock(&self.0);
        files.by_folded = None;
        files.by_path.remove(&normalise(path)).is_some()
    }

    fn put(&self, path: &str, bytes: Cow<'static, [u8]>) {
        let files = &mut *lock(&self.0);
        files.writes += 1;
        files.by_folded = None;
        files.by_path.insert(normalise(path), (files.writes, bytes));
    }

    fn bytes(&self, request: &Request) -> Result<Vec<u8>, Cause> {
        let files = &mut *lock(&self.0);
        let Some((_, bytes)) = files.by_path.get(request.path()) else {
            return Err(files.explain_missing(request));
        };
        request.check_size(bytes.len() as u64)?;
        Ok(bytes.to_vec())
    }
}

impl Files {
    fn explain_missing(&mut self, request: &Request) -> Cause {
        let paths = self.by_path.keys().rev();
        let fold = || paths.map(|path| (fold_case(path), path.clone())).collect();
        if let Some(alike) = self
            .by_folded
            .get_or_insert_with(fold)
            .get(&fold_case(request.path()))
        {
            return Cause::WrongCase(alike.into());
        }
        let on_disk = self
            .built_from
            .map(|folder| Path::new(folder).join(request.path()));
        if let Some(file) = on_disk.filter(|file| file.is_file()) {
            request.warn(format!(
                "{} exists, but `embed!` does not have it. If it is new, build the crate again: \
                 Cargo notices that only with a build.rs that watches the folder",
                file.display()
            ));
        }
        Cause::Missing
    }
}

impl Source for Memory {
    fn read(&self, request: Request) {
        let bytes = self.bytes(&request);
        request.answer(bytes);
    }

    fn list(&self, request: ListRequest) {
        // The answer may lead straight to another request, so the lock is gone by then.
        let names = names_in(
            request.folder(),
            paths_from(&lock(&self.0).by_path, request.folder()),
        );
        request.answer(names);
    }

    fn stamp(&self, path: &str) -> Option<u64> {
        let files = lock(&self.0);
        match watched_folder(path) {
            Some(folder) => stamp_names(folder, paths_from(&files.by_path, folder)),
            None => files.by_path.get(path).map(|&(stamp, _)| stamp),
        }
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(lock(&self.0).by_path.keys()).finish()
    }
}
