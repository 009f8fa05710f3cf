//! Items with a material or an overlay.

mod call;
mod levels;
mod own_values;
mod programs;
mod vertices;
mod writer;

pub use call::{CallInputs, MAX_VECTORS, ShadedCall, sampler_frame};
pub use levels::ScreenLevels;
pub use programs::ProgramCache;

pub(crate) use call::Shadings;
pub(crate) use own_values::SlotChooser;
pub(crate) use vertices::ShadedPages;
pub(crate) use writer::ShadedWriter;
