use std::fmt;

/// Why a save could not be loaded or stored. The message names the file and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveError {
    kind: SaveErrorKind,
    message: String,
}

/// The kinds of [`SaveError`] that a game may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveErrorKind {
    /// The name cannot be used for a slot.
    BadName,
    /// The storage failed: a full disk, no permission, no home folder.
    Storage,
    /// The save is damaged, or holds another type.
    Corrupt,
    /// The save was written by a newer version of the game.
    Newer,
    /// The save is of an older version, and [`Save::migrate`](crate::Save::migrate) refused it.
    Migration,
    /// The value is too large, or would not load again.
    Unstorable,
}

impl SaveError {
    pub(crate) fn new(kind: SaveErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
        }
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> SaveErrorKind {
        self.kind
    }

    /// Adds what was done about it.
    pub(crate) fn and(self, outcome: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{self}; {outcome}"))
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for SaveError {}
