//! A real window, driven with `xdotool` and read with ImageMagick's `import`.
//!
//! They want an X server of their own, with no window manager:
//! `xvfb-run cargo test -p stage-render-miniquad --test window -- --ignored --test-threads=1`.

#![cfg(test)]
#![cfg(target_os = "linux")]

mod drawing;
mod effect_scenes;
mod embedding;
mod events;
mod harness;
mod host;
mod life;
mod materials;
mod uploads;
