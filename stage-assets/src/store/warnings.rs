//! What loaders say of files that load, but deserve a look.

use super::entry::EntryId;
use crate::{AssetError, Assets, Cause};

/// A game that never takes them must not grow, and a file with thousands must not flood a log.
const MAX_WAITING: usize = 64;

impl Assets {
    /// What loaders have [warned](crate::Load::warn) of since the last call, oldest first. The
    /// runtime in `stage` prints these. Only the first 64 are kept.
    pub fn take_warnings(&mut self) -> Vec<AssetError> {
        std::mem::take(&mut self.warnings)
    }

    pub(super) fn warn(&mut self, id: EntryId, message: String) -> Option<()> {
        let place = self.source.locate(&self.entries.get(&id)?.key.path);
        let warning = Cause::Invalid(message).at(place);
        if self.warnings.len() < MAX_WAITING && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
        Some(())
    }
}
