use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{SaveError, SaveErrorKind, format};

/// A value that can be kept in a slot.
pub trait Save: Serialize + DeserializeOwned {
    /// Stored with the value. Raise it when the type changes shape or meaning.
    const VERSION: u32;

    /// Makes a value from a save with a lower version. By default, such a save is refused.
    ///
    /// ```
    /// use serde::{Deserialize, Serialize};
    /// use stage_save::{OldSave, Save, SaveError};
    ///
    /// #[derive(Serialize, Deserialize)]
    /// struct Scores(Vec<u32>);
    ///
    /// impl Save for Scores {
    ///     const VERSION: u32 = 2;
    ///
    ///     fn migrate(old: OldSave) -> Result<Self, SaveError> {
    ///         match old.version() {
    ///             1 => Ok(Scores(vec![old.read::<u32>()?])),
    ///             _ => Err(old.refuse("it is from a test build")),
    ///         }
    ///     }
    /// }
    /// ```
    fn migrate(old: OldSave) -> Result<Self, SaveError> {
        Err(old.refuse(format_args!(
            "this game reads only version {}",
            Self::VERSION
        )))
    }
}

/// A save from an earlier version of the game, as [`Save::migrate`] gets it.
#[derive(Debug)]
pub struct OldSave {
    version: u32,
    text: String,
    place: String,
}

impl OldSave {
    pub(crate) fn new(version: u32, text: String, place: &str) -> Self {
        Self {
            version,
            text,
            place: place.into(),
        }
    }

    /// The [`Save::VERSION`] that it was stored with.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Reads the value as the type that it had then.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, SaveError> {
        format::value_of(&self.text).map_err(|cause| self.refuse(cause))
    }

    /// The error to return for a save that cannot be migrated.
    pub fn refuse(&self, reason: impl fmt::Display) -> SaveError {
        let Self { place, version, .. } = self;
        SaveError::new(
            SaveErrorKind::Migration,
            format_args!("cannot migrate {place} from version {version}: {reason}"),
        )
    }
}
