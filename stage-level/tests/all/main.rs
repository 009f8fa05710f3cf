//! The tests of `stage-level`, by topic.

#![cfg(test)]

mod building;
mod drawing;
mod rays;
mod running;
mod sight;
mod sliding;
mod support;
#[cfg(feature = "tiled")]
mod tiled;
