//! Saves while ticks run again.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;
use std::mem::replace;
use std::sync::Arc;

use super::Saves;
use crate::SaveError;
use crate::storage::{Journal, Memory, View};

/// The saves at one moment, for [`Saves::roll_back`]. Clones share their data.
///
/// It holds one copy of each slot that has changed since it was taken, and nothing of the others.
#[derive(Clone)]
pub struct SavesMark {
    view: Arc<View>,
    unread: BTreeSet<String>,
}

impl fmt::Debug for SavesMark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavesMark").finish_non_exhaustive()
    }
}

/// Rollback: running ticks again without writing their saves twice.
///
/// ```
/// use serde::{Deserialize, Serialize};
/// use stage_save::{Save, Saves};
///
/// #[derive(Default, Serialize, Deserialize)]
/// struct Wins(u32);
///
/// impl Save for Wins {
///     const VERSION: u32 = 1;
/// }
///
/// let mut saves = Saves::in_memory();
/// let mark = saves.mark();
/// saves.store("wins", &Wins(1))?;
///
/// // The win was a wrong guess, and the ticks run again without it.
/// saves.roll_back(&mark);
/// saves.settle()?;
/// assert!(saves.slots()?.is_empty());
/// # Ok::<(), stage_save::SaveError>(())
/// ```
impl Saves {
    /// Marks this moment, to [roll back](Self::roll_back) to. It reads and copies no file.
    pub fn mark(&mut self) -> SavesMark {
        let view = match self.storage.journal() {
            Some(journal) => journal.mark(),
            None => {
                let journal = Journal::new(replace(&mut self.storage, Box::new(Memory::default())));
                let view = journal.mark();
                self.storage = Box::new(journal);
                view
            }
        };
        let unread = self.unread.clone();
        SavesMark { view, unread }
    }

    /// Says that the ticks since a mark are about to run again. Until [`settle`](Self::settle),
    /// reads see the saves as they were at the mark, and stores and removals wait in memory.
    ///
    /// It may be called again before that, with any mark. A mark of other saves is ignored.
    ///
    /// If the saves are dropped before they settle, what is new in the rerun is written, and
    /// nothing is put back.
    pub fn roll_back(&mut self, mark: &SavesMark) {
        if (self.storage.journal()).is_some_and(|journal| journal.roll_back(&mark.view)) {
            self.unread.extend(mark.unread.iter().cloned());
        }
    }

    /// Ends a rerun, and writes the slots that now differ from the storage. A slot that only the
    /// dropped ticks changed is put back as it was.
    ///
    /// The error is that of the first slot that could not be written. Such a slot still loads with
    /// its new value, and the next settle tries it again.
    pub fn settle(&mut self) -> Result<(), SaveError> {
        self.storage.journal().map_or(Ok(()), Journal::settle)
    }
}
