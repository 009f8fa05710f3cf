//! The examples, with no window.
#![cfg(test)]

mod command_line;
mod platformer;
mod salvage;
mod scenes;
mod ship;
mod sound;
mod tutorial;
mod view;
#[path = "../support/mod.rs"]
mod support;
