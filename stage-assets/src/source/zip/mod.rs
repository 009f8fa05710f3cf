//! A zip archive as a source.

mod end;
mod entry;
mod index;
mod name;

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rawzip::ReaderAt;

use self::index::{Index, Start};
use super::folder::{game_path, stamp_of};
use super::list::{names_in, stamp_names, watched_folder};
use crate::oneshot::lock;
use crate::path::normalise;
use crate::{AssetError, Cause, ListRequest, Request, Source};

/// The files in a zip archive, which are stored or packed with deflate.
///
/// ```no_run
/// use stage_assets::{Assets, Zip};
///
/// let mut assets = Assets::new(Zip::new("data.zip").within("assets"));
/// let story = assets.load_now::<String>("story.txt", &mut Default::default())?;
/// # Ok::<(), stage_assets::AssetError>(())
/// ```
///
/// An archive on the disk is not held in memory or kept open: each file is read when it is asked
/// for. When the archive is replaced, what was loaded from it reloads.
#[derive(Clone)]
pub struct Zip {
    /// The archive's file or, if it has `bytes`, what errors call it.
    path: PathBuf,
    bytes: Option<Contents>,
    start: Start,
    known: Arc<Mutex<Option<Known>>>,
}

/// The [`Zip`](crate::Zip) of this name that belongs to the calling crate, whatever the working
/// directory: see [`Zip::of_game`](crate::Zip::of_game).
///
/// ```
/// let assets = stage_assets::Assets::new(stage_assets::game_zip!("assets.zip"));
/// ```
#[macro_export]
macro_rules! game_zip {
    ($name:expr) => {
        $crate::Zip::of_game(::core::env!("CARGO_MANIFEST_DIR"), $name)
    };
}

/// The bytes of an archive, wherever they are.
#[derive(Clone)]
struct Contents {
    reader: Arc<dyn ReaderAt + Send + Sync>,
    length: u64,
    stamp: u64,
}

/// What was found in the archive when it had this stamp.
struct Known {
    stamp: u64,
    index: Result<Arc<Index>, Cause>,
    /// A page would copy the whole archive for each read.
    #[cfg(target_arch = "wasm32")]
    contents: Contents,
}

type Opened = Result<(Contents, Arc<Index>), Cause>;

impl Contents {
    fn of_bytes(bytes: Cow<'static, [u8]>) -> Self {
        Self {
            length: bytes.len() as u64,
            reader: Arc::new(bytes),
            stamp: 0,
        }
    }
}

impl Zip {
    /// The archive at `path`. A relative one starts from the working directory. In a page it is one
    /// of the files that were packed with the game, and may be lazy.
    ///
    /// Nothing is read yet: see [`check`](Self::check).
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            bytes: None,
            start: Start::default(),
            known: Arc::default(),
        }
    }

    /// The first file called `name` in the places where [`Folder::of_game`](crate::Folder::of_game)
    /// looks. [`game_zip!`](crate::game_zip) fills in `crate_folder`.
    pub fn of_game(crate_folder: impl AsRef<Path>, name: impl AsRef<Path>) -> Self {
        Self::new(game_path(
            crate_folder.as_ref(),
            name.as_ref(),
            Path::is_file,
        ))
    }

    /// An archive in a `Vec<u8>`, or from `include_bytes!` without a copy. Errors call it `name`.
    pub fn from_bytes(name: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self {
            bytes: Some(Contents::of_bytes(bytes.into())),
            ..Self::new(name)
        }
    }

    /// The same, with paths that start within this folder of the archive.
    #[must_use]
    pub fn within(self, folder: &str) -> Self {
        self.starting(Start::Folder(normalise(folder)))
    }

    /// The same, with paths that start within the one folder that holds all of the files, whatever
    /// it is called. If there is no such folder, they start at the top.
    #[must_use]
    pub fn within_top_folder(self) -> Self {
        self.starting(Start::SoleFolder)
    }

    /// The same, where a path that is not at the top is looked for in the folder that holds it all.
    pub(crate) fn or_within_top_folder(self) -> Self {
        self.starting(Start::TopOrSoleFolder)
    }

    fn starting(self, start: Start) -> Self {
        let known = Arc::default();
        Self {
            start,
            known,
            ..self
        }
    }

    /// Reads the archive's list of files now, and says why if it cannot. Otherwise each load would.
    ///
    /// In a page, a lazy archive that has not arrived gives [`Cause::NotReady`].
    pub fn check(&self) -> Result<(), AssetError> {
        self.open().map(drop).map_err(|cause| cause.at(&self.path))
    }

    fn open(&self) -> Opened {
        let contents = self.bytes.clone().map_or_else(|| self.open_file(), Ok)?;
        let known = &mut *lock(&self.known);
        known.take_if(|known| known.stamp != contents.stamp);
        let known = known.get_or_insert_with(|| Known {
            stamp: contents.stamp,
            index: Index::read(&contents, &self.start).map(Arc::new),
            #[cfg(target_arch = "wasm32")]
            contents: contents.clone(),
        });
        Ok((contents, known.index.clone()?))
    }

    /// The stamp is that of the file that was opened, so an index is never used with another.
    #[cfg(not(target_arch = "wasm32"))]
    fn open_file(&self) -> Result<Contents, Cause> {
        let file = crate::disk::open(&self.path)?;
        let metadata = file.metadata().map_err(|e| Cause::Io(e.to_string()))?;
        Ok(Contents {
            reader: Arc::new(rawzip::FileReader::from(file)),
            length: metadata.len(),
            stamp: stamp_of(&metadata),
        })
    }

    #[cfg(target_arch = "wasm32")]
    fn open_file(&self) -> Result<Contents, Cause> {
        if let Some(known) = &*lock(&self.known) {
            return Ok(known.contents.clone());
        }
        let bytes = crate::page::open(&self.path)?.into_inner();
        Ok(Contents::of_bytes(bytes.into()))
    }

    /// Calls `then` at once or, in a page that has yet to fetch the archive, when it has.
    fn when_open(&self, then: impl FnOnce(&Self, Opened) + 'static) {
        let finish = |zip: &Self, opened: Opened| {
            then(zip, opened.map_err(|cause| cause.at(&zip.path).into()));
        };
        match self.open() {
            #[cfg(target_arch = "wasm32")]
            Err(Cause::NotReady | Cause::Io(_)) if self.bytes.is_none() => {
                let zip = self.clone();
                crate::page::fetch(&self.path, move || finish(&zip, zip.open()));
            }
            opened => finish(self, opened),
        }
    }

    /// The index of the archive as it was when it had this stamp, if that has been read.
    fn index_at(&self, stamp: u64) -> Option<Option<Arc<Index>>> {
        let known = lock(&self.known);
        let known = known.as_ref().filter(|known| known.stamp == stamp)?;
        Some(known.index.as_ref().ok().cloned())
    }
}

impl Source for Zip {
    fn read(&self, request: Request) {
        self.when_open(|zip, opened| {
            let bytes = opened.and_then(|(contents, index)| match index.get(request.path()) {
                Some(entry) => entry.read(&contents, index.prefix, &request),
                None => Err(match index.alike(request.path()) {
                    Some(path) => Cause::WrongCase(zip.locate(path)),
                    None => Cause::Missing,
                }),
            });
            request.answer(bytes);
        });
    }

    fn list(&self, request: ListRequest) {
        self.when_open(|_, opened| {
            let folder = request.folder();
            let names = opened.and_then(|(_, index)| names_in(folder, index.paths_from(folder)));
            request.answer(names);
        });
    }

    fn stamp(&self, path: &str) -> Option<u64> {
        let stamp = match &self.bytes {
            Some(contents) => contents.stamp,
            None => stamp_of(&self.path.metadata().ok()?),
        };
        let opened = || self.open().ok().map(|(_, index)| index);
        // A broken archive answers every request with its error, until it changes.
        let Some(index) = self.index_at(stamp).unwrap_or_else(opened) else {
            return Some(stamp);
        };
        match watched_folder(path) {
            Some(folder) => stamp_names(folder, index.paths_from(folder)),
            // Not the entry's checksum, which a damaged copy shares with a good one.
            None => index.get(path).map(|_| stamp),
        }
    }

    fn locate(&self, path: &str) -> PathBuf {
        let known = lock(&self.known);
        let index = known.as_ref().and_then(|known| known.index.as_ref().ok());
        let folder = index.map_or("", |index| index.folder_of(path));
        // Not `join`, which would drop the archive's name before an absolute path.
        let mut place = self.path.clone().into_os_string();
        place.push(format!("/{folder}{path}"));
        place.into()
    }
}

impl fmt::Debug for Zip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Zip").field(&self.path).finish()
    }
}
