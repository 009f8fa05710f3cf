use std::fmt;

use stage_core::Image;
use stage_core::glam::UVec2;

/// Why a window could not open, or change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowError {
    /// No X server answers. It holds the value of `DISPLAY`, if that is set.
    NoDisplay(Option<String>),
    /// The named system library is not installed.
    MissingLibrary(String),
    /// There is a display, but OpenGL does not work on it, for the reason given.
    NoGl(String),
    /// A side is 0 or longer than [`Image::MAX_SIDE`].
    BadSize(UVec2),
    /// This process has had its window.
    AlreadyOpened,
}

impl fmt::Display for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if matches!(self, Self::BadSize(_)) {
            "a window "
        } else {
            "cannot open a window: "
        })?;
        match self {
            Self::NoDisplay(None) => f.write_str("there is no display (DISPLAY is not set)"),
            Self::NoDisplay(Some(name)) => write!(f, "there is no display at DISPLAY={name}"),
            Self::MissingLibrary(name) => write!(f, "the system library {name} is not installed"),
            Self::NoGl(cause) => write!(f, "OpenGL is not available ({cause})"),
            Self::BadSize(size) => {
                write!(
                    f,
                    "cannot be {}x{}: each side must be from 1 to {}",
                    size.x,
                    size.y,
                    Image::MAX_SIDE
                )
            }
            Self::AlreadyOpened => {
                f.write_str("a process can have only one, and this one has had it")
            }
        }
    }
}

impl std::error::Error for WindowError {}

/// Why [`run`](crate::run) failed. It prints as the error that it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunError<E> {
    /// The window did not open, and no hook ran.
    Window(WindowError),
    /// The first error that a hook returned.
    Handler(E),
}

impl<E> From<WindowError> for RunError<E> {
    fn from(error: WindowError) -> Self {
        Self::Window(error)
    }
}

impl<E: fmt::Display> fmt::Display for RunError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Window(error) => error.fmt(f),
            Self::Handler(error) => error.fmt(f),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> std::error::Error for RunError<E> {}
