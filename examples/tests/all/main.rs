//! The examples, with no window.
#![cfg(test)]

mod command_line;
mod crowd;
mod dialogue;
mod effects;
mod grids;
mod interrupts;
mod lights;
#[cfg(feature = "physics")]
mod physics;
mod platformer;
mod random_play;
mod salvage;
mod scenes;
mod ship;
mod slopes;
mod sound;
#[path = "../support/mod.rs"]
mod support;
mod tutorial;
mod view;
