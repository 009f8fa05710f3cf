//! Typed values that a game keeps between runs.
//!
//! Each value lives in a named slot, as a RON file with a version. A write is atomic, and a save
//! that cannot be read is never overwritten.
//!
//! ```
//! use serde::{Deserialize, Serialize};
//! use stage_save::{Save, Saves};
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Progress {
//!     level: u32,
//! }
//!
//! impl Save for Progress {
//!     const VERSION: u32 = 1;
//! }
//!
//! let mut saves = Saves::in_memory(); // in a game: `Saves::for_game("My Game")`
//! let mut progress: Progress = saves.load_or_default("progress");
//! progress.level += 1;
//! saves.store("progress", &progress)?;
//!
//! assert_eq!(saves.load_or_default::<Progress>("progress").level, 1);
//! # Ok::<(), stage_save::SaveError>(())
//! ```

#![forbid(unsafe_code)]

mod error;
mod format;
mod names;
mod save;
mod saves;
mod storage;

pub use error::{SaveError, SaveErrorKind};
pub use save::{OldSave, Save};
pub use saves::{Saves, SavesMark};
