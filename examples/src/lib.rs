//! What several examples share. The examples themselves are in `src/bin/`.

pub mod look;
pub mod salvage;
pub mod ship;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

/// The pages whose code needs several crates.
#[cfg(doctest)]
#[doc = include_str!("../../docs/games.md")]
#[doc = include_str!("../../docs/scenes.md")]
#[doc = include_str!("../../docs/testing.md")]
struct Guides;
