use std::error::Error;
use std::{fmt, io};

use stage_core::glam::UVec2;
use stage_core::{Image, RenderError};
use stage_input::Event;

use crate::CursorImage;

/// Why a run ended badly. In `stage`, `?` turns it back into the game's own error.
#[derive(Debug)]
#[non_exhaustive]
pub enum HostError {
    /// The game failed. A host only passes this on.
    Game(Box<dyn Error + Send + Sync>),
    /// No window could be opened. The text is the whole message, such as "cannot open a window:
    /// there is no display".
    NoWindow(String),
    /// The host or its renderer failed while the game ran.
    Backend(Box<dyn Error + Send + Sync>),
    /// Not a fault: a signal asked for the end. It holds the exit code by which shells know that signal.
    Interrupted(u8),
}

impl HostError {
    /// A failure of the host's own library, or a message.
    pub fn backend(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Backend(cause.into())
    }
}

impl From<RenderError> for HostError {
    fn from(cause: RenderError) -> Self {
        Self::backend(cause)
    }
}

impl From<io::Error> for HostError {
    fn from(cause: io::Error) -> Self {
        Self::backend(cause)
    }
}

impl fmt::Display for HostError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(cause) | Self::Backend(cause) => cause.fmt(f),
            Self::NoWindow(message) => f.write_str(message),
            Self::Interrupted(_) => f.write_str("interrupted"),
        }
    }
}

impl Error for HostError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            Self::Game(cause) | Self::Backend(cause) => cause.source(),
            Self::NoWindow(_) | Self::Interrupted(_) => None,
        }
    }
}

/// Why a game's request of its window was refused. It is the same on every host, and with none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RequestError {
    /// A side of the window would be 0, or longer than [`Image::MAX_SIDE`].
    BadSize(UVec2),
    /// A side of a cursor's picture is longer than [`CursorImage::MAX_SIDE`].
    CursorTooLarge(UVec2),
    /// A cursor's hotspot is not one of its pixels.
    HotspotOutside {
        /// The hotspot.
        hotspot: UVec2,
        /// The size of the picture.
        size: UVec2,
    },
    /// This many bytes of text are more than [`Event::MAX_TEXT_BYTES`].
    TextTooLong(usize),
}

impl fmt::Display for RequestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BadSize(UVec2 { x, y }) => write!(
                f,
                "a window cannot be {x}x{y}: each side must be from 1 to {}",
                Image::MAX_SIDE
            ),
            Self::CursorTooLarge(UVec2 { x, y }) => write!(
                f,
                "a cursor cannot be {x}x{y}: each side must be at most {}",
                CursorImage::MAX_SIDE
            ),
            Self::HotspotOutside { hotspot, size } => write!(
                f,
                "the hotspot {hotspot} lies outside the {}x{} cursor",
                size.x, size.y
            ),
            Self::TextTooLong(bytes) => write!(
                f,
                "{bytes} bytes of text are too many for the clipboard, which takes {}",
                Event::MAX_TEXT_BYTES
            ),
        }
    }
}

impl Error for RequestError {}
