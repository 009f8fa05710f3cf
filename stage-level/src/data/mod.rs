//! A level as plain data.

pub(crate) mod flat;
pub(crate) mod grid;
pub(crate) mod layer;
pub(crate) mod level;
pub(crate) mod object;
pub(crate) mod properties;
pub(crate) mod span;
pub(crate) mod tile;
pub(crate) mod tileset;
