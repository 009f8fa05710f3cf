//! What several examples share. The examples themselves are in `src/bin/`.

pub mod look;
pub mod ship;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
