//! Rigid bodies in a tree, with no runtime.
#![cfg(test)]

mod bad_input;
mod bodies;
mod contacts;
mod joints;
mod nodes;
mod queries;
mod snapshots;
mod support;
mod tiles;
