//! The behaviour of `stage-script`, through its public API.

#![cfg(test)]

mod animations;
mod control;
mod limits;
mod nodes;
mod order;
mod random;
mod rig;
mod skipping;
#[cfg(feature = "serde")]
mod stored;
