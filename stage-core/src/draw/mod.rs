//! From the tree to a list that a renderer can draw.

pub(crate) mod cache;
pub(crate) mod chunk;
pub(crate) mod chunker;
pub(crate) mod clip;
pub(crate) mod geometry;
pub(crate) mod items;
pub(crate) mod list;
pub(crate) mod renderer;
pub(crate) mod weld;
