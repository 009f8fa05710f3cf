//! What a node can show.

pub(crate) mod error;
pub(crate) mod footprint;
pub(crate) mod image;
pub(crate) mod mark;
pub(crate) mod mask;
pub(crate) mod mesh;
pub(crate) mod region;
pub(crate) mod resources;
pub(crate) mod sheet;
pub(crate) mod texture;
