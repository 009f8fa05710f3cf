use std::sync::Arc;

use crate::handle::Claim;
use crate::{AssetError, Assets, Handle};

/// How far an asset, or all of a [`Gate`], has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LoadState<'a> {
    /// Still loading. The share done, from 0 to 1, never falls; it depends on timing, so it is
    /// for drawing only.
    Pending(f32),
    /// There is a value. A reload, even one that fails, does not change this.
    Ready,
    /// There is no value, for this reason.
    Failed(&'a AssetError),
}

/// Assets of any types that are needed together. It keeps them alive.
///
/// ```
/// use stage_assets::{Assets, Gate, LoadState, Memory};
///
/// let mut assets = Assets::new(Memory::new().with_static("story.txt", b"Once"));
/// let mut gate = Gate::new();
/// let story = gate.add(assets.load::<String>("story.txt"));
/// assert_eq!(gate.poll(&assets), LoadState::Pending(0.0));
///
/// assets.wait_all(&mut Default::default());
/// assert_eq!(gate.poll(&assets), LoadState::Ready);
/// assert_eq!(assets.get(&story).unwrap(), "Once");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Gate {
    claims: Vec<Arc<Claim>>,
}

impl Gate {
    /// An empty gate, which is ready.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an asset, and gives its handle back.
    pub fn add<T>(&mut self, handle: Handle<T>) -> Handle<T> {
        self.claims.push(Arc::clone(&handle.claim));
        handle
    }

    /// The same with one more asset.
    #[must_use]
    pub fn with<T>(mut self, handle: &Handle<T>) -> Self {
        self.claims.push(Arc::clone(&handle.claim));
        self
    }

    /// False if one of its assets was asked for since the store's last update, and not waited for.
    /// Whether that one is ready is a matter of timing, since a wait for another may take it in.
    #[doc(hidden)]
    pub fn is_settled(&self, assets: &Assets) -> bool {
        self.claims.iter().all(|claim| assets.is_settled(claim))
    }

    /// Failed as soon as any asset is, and ready when all are.
    pub fn poll<'a>(&self, assets: &'a Assets) -> LoadState<'a> {
        let (mut done, mut pending) = (0.0, false);
        for claim in &self.claims {
            match assets.state_of(claim) {
                LoadState::Pending(share) => (done, pending) = (done + share, true),
                LoadState::Ready => done += 1.0,
                failed => return failed,
            }
        }
        if pending {
            LoadState::Pending(done / self.claims.len() as f32)
        } else {
            LoadState::Ready
        }
    }

    /// Grows whenever one of its assets reloads, so that what was built from them can be rebuilt.
    pub fn revision(&self, assets: &Assets) -> u64 {
        let entries = self.claims.iter().filter_map(|claim| assets.entry(claim));
        entries.map(|entry| entry.revision).sum()
    }

    /// As [`revision`](Self::revision), but it stays the same when an image is only repainted,
    /// because what was built from it shows the new pixels already.
    ///
    /// That holds for an image that is loaded as a texture, directly or by a sheet, a prefab or a
    /// map. A new size or a new hit mask does count, and so does a change to any other file.
    pub fn build_revision(&self, assets: &Assets) -> u64 {
        let entries = self.claims.iter().filter_map(|claim| assets.entry(claim));
        entries.map(|entry| entry.build_revision).sum()
    }
}
