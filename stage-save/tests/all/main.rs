//! The behaviour of `stage-save`, through its public API.
#![cfg(test)]

mod common;
mod damage;
mod files;
#[cfg(windows)]
mod held;
#[cfg(unix)]
mod links;
mod processes;
mod slots;
mod versions;
