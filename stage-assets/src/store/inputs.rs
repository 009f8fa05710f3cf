//! What a value was made from, to tell a repainted image from a change that needs a rebuild.

use stage_core::{Material, Region};

use super::entry::{Entry, EntryId, Value};
use super::runs::Run;
use crate::{AsepriteSheet, Assets};

/// All that a run of a loader was given, but for the pixels of textures. Those change in place, so
/// what was built from one run serves for another with equal inputs.
#[derive(Default, PartialEq)]
pub(super) struct Inputs {
    /// Files, with their stamps.
    files: Vec<(String, Option<u64>)>,
    /// Assets, with their build revisions.
    needs: Vec<(EntryId, u64)>,
    /// Where its own textures lie, and their sizes.
    regions: Vec<Option<Region>>,
    /// Stands for its file, if that holds the pixels too.
    sheet: Option<AsepriteSheet>,
}

impl Assets {
    pub(super) fn inputs_of(&self, run: Run, value: &Value) -> Inputs {
        // A region holds no pixels, so it says for itself whether more than those changed.
        if let Some(region) = value.downcast_ref::<Region>() {
            return Inputs {
                regions: vec![Some(region.clone())],
                ..Inputs::default()
            };
        }
        // So does a sheet that was packed as it loaded.
        if let Some(sheet) = value.downcast_ref::<AsepriteSheet>()
            && sheet.is_packed()
        {
            return Inputs {
                sheet: Some(sheet.clone()),
                ..Inputs::default()
            };
        }
        // Trees follow a changed shader by themselves.
        if value.is::<Material>() && run.inputs.is_empty() {
            return Inputs {
                regions: run.regions,
                ..Inputs::default()
            };
        }
        let entry = |id| self.entries.get(&id);
        let revision = |id| entry(id).map_or(0, |entry: &Entry| entry.build_revision);
        Inputs {
            files: entry(run.entry).map_or(Vec::new(), |entry| entry.files.clone()),
            needs: run.inputs.iter().map(|&id| (id, revision(id))).collect(),
            regions: run.regions,
            sheet: None,
        }
    }
}
