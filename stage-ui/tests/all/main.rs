//! The tests of `stage-ui`, in one program.

#![cfg(test)]

mod bad_input;
mod columns;
mod controls;
mod dragging;
mod field;
mod focus;
#[cfg(feature = "fluent")]
mod languages;
mod layout;
mod rebind;
mod rig;
mod scrolling;
mod taking_input;
#[cfg(feature = "ron")]
mod theme_files;
mod touch;
