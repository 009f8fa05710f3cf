//! Tests of the public API.
#![cfg(test)]
#![cfg(feature = "portable")]

mod arcade;
mod clips;
mod displays;
mod drawing;
mod flags;
mod held_time;
mod interrupted;
mod levels;
mod probe;
mod repainting;
mod replay;
mod runtime;
mod scenes;
