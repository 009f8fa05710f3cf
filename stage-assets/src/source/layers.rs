//! Sources on top of each other.

use std::collections::HashMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use super::list::{watch_path, watched_folder};
use super::{Answer, leaves_source};
use crate::oneshot::lock;
use crate::{AssetError, Cause, ListRequest, Request, Source, find_mods};

/// Sources on top of each other, for mods, patches and downloads. The topmost that has a file
/// answers for it.
///
/// ```
/// use stage_assets::{Assets, Layers, Memory};
///
/// let game = Memory::new().with_static("hero.txt", b"Ada").with_static("foe.txt", b"Rat");
/// let patch = Memory::new().with_static("foe.txt", b"Dragon");
/// let mut assets = Assets::new(Layers::new(game).with(patch));
///
/// assert_eq!(assets.load_now::<String>("hero.txt", &mut Default::default())?, "Ada");
/// assert_eq!(assets.load_now::<String>("foe.txt", &mut Default::default())?, "Dragon");
/// # Ok::<(), stage_assets::AssetError>(())
/// ```
///
/// Only a missing file falls through to the next layer. One that cannot be read is an error, which
/// names its place in that layer. A path that is absolute or starts with `..` goes to the base alone.
///
/// Clones share their layers, so a game can keep one and change them while it runs. What was
/// loaded follows at the next [`Assets::reload_changed`](crate::Assets::reload_changed).
#[derive(Clone)]
pub struct Layers(Arc<Mutex<Shared>>);

struct Shared {
    base: Arc<dyn Source>,
    /// From the bottom up. A request keeps the list that it started with.
    upper: Arc<[Layer]>,
    last_id: u64,
    /// The paths that an upper layer was the last to answer for.
    answered: HashMap<String, Arc<dyn Source>>,
}

#[derive(Clone)]
struct Layer {
    /// Never reused, so that equal stamps of two layers differ. The base is 0.
    id: u64,
    source: Arc<dyn Source>,
    /// Found out once, so that a stamp never changes with it. The base needs none.
    lacks_stamps: Option<Arc<OnceLock<bool>>>,
}

impl Layer {
    /// Whether it may have a file that it gives no stamp for.
    fn lacks_stamps(&self) -> bool {
        let ask = || self.source.stamp(watch_path("")).is_none();
        (self.lacks_stamps.as_ref()).is_some_and(|known| *known.get_or_init(ask))
    }
}

impl Layers {
    /// Only the bottom layer, which is the game's own files.
    pub fn new(base: impl Source) -> Self {
        Self(Arc::new(Mutex::new(Shared {
            base: Arc::new(base),
            upper: Arc::new([]),
            last_id: 0,
            answered: HashMap::new(),
        })))
    }

    /// The same with another source on top.
    #[must_use]
    pub fn with(self, source: impl Source) -> Self {
        self.push(source);
        self
    }

    /// The same with every mod in a folder on top, so that the last by name wins: see
    /// [`find_mods`]. A mod that cannot be opened is an error.
    pub fn with_mods(self, folder: impl AsRef<Path>) -> Result<Self, AssetError> {
        for found in find_mods(folder)? {
            self.push(found.open()?);
        }
        Ok(self)
    }

    /// Puts another source on top.
    pub fn push(&self, source: impl Source) {
        let shared = &mut *lock(&self.0);
        shared.last_id += 1;
        let layer = Layer {
            id: shared.last_id,
            source: Arc::new(source),
            lacks_stamps: Some(Arc::default()),
        };
        let below = shared.upper.iter().cloned();
        shared.upper = below.chain([layer]).collect();
    }

    /// Removes every layer but the base.
    pub fn reset(&self) {
        let shared = &mut *lock(&self.0);
        shared.upper = Arc::new([]);
        shared.answered.clear();
    }

    /// The layers that may have `path`.
    fn descent(&self, path: &str) -> Descent {
        let shared = lock(&self.0);
        Descent {
            base: Arc::clone(&shared.base),
            upper: Arc::clone(&shared.upper),
            left: 1 + usize::from(!leaves_source(path)) * shared.upper.len(),
        }
    }

    fn note_answer(&self, path: &str, layer: &Layer) {
        let answered = &mut lock(&self.0).answered;
        match layer.id {
            0 => answered.remove(path),
            _ => answered.insert(path.into(), Arc::clone(&layer.source)),
        };
    }

    /// Asks the next layer down. `alike` is a file above that differs only in letter case.
    fn read_next(self, mut below: Descent, alike: Option<PathBuf>, request: Request) {
        let Some(layer) = below.next() else {
            lock(&self.0).answered.remove(request.path());
            return request.answer(Err(alike.map_or(Cause::Missing, Cause::WrongCase)));
        };
        let source = Arc::clone(&layer.source);
        source.read(request.relay(move |request, bytes| match bytes {
            Err(Cause::WrongCase(path)) => self.read_next(below, alike.or(Some(path)), request),
            // The base has the last word on why a file is missing.
            Err(cause) if is_missing(&cause) && (layer.id > 0 || alike.is_some()) => {
                self.read_next(below, alike, request);
            }
            bytes => {
                // Such a mod works where it was made, on Windows or macOS, and not here.
                if let Some(alike) = alike {
                    let (alike, path) = (alike.display(), request.path());
                    request.warn(format!(
                        "{alike} does not replace {path}, as letter case matters"
                    ));
                }
                self.note_answer(request.path(), &layer);
                request.answer(bytes);
            }
        }));
    }

    /// Adds the names in the next layer down to those `found`, if any layer has had the folder.
    fn list_next(
        self,
        mut below: Descent,
        found: Result<Vec<String>, Cause>,
        request: ListRequest,
    ) {
        let watched = watch_path(request.folder());
        let Some(layer) = below.next() else {
            lock(&self.0).answered.remove(watched);
            return request.answer(found);
        };
        let (source, folder) = (Arc::clone(&layer.source), request.folder().into());
        let reply = Answer::new(move |names: Result<Vec<_>, _>| match names {
            Ok(names) => {
                let mut all = found.unwrap_or_default();
                all.extend(names);
                self.list_next(below, Ok(all), request);
            }
            Err(cause) if is_missing(&cause) => {
                self.list_next(below, found.or(Err(cause)), request)
            }
            Err(cause) => {
                self.note_answer(watch_path(request.folder()), &layer);
                request.answer(Err(cause));
            }
        });
        source.list(ListRequest { folder, reply });
    }
}

/// A file is missing too if the whole archive is, as when a player removes a mod.
fn is_missing(cause: &Cause) -> bool {
    match cause {
        Cause::Dependency(archive) => archive.cause == Cause::Missing,
        cause => matches!(cause, Cause::Missing | Cause::WrongCase(_)),
    }
}

/// Layers from the top down.
struct Descent {
    base: Arc<dyn Source>,
    upper: Arc<[Layer]>,
    left: usize,
}

impl Iterator for Descent {
    type Item = Layer;

    fn next(&mut self) -> Option<Layer> {
        self.left = self.left.checked_sub(1)?;
        Some(match self.left.checked_sub(1) {
            Some(index) => self.upper[index].clone(),
            None => Layer {
                id: 0,
                source: Arc::clone(&self.base),
                lacks_stamps: None,
            },
        })
    }
}

impl Source for Layers {
    fn read(&self, request: Request) {
        let layers = self.descent(request.path());
        self.clone().read_next(layers, None, request);
    }

    fn list(&self, request: ListRequest) {
        let layers = self.descent(request.folder());
        self.clone().list_next(layers, Err(Cause::Missing), request);
    }

    fn stamp(&self, path: &str) -> Option<u64> {
        let mut hasher = None::<DefaultHasher>;
        for layer in self.descent(path) {
            let stamp = layer.source.stamp(path);
            if stamp.is_some() || layer.lacks_stamps() {
                (layer.id, stamp).hash(hasher.get_or_insert_default());
            }
            // A file is the topmost layer's, and a folder is made up of all of them.
            if stamp.is_some() && watched_folder(path).is_none() {
                break;
            }
        }
        hasher.map(|hasher| hasher.finish())
    }

    fn locate(&self, path: &str) -> PathBuf {
        let shared = lock(&self.0);
        let source = Arc::clone(shared.answered.get(path).unwrap_or(&shared.base));
        drop(shared);
        source.locate(path)
    }
}

impl fmt::Debug for Layers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.descent("").map(|layer| layer.source.locate(""));
        f.debug_list().entries(places).finish()
    }
}
