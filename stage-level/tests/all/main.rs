//! The tests of `stage-level`, by topic.

#![cfg(test)]

#[cfg(all(feature = "ldtk", feature = "tiled"))]
mod aseprite;
mod building;
#[cfg(feature = "collide")]
mod colliders;
mod drawing;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod features;
mod grids;
mod history;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "collide")]
mod paths;
mod placing;
mod rays;
mod running;
mod sharing;
mod sight;
mod sliding;
mod stacks;
mod support;
#[cfg(feature = "tiled")]
mod tiled;
mod values;
