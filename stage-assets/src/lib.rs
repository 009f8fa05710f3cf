//! Turns a game's files into plain data: images, sprite sheets, materials, prefabs and types of your own.
//!
//! [`Assets`] loads each file once, off the main thread, and keeps it while it has a [`Handle`].
//! A [`Gate`] waits for several. Functions such as [`decode_image`] need no store.
//!
//! ```
//! use stage_assets::{Assets, Memory, encode_png};
//! use stage_core::{Color, Image, Region, Resources, glam::uvec2};
//!
//! // A game would use `game_folder!("assets")`.
//! let files = Memory::new();
//! files.insert("ship.png", encode_png(&Image::filled(uvec2(3, 2), Color::RED)?)?);
//!
//! let (mut assets, mut resources) = (Assets::new(files), Resources::new());
//! let ship = assets.load::<Region>("ship.png");
//! assert_eq!(assets.wait(&ship, &mut resources)?.size().x, 3.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each format is a feature, on by default: `png`, `jpeg`, `aseprite`, `aseprite-file`, `atlas` and
//! `ron`. So is `effects`, which lets prefabs hold materials, groups, lights and the like. The feature
//! `image`, off by default, adds GIF, BMP, TGA, QOI and WebP.
//!
//! Files come from a [`Source`]. The feature `embed` lets [`embed!`] take a whole folder, and `zip`
//! reads archives. Both are off by default in this crate.

#![forbid(unsafe_code)]

mod aseprite;
mod atlas;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod error;
mod file;
mod gate;
mod grid;
mod handle;
mod image;
#[cfg(feature = "json")]
#[doc(hidden)]
pub mod json_text;
mod limits;
mod load;
mod loaders;
mod material;
mod oneshot;
#[cfg(any(feature = "aseprite", feature = "atlas"))]
mod packed;
#[cfg(target_arch = "wasm32")]
mod page;
mod path;
#[cfg(feature = "ron")]
mod prefab;
#[cfg(any(feature = "png", feature = "ron"))]
mod replace;
#[cfg(feature = "ron")]
#[doc(hidden)]
pub mod ron_text;
mod source;
mod store;
mod text;
mod texture;

pub use aseprite::AsepriteSheet;
#[cfg(feature = "aseprite-file")]
pub use aseprite::file::details::{AsepriteLayer, AsepriteTag, AsepriteTileset};
#[cfg(feature = "aseprite-file")]
pub use aseprite::file::user_data::{UserData, UserValue};
pub use aseprite::options::AsepriteOptions;
pub use aseprite::slice::{Slice, WorldSlice};
pub use atlas::{Atlas, AtlasEntry, UnknownName};
pub use error::{AssetError, Cause};
pub use file::{open_file, read_file, read_image, read_text};
pub use gate::{Gate, LoadState};
pub use grid::Grid;
pub use handle::Handle;
pub use image::decode_image;
#[cfg(feature = "gif")]
pub use image::gif::GifWriter;
#[cfg(feature = "png")]
pub use image::png::{encode_png, write_png};
pub use limits::Limits;
pub use load::Load;
pub use path::resolve_path;
#[cfg(feature = "ron")]
pub use prefab::{Prefab, capture::CaptureError};
pub use source::folder::Folder;
pub use source::layers::Layers;
pub use source::list::ListRequest;
pub use source::memory::Memory;
pub use source::mods::{Mod, find_mods};
#[cfg(feature = "zip")]
pub use source::zip::Zip;
pub use source::{Request, Source};
#[cfg(feature = "embed")]
#[doc(hidden)]
pub use stage_embed::files as __embedded_files;
pub use store::Assets;
pub use text::decode_text;
pub use texture::options::TextureOptions;
