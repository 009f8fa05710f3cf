//! Where bytes come from.

mod embed;
pub(crate) mod folder;
pub(crate) mod layers;
pub(crate) mod list;
pub(crate) mod memory;
pub(crate) mod mods;
#[cfg(feature = "zip")]
pub(crate) mod zip;

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crate::limits::check_bytes;
use crate::oneshot::Reply;
use crate::store::message::{Ask, Link};
use crate::{Cause, ListRequest};

/// Where [`Assets`](crate::Assets) gets its files: a [`Folder`](crate::Folder),
/// [`Memory`](crate::Memory), a zip archive, [`Layers`](crate::Layers) of those, or your own.
///
/// Paths come in the spelling of [`resolve_path`](crate::resolve_path).
pub trait Source: Send + Sync + 'static {
    /// Answers a request, now or later and from any thread.
    ///
    /// It is called on the worker thread or, where there is none, within the store's `update`.
    fn read(&self, request: Request);

    /// Answers a request for the names of the files in a folder, now or later. By default it says
    /// that it cannot.
    fn list(&self, request: ListRequest) {
        let what = "listing a folder of this source";
        request.answer(Err(Cause::Unsupported(what.into())));
    }

    /// A number that changes whenever the file does; `None` if it is missing or nobody can tell.
    ///
    /// While reloading is on it is called every frame, so it should be quick and not allocate.
    ///
    /// A folder that was [listed](Self::list) is asked for with a slash at its end, and the top one
    /// as `./`. Its number changes when a file is added to it or removed.
    fn stamp(&self, path: &str) -> Option<u64> {
        let _ = path;
        None
    }

    /// What to call the file in an error, so that a person can find it.
    fn locate(&self, path: &str) -> PathBuf {
        path.into()
    }
}

/// For a game that chooses its source while it runs.
impl Source for Box<dyn Source> {
    fn read(&self, request: Request) {
        (**self).read(request);
    }

    fn list(&self, request: ListRequest) {
        (**self).list(request);
    }

    fn stamp(&self, path: &str) -> Option<u64> {
        (**self).stamp(path)
    }

    fn locate(&self, path: &str) -> PathBuf {
        (**self).locate(path)
    }
}

/// Whether a path in the store's spelling is absolute or starts with `..`.
pub(crate) fn leaves_source(path: &str) -> bool {
    // On Windows `C:file` is on that drive too, though it has no slash.
    let has_drive = cfg!(windows) && path.as_bytes().get(1) == Some(&b':');
    has_drive || !crate::path::root(path).is_empty() || path.split('/').next() == Some("..")
}

/// A request for the bytes of one file. Dropping it unanswered fails the load.
pub struct Request {
    pub(crate) path: String,
    pub(crate) limit: &'static str,
    pub(crate) allowed: u64,
    pub(crate) link: Arc<Link>,
    pub(crate) reply: Answer<Vec<u8>>,
}

impl Request {
    /// The file wanted.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Refuses a file of this many bytes if it is too large, so that it need not be read.
    pub fn check_size(&self, bytes: u64) -> Result<(), Cause> {
        check_bytes(bytes, self.limit, self.allowed)
    }

    /// Gives the bytes, or the reason that there are none.
    pub fn answer(self, bytes: Result<Vec<u8>, Cause>) {
        let checked = bytes.and_then(|bytes| self.check_size(bytes.len() as u64).map(|()| bytes));
        self.reply.send(checked);
    }

    /// Adds a warning to the asset that made the request.
    pub(crate) fn warn(&self, message: String) {
        self.link.ask(Ask::Warn(message));
    }

    /// The same request for another source. `then` is given this one and that source's answer.
    pub(crate) fn relay(
        self,
        then: impl FnOnce(Self, Result<Vec<u8>, Cause>) + Send + 'static,
    ) -> Self {
        Self {
            path: self.path.clone(),
            limit: self.limit,
            allowed: self.allowed,
            link: Arc::clone(&self.link),
            reply: Answer::new(|bytes| then(self, bytes)),
        }
    }
}

/// Where the answer to a request goes: to a loader, or to a source that is made of other sources.
///
/// The mutex is never locked. It makes a request `Sync` and `UnwindSafe`.
pub(crate) struct Answer<T>(Mutex<Receiver<T>>);

type Receiver<T> = Box<dyn FnOnce(Result<T, Cause>) + Send>;

impl<T> Answer<T> {
    pub(crate) fn new(receive: impl FnOnce(Result<T, Cause>) + Send + 'static) -> Self {
        Self(Mutex::new(Box::new(receive)))
    }

    fn send(self, answer: Result<T, Cause>) {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)(answer);
    }
}

impl<T: Send + 'static> From<Reply<Result<T, Cause>>> for Answer<T> {
    fn from(reply: Reply<Result<T, Cause>>) -> Self {
        Self::new(|answer| reply.send(answer))
    }
}

pub(crate) fn unanswered() -> Cause {
    Cause::Io("the request for it was dropped without an answer".into())
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Request").field(&self.path).finish()
    }
}
