use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use stage_core::{NodeId, ResourceError, StageError};

use crate::{FontId, Fonts};

/// Why bytes are not a usable [`Font`](crate::Font).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FontError {
    /// They are not in a format that the call reads.
    NotAFont,
    /// They are a WOFF or WOFF2 file.
    Compressed,
    /// The file ends before its tables do.
    Truncated,
    /// The named table is missing or damaged.
    BadTable(&'static str),
    /// The font has no outlines that can be read, and no pictures that this build can draw.
    NoOutlines,
    /// The text of a BMFont file is wrong at a known place.
    #[non_exhaustive]
    Syntax {
        /// The line, counted from 1.
        line: u32,
        /// The character within the line, counted from 1.
        column: u32,
        /// What is wrong there.
        message: String,
    },
    /// A bitmap font is wrong, in the way described.
    Invalid(String),
    /// It is the named kind of font, which cannot be read.
    Unsupported(String),
}

impl fmt::Display for FontError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAFont => f.write_str("the data is not a TrueType or OpenType font"),
            Self::Compressed => f.write_str("the font is a WOFF file: convert it to TTF or OTF"),
            Self::Truncated => f.write_str("the font is cut short"),
            Self::BadTable(tag) => write!(f, "the font's `{tag}` table is missing or damaged"),
            Self::NoOutlines if cfg!(feature = "color-fonts") => {
                f.write_str("the font has no readable outlines, and no PNG images of its glyphs")
            }
            Self::NoOutlines => f.write_str(
                "the font has no readable outlines, and images need the `color-fonts` feature",
            ),
            Self::Syntax {
                line,
                column,
                message,
            } => write!(f, "line {line}, column {column}: {message}"),
            Self::Invalid(problem) => f.write_str(problem),
            Self::Unsupported(what) => write!(f, "{what} is not supported"),
        }
    }
}

impl std::error::Error for FontError {}

/// Why text could not be laid out or drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextError {
    /// No font was added, and the `default-font` feature is off.
    NoFont,
    /// The font was added to other [`Fonts`].
    UnknownFont(FontId),
    /// A font turned out to be damaged while this text was shaped.
    DamagedFont,
    /// The text is longer than [`Fonts::MAX_TEXT_BYTES`].
    TooLong,
    /// A number of a span, an outline or a shadow is negative or not finite, or a size is zero.
    #[non_exhaustive]
    BadNumber {
        /// Which it is, such as "an outline's width".
        name: &'static str,
    },
    /// The node is not a label.
    NotALabel(NodeId),
    /// One frame's glyphs do not fit in the atlas, even at a lower resolution.
    #[non_exhaustive]
    AtlasFull {
        /// The number of pages that the atlas may have.
        pages: usize,
    },
    /// The tree refused.
    Stage(StageError),
    /// A page of the atlas could not be written.
    Resource(ResourceError),
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoFont => {
                f.write_str("there is no font: add one, or turn on the `default-font` feature")
            }
            Self::UnknownFont(font) => write!(f, "{font:?} was added to other fonts"),
            Self::DamagedFont => f.write_str("a font is damaged, and cannot shape this text"),
            Self::TooLong => write!(f, "the text is longer than {} bytes", Fonts::MAX_TEXT_BYTES),
            Self::BadNumber { name } => write!(f, "{name} is too small, or not a finite number"),
            Self::NotALabel(node) => write!(f, "{node:?} is not a label"),
            Self::AtlasFull { pages } => write!(
                f,
                "the glyph atlas is full: this frame's text needs more than its {pages} page(s)"
            ),
            Self::Stage(cause) => cause.fmt(f),
            Self::Resource(cause) => write!(f, "the glyph atlas cannot be written: {cause}"),
        }
    }
}

impl std::error::Error for TextError {}

impl From<StageError> for TextError {
    fn from(cause: StageError) -> Self {
        Self::Stage(cause)
    }
}

impl From<ResourceError> for TextError {
    fn from(cause: ResourceError) -> Self {
        Self::Resource(cause)
    }
}

/// Runs library code on a font's tables. No check made while loading covers all of them, and
/// absurd values in one can overflow a library's arithmetic.
pub(crate) fn guarded<R>(read: impl FnOnce() -> R) -> Option<R> {
    catch_unwind(AssertUnwindSafe(read)).ok()
}

pub(crate) fn keep_first(result: &mut Result<(), TextError>, error: TextError) {
    if result.is_ok() {
        *result = Err(error);
    }
}
