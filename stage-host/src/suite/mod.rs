//! Cases that check a [`Host`].
//!
//! Each case runs a small game on the host, which draws, makes requests and notes all that happens
//! to it. A [`Player`] works the window from outside.
//!
//! ```no_run
//! # use stage_host::{Driver, Host, HostError};
//! # struct MyHost;
//! # impl Host for MyHost { fn run(self, _: Driver) -> Result<(), HostError> { Ok(()) } }
//! use stage_host::suite::{self, Case, Xdotool};
//!
//! for &case in Case::REQUIRED {
//!     if let Err(fault) = suite::check(case, MyHost, Xdotool) {
//!         panic!("{fault}");
//!     }
//! }
//! ```
//!
//! Many window libraries open one window in the life of a process. For those, run each case in a
//! process of its own. A host that stops offering frames hangs its case, so give the test a timeout.

mod cases;
mod player;
mod probe;
mod xdotool;

use std::fmt;
use std::time::Duration;

pub use cases::Case;
pub use player::{Action, Player};
pub use xdotool::Xdotool;

use crate::{Driver, Host, HostError};
use probe::{Probe, Record};

/// How long a case waits for each thing that should happen. Only a failing host takes this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Runs one case on `host`, with `player` at the window.
pub fn check(case: Case, host: impl Host, player: impl Player + 'static) -> Result<(), Fault> {
    check_within(case, host, player, PATIENCE)
}

/// As [`check`], with another limit than [`PATIENCE`].
pub fn check_within(
    case: Case,
    host: impl Host,
    player: impl Player + 'static,
    patience: Duration,
) -> Result<(), Fault> {
    let (probe, record) = Probe::new(case, Box::new(player), patience);
    let outcome = host.run(Driver::new(probe));
    let verdict = verdict(case, &record.borrow(), outcome);
    verdict.map_err(|problem| Fault { case, problem })
}

fn verdict(case: Case, record: &Record, outcome: Result<(), HostError>) -> Result<(), String> {
    if let Some(fault) = &record.fault {
        return Err(fault.clone());
    }
    match (outcome, case) {
        (Err(HostError::Game(error)), Case::Fails) if error.is::<probe::Planned>() => {}
        (Err(error), _) => return Err(format!("the host failed: {error}")),
        (Ok(()), Case::Fails) => return Err("the host lost the game's error".into()),
        (Ok(()), _) if !record.has_renderer_at_end => {
            return Err("the host did not call `Driver::finish`".into());
        }
        (Ok(()), _) => {}
    }
    match &record.unfinished {
        Some(step) => Err(format!("the run ended while the case waited for {step}")),
        None if !record.has_ended => Err("the game was never shut down".into()),
        None => Ok(()),
    }
}

/// What a host did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The case that it failed.
    pub case: Case,
    /// What went wrong, in words.
    pub problem: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the case {:?} failed: {}", self.case, self.problem)
    }
}

impl std::error::Error for Fault {}
