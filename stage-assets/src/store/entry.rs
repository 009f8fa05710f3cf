//! What the store knows of one asset.

use std::any::{Any, TypeId, type_name};
use std::sync::{Arc, Weak};

use super::inputs::Inputs;
use super::message::{AssetReply, RunId};
use crate::handle::Claim;
use crate::loaders::LargeLoader;
use crate::texture::placement::Placement;
use crate::{AsepriteOptions, AssetError, Grid, LoadState, TextureOptions};

/// Never reused.
pub(crate) type EntryId = u64;

pub(crate) type Value = Arc<dyn Any + Send + Sync>;

/// Loads with equal keys are one load.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub(crate) path: String,
    pub(crate) options: TextureOptions,
    pub(crate) grid: Option<Grid>,
    pub(crate) part: Option<Arc<str>>,
    pub(crate) aseprite: Option<Arc<AsepriteOptions>>,
    /// What stands in for the file.
    pub(crate) text: Option<Arc<str>>,
    pub(super) kind: TypeId,
    pub(super) kind_name: &'static str,
    pub(super) loader: LargeLoader,
}

impl Key {
    pub(crate) fn new<T: Any>(path: String, options: TextureOptions) -> Self {
        Self {
            path,
            options,
            grid: None,
            part: None,
            aseprite: None,
            text: None,
            kind: TypeId::of::<T>(),
            kind_name: type_name::<T>(),
            loader: LargeLoader::of::<T>(),
        }
    }
}

pub(crate) struct Entry {
    pub(crate) key: Key,
    pub(crate) revision: u64,
    /// Counts only the reloads that changed more than the pixels of textures.
    pub(crate) build_revision: u64,
    /// What its value was made from.
    pub(super) inputs: Option<Inputs>,
    pub(super) claim: Weak<Claim>,
    /// How many assets stand between it and the game that first asked.
    pub(super) depth: u64,
    /// `None` until its first run ends. A failure never replaces a value.
    pub(super) outcome: Option<Result<Value, AssetError>>,
    pub(super) run: Option<RunId>,
    pub(super) progress: f32,
    /// The game has blocked until it was loaded.
    pub(super) awaited: bool,
    pub(super) waiters: Vec<(RunId, AssetReply)>,
    /// The files that its latest run read, with their stamps.
    pub(super) files: Vec<(String, Option<u64>)>,
    /// The assets that its latest run asked for. These edges never form a cycle.
    pub(super) needs: Vec<Arc<Claim>>,
    /// The assets that its value was made from, which outlive a failed reload.
    pub(super) made_from: Vec<Arc<Claim>>,
    pub(super) textures: Vec<Placement>,
}

impl Entry {
    pub(super) fn new(key: Key, depth: u64) -> Self {
        Self {
            key,
            revision: 0,
            build_revision: 0,
            inputs: None,
            claim: Weak::new(),
            depth,
            outcome: None,
            run: None,
            progress: 0.0,
            awaited: false,
            waiters: Vec::new(),
            files: Vec::new(),
            needs: Vec::new(),
            made_from: Vec::new(),
            textures: Vec::new(),
        }
    }

    pub(crate) fn value<T: Any>(&self) -> Option<&T> {
        self.outcome.as_ref()?.as_ref().ok()?.downcast_ref()
    }

    pub(super) fn state(&self) -> LoadState<'_> {
        match &self.outcome {
            None => LoadState::Pending(self.progress),
            Some(Ok(_)) => LoadState::Ready,
            Some(Err(error)) => LoadState::Failed(error),
        }
    }
}
