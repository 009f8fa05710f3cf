//! The examples, with no window.
#![cfg(test)]

mod command_line;
mod ship;
#[path = "../support/mod.rs"]
mod support;
