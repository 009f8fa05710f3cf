use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Bound::{Included, Unbounded};
use std::sync::{Arc, Mutex};

use super::list::{names_in, stamp_names, watched_folder};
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
}

impl Files {
    fn paths_from(&self, start: &str) -> impl Iterator<Item = &str> {
        let range = self.by_path.range::<str, _>((Included(start), Unbounded));
        range.map(|(path, _)| path.as_str())
    }
}

/// A [`Memory`](crate::Memory) of files that are built into the executable: a folder of the
/// calling crate, and paths within it.
///
/// ```
/// let source = stage_assets::embed!("src", ["lib.rs", "source/memory.rs"]);
/// let mut assets = stage_assets::Assets::new(source);
/// let code = assets.load_now::<String>("lib.rs", &mut Default::default())?;
/// assert!(code.starts_with("//!"));
/// # Ok::<(), stage_assets::AssetError>(())
/// ```
#[macro_export]
macro_rules! embed {
    ($folder:literal, [$($path:literal),* $(,)?]) => {
        $crate::Memory::new()$(.with_static($path, ::core::include_bytes!(
            ::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $path)
        )))*
    };
}

impl Memory {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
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
        lock(&self.0).by_path.remove(&normalise(path)).is_some()
    }

    fn put(&self, path: &str, bytes: Cow<'static, [u8]>) {
        let files = &mut *lock(&self.0);
        files.writes += 1;
        files.by_path.insert(normalise(path), (files.writes, bytes));
    }

    fn bytes(&self, request: &Request) -> Result<Vec<u8>, Cause> {
        let files = &lock(&self.0).by_path;
        let Some((_, bytes)) = files.get(request.path()) else {
            let wanted = fold_case(request.path());
            let alike = files.keys().find(|path| fold_case(path) == wanted);
            return Err(alike.map_or(Cause::Missing, |path| Cause::WrongCase(path.into())));
        };
        request.check_size(bytes.len() as u64)?;
        Ok(bytes.to_vec())
    }
}

impl Source for Memory {
    fn read(&self, request: Request) {
        let bytes = self.bytes(&request);
        request.answer(bytes);
    }

    fn list(&self, request: ListRequest) {
        // The answer may lead straight to another request, so the lock is gone by then.
        let names = names_in(request.folder(), lock(&self.0).paths_from(request.folder()));
        request.answer(names);
    }

    fn stamp(&self, path: &str) -> Option<u64> {
        let files = lock(&self.0);
        match watched_folder(path) {
            Some(folder) => stamp_names(folder, files.paths_from(folder)),
            None => files.by_path.get(path).map(|&(stamp, _)| stamp),
        }
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(lock(&self.0).by_path.keys()).finish()
    }
}
