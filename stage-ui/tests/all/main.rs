//! The tests of `stage-ui`, in one program.

#![cfg(test)]

#[cfg(feature = "fluent")]
mod languages;
mod layout;
mod rebind;
mod rig;
#[cfg(feature = "ron")]
mod theme_files;
mod touch;
