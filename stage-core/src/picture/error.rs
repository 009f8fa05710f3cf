use std::fmt;

use glam::UVec2;

use crate::Image;

/// Why an image, a texture, a region, a sheet or a mesh could not be made or changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResourceError {
    /// A side is 0 or longer than [`Image::MAX_SIDE`].
    BadSize(UVec2),
    /// The bytes are not four for each pixel.
    WrongLength {
        /// The size asked for.
        size: UVec2,
        /// The number of bytes given.
        length: usize,
    },
    /// A rectangle is empty, or reaches outside what it is cut from or written to.
    #[non_exhaustive]
    OutOfBounds {
        /// Its top left corner.
        pos: UVec2,
        /// Its size.
        size: UVec2,
        /// The size of the whole.
        within: UVec2,
    },
    /// A sheet would have no frame.
    EmptySheet,
    /// The texture was removed, or belongs to other [`Resources`](crate::Resources).
    StaleTexture,
    /// The indices of a mesh do not come in threes.
    #[non_exhaustive]
    PartialTriangle {
        /// The number of indices given.
        indices: usize,
    },
    /// An index of a mesh names a vertex that is not there.
    #[non_exhaustive]
    BadIndex {
        /// The index.
        index: u32,
        /// The number of vertices given.
        vertices: usize,
    },
}

impl fmt::Display for ResourceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadSize(size) => write!(
                f,
                "an image cannot be {}x{}: each side must be from 1 to {} pixels",
                size.x,
                size.y,
                Image::MAX_SIDE
            ),
            Self::WrongLength { size, length } => write!(
                f,
                "a {}x{} image needs four bytes a pixel, but {length} bytes were given",
                size.x, size.y
            ),
            Self::OutOfBounds { pos, size, within } => write!(
                f,
                "a {}x{} rectangle at ({}, {}) is empty or does not fit in {}x{}",
                size.x, size.y, pos.x, pos.y, within.x, within.y
            ),
            Self::EmptySheet => f.write_str("a sheet needs at least one frame"),
            Self::StaleTexture => {
                f.write_str("the texture was removed, or belongs to other resources")
            }
            Self::PartialTriangle { indices } => {
                write!(f, "{indices} indices do not make whole triangles")
            }
            Self::BadIndex { index, vertices } => {
                write!(f, "index {index} is past the last of {vertices} vertices")
            }
        }
    }
}

impl std::error::Error for ResourceError {}

/// Checks that a rectangle has area and lies within a whole.
pub(crate) fn check_bounds(pos: UVec2, size: UVec2, within: UVec2) -> Result<(), ResourceError> {
    if size.min_element() > 0 && pos.saturating_add(size).cmple(within).all() {
        Ok(())
    } else {
        Err(ResourceError::OutOfBounds { pos, size, within })
    }
}
