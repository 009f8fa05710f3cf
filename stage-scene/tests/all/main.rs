//! Tests of the public API.
#![cfg(test)]

mod entering;
mod level;
mod menu;
mod pool;
mod rig;
mod stack;
