use std::{fmt, io};

use crate::format::{MAGIC, VERSION};

/// Why a recording could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The stream failed.
    Io(io::Error),
    /// It does not begin as a recording does.
    NotARecording,
    /// It has a version that this build does not read.
    Version(u32),
    /// A line is wrong. Lines count from 1.
    #[non_exhaustive]
    Line {
        /// Which one.
        number: u64,
        /// What is wrong with it.
        cause: String,
    },
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(cause) => cause.fmt(f),
            Self::NotARecording => write!(
                f,
                "this is not a recording: it should begin with `{MAGIC}{VERSION}`"
            ),
            Self::Version(version) => write!(
                f,
                "a recording of version {version} is not supported: this build reads 1 to {VERSION}"
            ),
            Self::Line { number, cause } => write!(f, "line {number}: {cause}"),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}
