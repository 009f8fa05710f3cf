use std::collections::HashMap;
use std::fs::Metadata;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::leaves_source;
#[cfg(not(target_arch = "wasm32"))]
use crate::disk::{self, Spellings, children};
use crate::oneshot::lock;
#[cfg(target_arch = "wasm32")]
use crate::page::children;
use crate::{Cause, ListRequest, Request, Source};

/// The files under a folder on the disk. A path may leave it by `..`, or be absolute, unless it
/// is [confined](Self::confined).
///
/// In a page, the files that were packed with the game stand in for the disk.
#[derive(Debug)]
pub struct Folder {
    root: PathBuf,
    confined: bool,
    #[cfg(not(target_arch = "wasm32"))]
    spellings: Spellings,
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
            confined: false,
            #[cfg(not(target_arch = "wasm32"))]
            spellings: Spellings::default(),
            respelt: Mutex::default(),
            scratch: Mutex::default(),
        }
    }

    /// The first folder called `name` that exists: beside the executable, in the `Resources` of
    /// its macOS bundle, or in `crate_folder`. If none does, errors name the first.
    ///
    /// [`game_folder!`](crate::game_folder) fills in `crate_folder`. In a page it is just `name`.
    pub fn of_game(crate_folder: impl AsRef<Path>, name: impl AsRef<Path>) -> Self {
        Self::new(game_path(
            crate_folder.as_ref(),
            name.as_ref(),
            Path::is_dir,
        ))
    }

    /// The same, but it refuses a path that is absolute, or that leaves it by `..` or through a
    /// symbolic link. Files from strangers then cannot name other files on the disk.
    ///
    /// Links are looked at just before a read, so this does not hold against another program that
    /// changes them meanwhile.
    #[must_use]
    pub fn confined(self) -> Self {
        Self {
            confined: true,
            ..self
        }
    }

    /// Where it is.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether it is confined, and `path` is spelt so as to leave it.
    fn forbids(&self, path: &str) -> bool {
        self.confined && leaves_source(path)
    }

    /// Where the file or folder at `path` is, if it may be read.
    fn find(&self, path: &str) -> Result<PathBuf, Cause> {
        let outside =
            || Cause::Io("it is outside the folder that its source is confined to".into());
        if self.forbids(path) {
            return Err(outside());
        }
        let found = self.locate(path);
        #[cfg(not(target_arch = "wasm32"))]
        let found = self.respell(path).unwrap_or(found);
        #[cfg(not(target_arch = "wasm32"))]
        if self.confined {
            let real = |path: &Path| {
                Path::new(".")
                    .join(path)
                    .canonicalize()
                    .map_err(disk::cause)
            };
            let file = self.spellings.explain(&found, real(&found))?;
            if !file.starts_with(real(&self.root)?) {
                return Err(outside());
            }
        }
        Ok(found)
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn respell(&self, path: &str) -> Option<PathBuf> {
        if path.is_ascii() {
            return None;
        }
        let plain = self.root.join(path);
        let found = self
            .spellings
            .find(&plain, crate::path::compose)
            .unwrap_or(plain);
        lock(&self.respelt).insert(path.into(), found.clone());
        Some(found)
    }
}

impl Source for Folder {
    #[cfg(target_arch = "wasm32")]
    fn read(&self, request: Request) {
        match self.find(request.path()) {
            Ok(file) => crate::page::answer(&file, request),
            Err(cause) => request.answer(Err(cause)),
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn read(&self, request: Request) {
        let bytes = self.find(request.path()).and_then(|file| {
            let bytes = disk::read_exactly(&file, request.limit, request.allowed);
            self.spellings.explain(&file, bytes)
        });
        request.answer(bytes);
    }

    fn list(&self, request: ListRequest) {
        let children = self
            .find(request.folder())
            .and_then(|folder| children(&folder));
        let file = |(name, is_file): (String, bool)| is_file.then_some(name);
        request.answer(children.map(|all| all.into_iter().filter_map(file).collect()));
    }

    fn stamp(&self, path: &str) -> Option<u64> {
        if self.forbids(path) {
            return None;
        }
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
        Some(stamp_of(&metadata))
    }

    fn locate(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }
}

/// The first of a game's homes in which `name` `exists`, or else the first of all.
pub(super) fn game_path(crate_folder: &Path, name: &Path, exists: fn(&Path) -> bool) -> PathBuf {
    if cfg!(target_arch = "wasm32") {
        return name.into();
    }
    let executable = std::env::current_exe().ok();
    let beside = executable.as_deref().and_then(Path::parent);
    let bundle = beside.filter(|folder| folder.ends_with("Contents/MacOS"));
    let bundle = bundle.map(|folder| folder.with_file_name("Resources"));
    let homes = [beside, bundle.as_deref(), Some(crate_folder)];
    let mut paths = homes.into_iter().flatten().map(|home| home.join(name));
    let found = paths.clone().find(|path| exists(path));
    found.or_else(|| paths.next()).unwrap_or_default()
}

pub(crate) fn stamp_of(metadata: &Metadata) -> u64 {
    let facts = (metadata.modified().ok(), metadata.len(), identity(metadata));
    BuildHasherDefault::<DefaultHasher>::new().hash_one(facts)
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
