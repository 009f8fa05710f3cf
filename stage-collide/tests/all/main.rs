//! The tests of the crate, as one program.

#![cfg(test)]

mod bad_shapes;
mod character;
mod debug;
mod grid;
mod nodes;
mod outlines;
mod parry;
mod paths;
mod random_shapes;
mod sensors;
mod shapes;
mod surfaces;
mod world;
