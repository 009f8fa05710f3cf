//! The tests of `stage-ui`, in one program.

#![cfg(test)]

mod layout;
mod rig;
