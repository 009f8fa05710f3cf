//! Tests of the public API.
#![cfg(test)]

mod level;
mod menu;
mod pool;
mod rig;
mod stack;
