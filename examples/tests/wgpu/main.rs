//! The examples with `--renderer wgpu`. `cargo xtask ci wgpu` runs these under X11 and Wayland.
#![cfg(test)]
#![cfg(all(target_os = "linux", feature = "wgpu"))]
#![allow(dead_code, reason = "it needs only a part of the window tests' tools")]

#[path = "../window/desktop.rs"]
mod desktop;
mod host;
#[path = "../support/mod.rs"]
mod support;
#[path = "../window/x11.rs"]
mod x11;
