//! The game's own part of a snapshot.

use std::any::type_name;
use std::fmt;

use stage_scene::StackSnapshot;

use crate::{Context, Controller, Error, Result};

/// A clone of a game, or a snapshot of a stack of scenes.
pub struct SavedController<G> {
    clone: Option<G>,
    pub(crate) scenes: StackSnapshot<Context>,
}

impl<G> SavedController<G> {
    pub(super) fn new() -> Self {
        Self {
            clone: None,
            scenes: StackSnapshot::default(),
        }
    }
}

impl<G: Controller> SavedController<G> {
    pub(crate) fn save_clone(&mut self, game: &G) -> Result {
        let cloner = G::cloner().ok_or_else(cannot_copy::<G>)?;
        match &mut self.clone {
            Some(clone) => cloner.clone_over(clone, game),
            None => self.clone = Some(cloner.cloned(game)),
        }
        Ok(())
    }

    pub(crate) fn restore_clone(&self, game: &mut G) {
        if let Some((cloner, clone)) = G::cloner().zip(self.clone.as_ref()) {
            cloner.clone_over(game, clone);
        }
    }
}

pub(super) fn cannot_copy<G>() -> Error {
    Error::new(format_args!(
        "a snapshot cannot copy the game {}: derive `Clone`, and have its `cloner` return `Some(Cloner::new())`",
        type_name::<G>()
    ))
}

impl<G> fmt::Debug for SavedController<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedController").finish_non_exhaustive()
    }
}
