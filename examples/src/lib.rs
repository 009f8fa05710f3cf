//! What several examples share. The examples themselves are in `src/bin/`.

#[cfg(doctest)]
mod guides;
pub mod look;
pub mod salvage;
pub mod ship;
