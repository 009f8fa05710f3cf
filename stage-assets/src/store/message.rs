//! All that reaches the store from loaders, sources, handles and the worker.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::task::Wake;

use stage_core::{Image, Region};

use super::entry::{EntryId, Key, Value};
use super::worker::Job;
use crate::oneshot::Reply;
use crate::{AssetError, Cause};

/// One run of a loader. Numbers are never reused, so word of a cancelled run finds nobody.
pub(crate) type RunId = u64;

pub(crate) type AssetReply = Reply<Result<Value, AssetError>>;

pub(crate) enum Message {
    Unclaimed(EntryId),
    Asked(RunId, Ask),
    Woken(RunId),
    Waiting(Job),
    Ended(RunId, Result<Value, Cause>),
}

pub(crate) enum Ask {
    Watch(String, Option<u64>),
    Warn(String),
    Asset(Key, Purpose, AssetReply),
    Texture(Image, Reply<Result<Region, Cause>>),
}

/// What a loader wants an asset for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Any,
    /// Nothing of it outlives the run, except as the pixels of textures.
    Pixels,
}

#[derive(Clone, Debug)]
pub(crate) struct Post(pub(super) Sender<Message>);

impl Post {
    /// False once the store is gone.
    pub(crate) fn send(&self, message: Message) -> bool {
        self.0.send(message).is_ok()
    }
}

/// A run's line to the store, and its waker.
pub(crate) struct Link {
    pub(super) run: RunId,
    pub(super) post: Post,
}

impl Link {
    pub(crate) fn ask(&self, ask: Ask) {
        self.post.send(Message::Asked(self.run, ask));
    }
}

impl Wake for Link {
    fn wake(self: Arc<Self>) {
        self.post.send(Message::Woken(self.run));
    }
}
