//! The store. Loaders are futures that only ever talk to it by message, so the same code runs
//! with a worker thread and without.

pub(crate) mod entry;
mod inputs;
pub(crate) mod message;
mod needs;
mod reload;
mod runs;
mod swap;
mod warnings;
pub(crate) mod worker;

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use stage_core::{Filter, Resources, Sheet};

use self::entry::{Entry, EntryId, Key, Value};
use self::message::{Message, Post, RunId};
use self::reload::Reloading;
use self::runs::Run;
use self::worker::{Loading, Worker};
use crate::handle::Claim;
use crate::path::normalise;
use crate::texture::pages::Pages;
use crate::{AssetError, Cause, Grid, Handle, Limits, Load, LoadState, Source, TextureOptions};

/// A game's assets: it loads each once, keeps it while it has a [`Handle`], and can reload it.
///
/// Give every call the same [`Resources`].
pub struct Assets {
    source: Arc<dyn Source>,
    limits: Limits,
    filter: Filter,
    loaders: HashMap<TypeId, Box<dyn Fn(Load) -> Loading + Send>>,
    entries: BTreeMap<EntryId, Entry>,
    by_key: HashMap<Key, EntryId>,
    /// What `load_now` loaded.
    kept: BTreeMap<EntryId, Arc<Claim>>,
    runs: BTreeMap<RunId, Run>,
    last_id: u64,
    /// What `last_id` was after the latest `update` or `wait_all`.
    settled_id: u64,
    post: Post,
    inbox: Receiver<Message>,
    worker: Worker,
    pages: Pages,
    reloading: Reloading,
    warnings: Vec<AssetError>,
    foreign_handle: AssetError,
}

impl Assets {
    /// An empty store, with loaders for this crate's formats. Its thread starts with the first load.
    pub fn new(source: impl Source) -> Self {
        let (post, inbox) = channel();
        let mut assets = Self {
            source: Arc::new(source),
            limits: Limits::default(),
            filter: Filter::default(),
            loaders: HashMap::new(),
            entries: BTreeMap::new(),
            by_key: HashMap::new(),
            kept: BTreeMap::new(),
            runs: BTreeMap::new(),
            last_id: 0,
            settled_id: 0,
            post: Post(post),
            inbox,
            worker: Worker::Unstarted,
            pages: Pages::default(),
            reloading: Reloading::default(),
            warnings: Vec::new(),
            foreign_handle: Cause::Invalid("it belongs to another `Assets`".into()).at("a handle"),
        };
        crate::loaders::register_all(&mut assets);
        assets
    }

    /// A store that loads within [`update`](Self::update) and never waits for its source. Where
    /// there are no threads, as on the web, [`new`](Self::new) gives the same.
    pub fn without_thread(source: impl Source) -> Self {
        Self {
            worker: Worker::Absent,
            ..Self::new(source)
        }
    }

    /// The limits that loads keep to.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Sets the limits of loads that start from now on.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The filter of loads that name none.
    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// Sets the [`filter`](Self::filter) of loads from now on.
    pub fn set_filter(&mut self, filter: Filter) {
        self.filter = filter;
    }

    /// Says how to make a `T` from the bytes of a file, in place of any earlier loader of `T`.
    ///
    /// ```
    /// # use stage_assets::{Assets, Memory};
    /// let mut assets = Assets::new(Memory::new().with_static("lives.txt", b"3"));
    /// assets.register(|bytes| String::from_utf8_lossy(bytes).parse::<u32>());
    /// assert_eq!(assets.load_now("lives.txt", &mut Default::default()), Ok(&3_u32));
    /// ```
    pub fn register<T: Any + Send + Sync, E: fmt::Display>(
        &mut self,
        decode: impl Fn(&[u8]) -> Result<T, E> + Send + Sync + 'static,
    ) {
        let decode = Arc::new(decode);
        self.register_async(move |load: Load| {
            let decode = Arc::clone(&decode);
            async move {
                let bytes = load.bytes().await?;
                decode(&bytes).map_err(|error| Cause::Invalid(error.to_string()))
            }
        });
    }

    /// As [`register`](Self::register), for a loader that needs further files: see [`Load`].
    pub fn register_async<T, F>(&mut self, loader: impl Fn(Load) -> F + Send + Sync + 'static)
    where
        T: Any + Send + Sync,
        F: Future<Output = Result<T, Cause>> + Send + 'static,
    {
        let loader = Arc::new(loader);
        let erased = move |load| -> Loading {
            let loader = Arc::clone(&loader);
            Box::pin(async move { Ok(Arc::new(loader(load).await?) as Value) })
        };
        self.loaders.insert(TypeId::of::<T>(), Box::new(erased));
    }

    /// Starts to load a file as a `T`, unless it is loading or loaded already.
    pub fn load<T: Any>(&mut self, path: &str) -> Handle<T> {
        self.load_with(path, &TextureOptions::default())
    }

    /// As [`load`](Self::load), with options for its textures. Other options make another asset.
    pub fn load_with<T: Any>(&mut self, path: &str, options: &TextureOptions) -> Handle<T> {
        let key = Key::new::<T>(normalise(path), options.settled(self.filter));
        Handle::new(self.claim(key, 0))
    }

    /// Starts to load one named part of a file, such as a level of an LDtk project. Each part is
    /// an asset of its own, and its loader learns the name from [`Load::part`].
    pub fn load_part<T: Any>(&mut self, path: &str, part: &str) -> Handle<T> {
        let options = TextureOptions::default().settled(self.filter);
        let mut key = Key::new::<T>(normalise(path), options);
        key.part = Some(part.into());
        Handle::new(self.claim(key, 0))
    }

    /// Starts to load an image and cut it into equal frames.
    pub fn load_grid(&mut self, path: &str, grid: &Grid) -> Handle<Sheet> {
        let mut key = Key::new::<Sheet>(normalise(path), grid.texture.settled(self.filter));
        key.grid = Some(grid.clone());
        Handle::new(self.claim(key, 0))
    }

    /// Starts to load `text` as if it were the file at `path`, which errors name and other paths
    /// start from.
    pub fn load_str<T: Any>(&mut self, path: &str, text: &str) -> Handle<T> {
        let options = TextureOptions::default().settled(self.filter);
        let mut key = Key::new::<T>(normalise(path), options);
        key.text = Some(text.into());
        Handle::new(self.claim(key, 0))
    }

    /// Loads a file, [`wait`](Self::wait)s for it, and keeps it for as long as the store lives.
    pub fn load_now<T: Any>(
        &mut self,
        path: &str,
        resources: &mut Resources,
    ) -> Result<&T, AssetError> {
        let handle = self.load(path);
        self.wait(&handle, resources)?;
        self.keep(&handle);
        self.wait(&handle, resources)
    }

    /// Keeps an asset for as long as the store lives, with or without handles.
    pub fn keep<T>(&mut self, handle: &Handle<T>) {
        if self.entry(&handle.claim).is_some() {
            self.kept.insert(handle.claim.id, Arc::clone(&handle.claim));
        }
    }

    /// The asset, if it is ready.
    pub fn get<T: Any>(&self, handle: &Handle<T>) -> Option<&T> {
        self.entry(&handle.claim)?.value()
    }

    /// Whether an asset is pending, ready or failed.
    pub fn state<T>(&self, handle: &Handle<T>) -> LoadState<'_> {
        self.state_of(&handle.claim)
    }

    /// How many times an asset has reloaded.
    pub fn revision<T>(&self, handle: &Handle<T>) -> u64 {
        self.entry(&handle.claim).map_or(0, |entry| entry.revision)
    }

    /// Blocks until an asset is ready or failed.
    ///
    /// Without a thread, a source that answers later gives [`Cause::NotReady`].
    pub fn wait<T: Any>(
        &mut self,
        handle: &Handle<T>,
        resources: &mut Resources,
    ) -> Result<&T, AssetError> {
        self.receive_while(resources, |assets| {
            matches!(assets.state(handle), LoadState::Pending(_))
        });
        if let Some(entry) = self.entries.get_mut(&handle.claim.id) {
            entry.awaited |= entry.claim.as_ptr() == Arc::as_ptr(&handle.claim);
        }
        self.get(handle).ok_or_else(|| match self.state(handle) {
            LoadState::Failed(error) => error.clone(),
            _ => Cause::NotReady.at(self.source.locate(handle.path())),
        })
    }

    /// Takes in finished work, releases what has no handle, and looks for changed files if
    /// reloading is on. Call it once a frame. With nothing to do it allocates nothing.
    pub fn update(&mut self, resources: &mut Resources) {
        self.begin_frame();
        self.receive_while(resources, |_| false);
        self.settled_id = self.last_id;
    }

    /// Blocks until nothing is pending. A run that calls it before each tick does not depend on
    /// how long loads take.
    ///
    /// Without a thread it does all that it can, but does not wait for the source.
    pub fn wait_all(&mut self, resources: &mut Resources) {
        self.receive_while(resources, |assets| assets.pending_count() > 0);
        self.settled_id = self.last_id;
    }

    /// How many assets it holds, in any state, with those that others need.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// How many assets are loading or reloading.
    pub fn pending_count(&self) -> usize {
        self.runs.len()
    }

    pub(crate) fn entry(&self, claim: &Arc<Claim>) -> Option<&Entry> {
        let entry = self.entries.get(&claim.id)?;
        (entry.claim.as_ptr() == Arc::as_ptr(claim)).then_some(entry)
    }

    /// Every `T` that came from a file, oldest first.
    #[cfg(feature = "ron")]
    pub(crate) fn loaded<T: Any>(&self) -> impl Iterator<Item = (&Key, &T, Arc<Claim>)> {
        let from_files = self
            .entries
            .values()
            .filter(|entry| entry.key.text.is_none());
        from_files.filter_map(|entry| Some((&entry.key, entry.value()?, entry.claim.upgrade()?)))
    }

    pub(crate) fn is_settled(&self, claim: &Arc<Claim>) -> bool {
        claim.id <= self.settled_id || self.entry(claim).is_some_and(|entry| entry.awaited)
    }

    pub(crate) fn state_of(&self, claim: &Arc<Claim>) -> LoadState<'_> {
        self.entry(claim)
            .map_or(LoadState::Failed(&self.foreign_handle), Entry::state)
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets")
            .field("count", &self.count())
            .field("pending", &self.pending_count())
            .finish_non_exhaustive()
    }
}
