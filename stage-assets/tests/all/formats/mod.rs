//! Tests that need images, sheets and prefabs together.

mod aseprite;
#[cfg(feature = "aseprite-file")]
mod aseprite_file;
#[cfg(feature = "atlas")]
mod atlas;
mod capture;
mod exports;
mod full_exports;
mod materials;
mod multiplying;
mod mutation;
#[cfg(feature = "effects")]
mod prefab_effects;
mod prefabs;
mod reloading;
mod support;
mod textures;
#[cfg(unix)]
mod writing;
