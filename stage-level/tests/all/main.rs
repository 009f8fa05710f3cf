//! The tests of `stage-level`, by topic.

#![cfg(test)]

mod building;
mod drawing;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod features;
mod grids;
#[cfg(feature = "ldtk")]
mod ldtk;
mod placing;
mod rays;
mod running;
mod sight;
mod sliding;
mod stacks;
mod support;
#[cfg(feature = "tiled")]
mod tiled;
mod values;
