//! Paths and flow fields on grids.
//!
//! A grid works out once which steps its agent can take from each cell, so a search only reads a
//! mask. Costs are summed as whole numbers, so equal ways compare as equal on every machine.

pub(crate) mod budget;
mod clearance;
mod draw;
mod ends;
pub(crate) mod field;
mod find;
mod flood;
pub(crate) mod grid;
mod ground;
mod moves;
mod outline;
pub(crate) mod query;
pub(crate) mod route;
pub(crate) mod search;
mod sight;
mod smooth;
mod steer;
