//! Boxes and rays among tiles. Nothing here knows of a tree.

mod front;
pub(crate) mod owned;
pub(crate) mod ray;
pub(crate) mod rules;
pub(crate) mod slide;
pub(crate) mod terrain;
pub(crate) mod value_rules;
