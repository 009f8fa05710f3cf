//! The tests of the crate, as one program.

mod grid;
mod nodes;
mod parry;
mod random_shapes;
mod sensors;
mod shapes;
mod world;
