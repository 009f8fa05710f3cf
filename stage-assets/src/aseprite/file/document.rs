//! A file as it is read: all of its structure, with its pixels still compressed.

use std::sync::Arc;

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::{
    TINFL_FLAG_PARSE_ZLIB_HEADER, TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
};
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};
use stage_core::glam::{IVec2, UVec2};

use super::details::Details;
use super::palette::Palette;
use crate::{Cause, Slice};

pub(super) struct Document<'a> {
    pub(super) size: UVec2,
    pub(super) depth: Depth,
    /// Whether a group is drawn apart and then blended as one. If not, it only orders and hides.
    pub(super) composes_groups: bool,
    /// In step with those of `details`.
    pub(super) layers: Vec<Layer>,
    /// The layers that are in no group.
    pub(super) top_layers: Vec<usize>,
    pub(super) frames: Vec<Frame>,
    /// One more for each frame of an indexed sprite that changes it.
    pub(super) palettes: Vec<Palette>,
    /// What cels and tilesets hold. Linked cels name the same one.
    pub(super) blocks: Vec<Block<'a>>,
    /// In step with those of `details`.
    pub(super) tilesets: Vec<Tileset>,
    pub(super) slices: Vec<Slice>,
    pub(super) details: Details,
    pub(super) warnings: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Depth {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

impl Depth {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

pub(super) struct Layer {
    pub(super) kind: u16,
    pub(super) is_background: bool,
    pub(super) blend: u16,
    pub(super) opacity: u8,
    pub(super) children: Vec<usize>,
}

pub(super) struct Frame {
    pub(super) milliseconds: u16,
    pub(super) palette: usize,
    /// In the order of their layers.
    pub(super) cels: Vec<Cel>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cel {
    pub(super) layer: usize,
    pub(super) pos: IVec2,
    pub(super) opacity: u8,
    pub(super) z_index: i16,
    pub(super) content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Content {
    Pixels {
        block: usize,
        size: UVec2,
    },
    Tiles {
        block: usize,
        size: UVec2,
        masks: TileMasks,
    },
    Unknown(u16),
}

/// What the bits of a tilemap's cell mean.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TileMasks {
    pub(super) id: u32,
    pub(super) flip_x: u32,
    pub(super) flip_y: u32,
    pub(super) flip_diagonal: u32,
}

pub(super) struct Tileset {
    /// The tiles, one below the other, or the name of the other file that holds them.
    pub(super) block: Result<usize, Arc<str>>,
    /// The first builds with tilemaps marked an empty cell with all bits set instead.
    pub(super) zero_is_empty: bool,
}

/// The bytes of so many pixels or cells.
pub(super) struct Block<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) is_compressed: bool,
    pub(super) items: u64,
    pub(super) item_bytes: usize,
}

impl Block<'_> {
    /// The caller has checked `items` against the limits.
    pub(super) fn unpack(&self) -> Result<Vec<u8>, Cause> {
        /// Deflate cannot shrink anything by more than this.
        const BEST_RATIO: usize = 1032;
        let too_few = || Cause::Invalid("it has too few pixels for its size".into());
        let length = usize::try_from(self.items).map_err(|_| too_few())?;
        let length = length.saturating_mul(self.item_bytes);
        if !self.is_compressed {
            return self.bytes.get(..length).map(Vec::from).ok_or_else(too_few);
        }
        if length / BEST_RATIO > self.bytes.len() {
            return Err(too_few());
        }
        let mut bytes = vec![0; length];
        let flags = TINFL_FLAG_PARSE_ZLIB_HEADER | TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
        let inflater = &mut DecompressorOxide::new();
        match decompress(inflater, self.bytes, &mut bytes, 0, flags) {
            (TINFLStatus::Failed | TINFLStatus::Adler32Mismatch, ..) => {
                Err(Cause::Invalid("its compressed pixels are damaged".into()))
            }
            // Aseprite does not wait for the stream to end either.
            (.., written) if written == length => Ok(bytes),
            _ => Err(too_few()),
        }
    }
}
