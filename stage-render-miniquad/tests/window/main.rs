//! A real window, driven with `xdotool` and read with ImageMagick's `import`.
//!
//! They want an X server of their own, with no window manager:
//! `xvfb-run cargo test -p stage-render-miniquad --test window -- --ignored --test-threads=1`.

#![cfg(test)]
#![cfg(target_os = "linux")]

mod clipboard;
mod desktop;
mod drawing;
mod dropping;
mod effect_scenes;
mod embedding;
mod events;
mod harness;
mod host;
mod keyboard;
mod life;
mod manager;
mod materials;
mod pointer;
mod uploads;
mod xlib;
