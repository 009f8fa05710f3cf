//! Deterministic 2D collision: shapes, sensors, tiles, characters that slide, and paths.

#![forbid(unsafe_code)]

mod lattice;

pub use lattice::{Lattice, Shifted};
