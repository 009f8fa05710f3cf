use std::fmt;
use std::num::NonZeroU32;

use stage_core::glam::{Affine2, Vec2, vec2};

const ID_BITS: u32 = 19;
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;

/// What a cell holds: a tile of one of the level's tilesets, and how it is flipped.
///
/// A tile is transposed first and mirrored after, as in Tiled. A quarter turn clockwise is
/// `tile.transposed().flipped_x()`. An `Option<Tile>` takes four bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(NonZeroU32);

impl Tile {
    /// The most tiles that one tileset can have.
    pub const MAX_TILES: u32 = (1 << ID_BITS) - 1;
    /// The most tilesets that one level can have.
    pub const MAX_TILESETS: usize = 1022;

    /// A tile of the first tileset.
    pub const fn new(id: u32) -> Self {
        Self::of(0, id)
    }

    /// A tile of the tileset at an index of [`Level::tilesets`](crate::Level::tilesets).
    ///
    /// Numbers beyond the maximums give a tile that no level has.
    pub const fn of(tileset: usize, id: u32) -> Self {
        let tileset = if tileset < Self::MAX_TILESETS {
            tileset
        } else {
            Self::MAX_TILESETS
        };
        let id = if id < Self::MAX_TILES {
            id
        } else {
            Self::MAX_TILES
        };
        Self::from_bits((tileset as u32 + 1) << ID_BITS | id)
    }

    /// State hashes hold these, so their layout must not change.
    pub(crate) const fn to_bits(self) -> u32 {
        self.0.get()
    }

    /// The index of its tileset.
    pub const fn tileset(self) -> usize {
        ((self.unflipped().0.get() >> ID_BITS) - 1) as usize
    }

    /// Its number within its tileset, as Tiled shows it.
    pub const fn id(self) -> u32 {
        self.0.get() & Self::MAX_TILES
    }

    /// Whether left and right are swapped.
    pub const fn is_flipped_x(self) -> bool {
        self.0.get() & FLIP_X != 0
    }

    /// Whether top and bottom are swapped.
    pub const fn is_flipped_y(self) -> bool {
        self.0.get() & FLIP_Y != 0
    }

    /// Whether rows and columns are swapped.
    pub const fn is_transposed(self) -> bool {
        self.0.get() & TRANSPOSE != 0
    }

    /// The same with [`is_flipped_x`](Self::is_flipped_x) toggled.
    #[must_use]
    pub const fn flipped_x(self) -> Self {
        Self::from_bits(self.0.get() ^ FLIP_X)
    }

    /// The same with [`is_flipped_y`](Self::is_flipped_y) toggled.
    #[must_use]
    pub const fn flipped_y(self) -> Self {
        Self::from_bits(self.0.get() ^ FLIP_Y)
    }

    /// The same with [`is_transposed`](Self::is_transposed) toggled.
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self::from_bits(self.0.get() ^ TRANSPOSE)
    }

    /// The same with no flip, for comparing.
    #[must_use]
    pub const fn unflipped(self) -> Self {
        Self::from_bits(self.0.get() & !(FLIP_X | FLIP_Y | TRANSPOSE))
    }

    /// An unflipped tile with the flips in `bits`, which lie where Tiled keeps them.
    #[cfg(feature = "tiled")]
    pub(crate) fn with_flip_bits(self, bits: u32) -> Self {
        Self(self.0 | (bits & (FLIP_X | FLIP_Y | TRANSPOSE)))
    }

    #[cfg(feature = "tiled")]
    pub(crate) fn bits(self) -> u32 {
        self.0.get()
    }

    /// Its flips, as a transform of the unit square onto itself.
    pub(crate) fn orientation(self) -> Affine2 {
        let far = vec2(self.is_flipped_x().into(), self.is_flipped_y().into());
        let sign = Vec2::ONE - 2.0 * far;
        let (x, y) = (Vec2::X * sign, Vec2::Y * sign);
        if self.is_transposed() {
            Affine2::from_cols(y, x, far)
        } else {
            Affine2::from_cols(x, y, far)
        }
    }

    /// The tileset is counted from one, so the bits are never all zero.
    const fn from_bits(bits: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(bits - 1))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile::of({}, {})", self.tileset(), self.id())?;
        let flips = [
            (self.is_transposed(), ".transposed()"),
            (self.is_flipped_x(), ".flipped_x()"),
            (self.is_flipped_y(), ".flipped_y()"),
        ];
        flips
            .iter()
            .filter(|(on, _)| *on)
            .try_for_each(|(_, call)| f.write_str(call))
    }
}
