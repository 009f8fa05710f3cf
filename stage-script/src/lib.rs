//! Scripts for cutscenes and enemies: steps in order or side by side, as plain data.
//!
//! A [`Step`] moves a node, plays an animation, waits, or gives the game an event. A [`Script`] is a
//! checked list of them, and a [`ScriptRunner`] is one run through it. A runner can be skipped,
//! paused, cloned and saved. With [`StageScripts`], each enemy carries its own as node data.
//!
//! ```
//! use stage_core::glam::vec2;
//! use stage_core::{Place, Stage, Tween};
//! use stage_script::{Script, Step};
//!
//! let mut stage = Stage::new();
//! let hero = stage.root_add(Place::default());
//! let script = Script::new([
//!     Step::move_to(hero, vec2(60.0, 0.0), 40.0),
//!     Step::event("knock"),
//!     Step::wait_for("door opened"),
//!     Step::tween(hero, Tween::alpha(0.0, 0.5)),
//! ])?;
//!
//! let mut cutscene = script.start();
//! let mut ticks = 0;
//! while !cutscene.is_finished() {
//!     cutscene.update(&mut stage, 1.0 / 60.0)?;
//!     while let Some(event) = cutscene.next_event(&mut stage)? {
//!         assert_eq!(event, "knock");
//!         cutscene.signal("door opened");
//!     }
//!     ticks += 1;
//! }
//! assert_eq!((ticks, stage.node(hero)?.alpha()), (120, 0.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `serde` feature serialises scripts and runners.

#![forbid(unsafe_code)]

mod actor;
mod error;
mod hash;
mod nodes;
mod plan;
mod run;
mod runner;
mod script;
mod state;
mod step;
#[cfg(feature = "serde")]
mod stored;

pub use actor::Actor;
pub use error::ScriptError;
pub use nodes::{ScriptEvents, StageScripts};
pub use plan::{MAX_AT_ONCE, MAX_DEPTH};
pub use run::MAX_ROUNDS;
pub use runner::ScriptRunner;
pub use script::Script;
pub use step::Step;

mod sealed {
    /// Users cannot implement this, so a trait that needs it can gain methods.
    pub trait Sealed {}

    impl Sealed for stage_core::Stage {}
}
