//! Every screen but the level. They lie over the [`Title`]'s cavern or over a flight, and replace
//! one another there.

mod chart;
mod debrief;
mod hangar;
mod options;
mod pause;
mod title;
mod widgets;

pub(super) use debrief::Debrief;
pub(super) use pause::Pause;
pub use title::Title;
