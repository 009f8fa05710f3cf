use std::collections::HashMap;
use std::fs::Metadata;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::oneshot::lock;
use crate::{ListRequest, Request, Source};

/// The files under a folder on the disk. A path may leave it by `..`, or be absolute.
///
/// In a page, the files that were packed with the game stand in for the disk.
#[derive(Debug)]
pub struct Folder {
    root: PathBuf,
    /// Where each file with accents was last found. The disk may spell them another way.
    respelt: Mutex<HashMap<String, PathBuf>>,
    /// So that a stamp allocates nothing.
    scratch: Mutex<PathBuf>,
}

/// The [`Folder`](crate::Folder) of this name that belongs to the calling crate, whatever the
/// working directory: see [`Folder::of_game`](crate::Folder::of_game).
///
/// ```
/// let assets = stage_assets::Assets::new(stage_assets::game_folder!("assets"));
/// ```
#[macro_export]
macro_rules! game_folder {
    ($name:expr) => {
        $crate::Folder::of_game(::core::env!("CARGO_MANIFEST_DIR"), $name)
    };
}

impl Folder {
    /// The folder at `root`. A relative one starts from the working directory.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self {
            root: root.into(),
            respelt: Mutex::default(),
            scratch: Mutex::default(),
        }
    }

    /// The first folder called `name` that exists: beside the executable, in the `Resources` of
    /// its macOS bundle, or in `crate_folder`. If none does, errors name the first.
    ///
    /// [`game_folder!`](crate::game_folder) fills in `crate_folder`. In a page it is just `name`.
    pub fn of_game(crate_folder: impl AsRef<Path>, name: impl AsRef<Path>) -> Self {
        if cfg!(target_arch = "wasm32") {
            return Self::new(name.as_ref());
        }
        let executable = std::env::current_exe().ok();
        let beside = executable.as_deref().and_then(Path::parent);
        let bundle = beside.filter(|folder| folder.ends_with("Contents/MacOS"));
        let bundle = bundle.map(|folder| folder.with_file_name("Resources"));
        let homes = [beside, bundle.as_deref(), Some(crate_folder.as_ref())];
        let mut folders = homes.into_iter().flatten().map(|home| home.join(&name));
        let found = folders.clone().find(|folder| folder.is_dir());
        Self::new(found.or_else(|| folders.next()).unwrap_or_default())
    }

    /// Where it is.
    pub fn root(&self) -> &Path {
        &self.root
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn respell(&self, path: &str) -> Option<PathBuf> {
        if path.is_ascii() {
            return None;
        }
        let plain = self.root.join(path);
        let found = crate::disk::find_alike(&plain, crate::path::compose).unwrap_or(plain);
        lock(&self.respelt).insert(path.into(), found.clone());
        Some(found)
    }
}

impl Source for Folder {
    #[cfg(target_arch = "wasm32")]
    fn read(&self, request: Request) {
        crate::page::answer(&self.locate(request.path()), request);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn read(&self, request: Request) {
        let file = self.respell(request.path());
        let file = file.unwrap_or_else(|| self.locate(request.path()));
        let bytes = crate::disk::read(&file, request.limit, request.allowed);
        request.answer(bytes);
    }

    #[cfg(target_arch = "wasm32")]
    fn list(&self, request: ListRequest) {
        let names = crate::page::list(&self.locate(request.folder()));
        request.answer(names);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn list(&self, request: ListRequest) {
        let folder = self.respell(request.folder());
        let names = crate::disk::list(&folder.unwrap_or_else(|| self.locate(request.folder())));
        request.answer(names);
    }

    fn stamp(&self, path: &str) -> Option<u64> {
        let mut file = lock(&self.scratch);
        file.clone_from(&self.root);
        file.push(path);
        let metadata = file.metadata().ok().or_else(|| {
            // The first stamp comes before the first read, and must be of the same file.
            #[cfg(not(target_arch = "wasm32"))]
            if !lock(&self.respelt).contains_key(path) {
                self.respell(path);
            }
            lock(&self.respelt).get(path)?.metadata().ok()
        })?;
        let facts = (
            metadata.modified().ok(),
            metadata.len(),
            identity(&metadata),
        );
        Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(facts))
    }

    fn locate(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }
}

/// What tells a file from an earlier one of the same time and length, as tools that keep or fix
/// times make them. No program can set the time of the last change of status.
#[cfg(unix)]
fn identity(metadata: &Metadata) -> impl Hash {
    use std::os::unix::fs::MetadataExt;
    let changed = (metadata.ctime(), metadata.ctime_nsec());
    (metadata.dev(), metadata.ino(), changed)
}

/// Elsewhere the standard library offers only the time of creation.
#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> impl Hash {
    metadata.created().ok()
}
