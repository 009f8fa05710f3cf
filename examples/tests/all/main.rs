//! The examples, with no window.
#![cfg(test)]

mod command_line;
mod salvage;
mod scenes;
mod ship;
mod sound;
mod view;
#[path = "../support/mod.rs"]
mod support;
