//! Tests of the public API.
#![cfg(test)]
#![cfg(feature = "portable")]

mod arcade;
mod atlases;
mod brawl;
mod clips;
mod collider_shadows;
#[cfg(target_os = "linux")]
mod crashes;
mod debug_drawing;
mod dev_tool;
mod displays;
mod drawing;
mod drawn_or_not;
mod effects;
mod flags;
mod font_files;
mod hashes;
mod held_time;
mod interfaces;
mod interrupted;
#[cfg(feature = "fluent")]
mod languages;
mod levels;
mod lights;
mod mistakes;
mod passes;
mod probe;
mod reloaded_shaders;
mod repainting;
mod replay;
mod restored_trees;
mod resume;
mod rewind_checks;
mod rewinding;
mod rig;
mod runtime;
mod sandbox;
mod scenes;
mod shaded_content;
mod snapshots;
mod surfaces;
mod themes;
mod trails;
mod window;
