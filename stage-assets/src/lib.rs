//! Turns a game's files into plain data.
//!
//! ```
//! use stage_assets::{Limits, decode_image, encode_png};
//! use stage_core::{Color, Image, glam::uvec2};
//!
//! let image = Image::filled(uvec2(3, 2), Color::RED)?;
//! let png = encode_png(&image)?;
//! assert_eq!(decode_image(&png, &Limits::default())?, image);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The features `png` and `jpeg` are on by default.

#![forbid(unsafe_code)]

mod error;
mod file;
mod gate;
mod grid;
mod handle;
mod image;
mod limits;
mod load;
mod loaders;
mod oneshot;
mod path;
mod source;
mod store;
mod text;
mod texture;

pub use error::{AssetError, Cause};
pub use file::{read_file, read_image, read_text};
pub use gate::{Gate, LoadState};
pub use grid::Grid;
pub use handle::Handle;
pub use image::decode_image;
#[cfg(feature = "png")]
pub use image::png::{encode_png, write_png};
pub use limits::Limits;
pub use load::Load;
pub use path::resolve_path;
pub use source::folder::Folder;
pub use source::memory::Memory;
pub use source::{Request, Source};
pub use store::Assets;
pub use text::decode_text;
pub use texture::options::TextureOptions;
