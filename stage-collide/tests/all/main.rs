//! The tests of the crate, as one program.

#![cfg(test)]

mod character;
mod debug;
mod grid;
mod nodes;
mod parry;
mod paths;
mod random_shapes;
mod sensors;
mod shapes;
mod surfaces;
mod world;
