use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

use crate::store::entry::EntryId;
use crate::store::message::{Message, Post};

/// An asset that is loading, loaded or failed. The asset, what it needs and their textures live
/// until the last clone is dropped.
#[must_use = "the asset is released when its last handle is dropped"]
pub struct Handle<T> {
    pub(crate) claim: Arc<Claim>,
    kind: PhantomData<fn() -> T>,
}

/// What all the handles of one asset share.
#[derive(Debug)]
pub(crate) struct Claim {
    pub(crate) id: EntryId,
    pub(crate) path: String,
    pub(crate) post: Post,
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.post.send(Message::Unclaimed(self.id));
    }
}

impl<T> Handle<T> {
    pub(crate) fn new(claim: Arc<Claim>) -> Self {
        Self {
            claim,
            kind: PhantomData,
        }
    }

    /// Its path, in the spelling of [`resolve_path`](crate::resolve_path).
    pub fn path(&self) -> &str {
        &self.claim.path
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self::new(Arc::clone(&self.claim))
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.claim, &other.claim)
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path().hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.path()).finish()
    }
}
