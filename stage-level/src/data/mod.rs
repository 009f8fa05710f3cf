//! A level as plain data.

pub(crate) mod fields;
pub(crate) mod flat;
pub(crate) mod grid;
pub(crate) mod int_grid;
pub(crate) mod layer;
pub(crate) mod level;
pub(crate) mod object;
pub(crate) mod picture;
pub(crate) mod properties;
pub(crate) mod span;
pub(crate) mod stack;
pub(crate) mod text;
pub(crate) mod tile;
pub(crate) mod tileset;
pub(crate) mod world;
