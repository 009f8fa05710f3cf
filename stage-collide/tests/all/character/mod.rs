//! Each kind of fault that characters are known for, with every shape and in every frame of [`rig`].

mod corners;
mod crowds;
mod grids;
mod input;
mod nodes;
mod one_way;
mod platforms;
mod pushers;
mod random;
mod recovery;
mod rig;
mod slopes;
mod steps;
