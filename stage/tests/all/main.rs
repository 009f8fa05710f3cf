//! Tests of the public API.
#![cfg(test)]
#![cfg(feature = "portable")]

mod clips;
mod drawing;
mod flags;
mod probe;
mod replay;
mod runtime;
mod scenes;
