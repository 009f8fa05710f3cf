use std::fmt;
use std::path::{Path, PathBuf};

/// A file that could not be used, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a file or with its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// There is no such file.
    Missing,
    /// There is no such file, but there is this one, which differs only in letter case.
    WrongCase(PathBuf),
    /// The system could not read or write it, for the reason given.
    Io(String),
    /// It holds no bytes.
    Empty,
    /// It is broken, in the way described.
    Invalid(String),
    /// It uses the named thing, which this build cannot read.
    Unsupported(String),
    /// It is beyond one of the [`Limits`](crate::Limits).
    TooLarge {
        /// How large it is, with the unit.
        found: String,
        /// The name of the field of `Limits`.
        limit: &'static str,
        /// That field's value.
        allowed: u64,
    },
}

impl Cause {
    /// The error of the file at `path`.
    pub fn at(self, path: impl AsRef<Path>) -> AssetError {
        AssetError {
            path: path.as_ref().to_owned(),
            cause: self,
        }
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.cause)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("no such file"),
            Self::WrongCase(existing) => {
                write!(
                    f,
                    "no such file, but {} exists, and letter case matters",
                    existing.display()
                )
            }
            Self::Io(cause) | Self::Invalid(cause) => f.write_str(cause),
            Self::Empty => f.write_str("the file is empty"),
            Self::Unsupported(what) => write!(f, "{what} is not supported"),
            Self::TooLarge {
                found,
                limit,
                allowed,
            } => {
                write!(f, "too large at {found}: the limit `{limit}` is {allowed}")
            }
        }
    }
}

impl std::error::Error for AssetError {}

impl std::error::Error for Cause {}
