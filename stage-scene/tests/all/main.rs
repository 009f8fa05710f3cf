//! Tests of the public API.
#![cfg(test)]

mod consumed_pointers;
mod entering;
mod level;
mod menu;
mod pool;
mod rig;
mod stack;
