//! The behaviour of `stage-loop`, through its public API.

#![cfg(test)]

mod contract;
mod pacing;
mod rig;
mod steps;
mod stopping;
#[cfg(feature = "serde")]
mod stored;
mod timers;
