use std::fmt;
use std::path::{Path, PathBuf};

use stage_core::ResourceError;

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
    /// Its text is wrong at a known place.
    Syntax {
        /// The line, counted from 1.
        line: u32,
        /// The character within the line, counted from 1.
        column: u32,
        /// What is wrong there.
        message: String,
    },
    /// It needs another file, which has this error. `?` on an [`AssetError`] makes one.
    Dependency(Box<AssetError>),
    /// It includes itself, by way of these files.
    Cycle(Vec<String>),
    /// Its source has yet to answer, and there is no thread to wait for.
    NotReady,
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

impl AssetError {
    /// The error of the file that is at fault: this one, or the last of its dependencies.
    pub fn root(&self) -> &Self {
        let mut error = self;
        while let Cause::Dependency(inner) = &error.cause {
            error = inner;
        }
        error
    }
}

impl From<AssetError> for Cause {
    fn from(error: AssetError) -> Self {
        Self::Dependency(Box::new(error))
    }
}

impl From<ResourceError> for Cause {
    fn from(error: ResourceError) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        match &self.cause {
            // The form that editors and terminals turn into a link.
            Cause::Syntax {
                line,
                column,
                message,
            } => write!(f, "{path}:{line}:{column}: {message}"),
            cause => write!(f, "{path}: {cause}"),
        }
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
            Self::Syntax {
                line,
                column,
                message,
            } => write!(f, "line {line}, column {column}: {message}"),
            Self::Dependency(error) => write!(f, "it needs {error}"),
            Self::Cycle(files) => write!(f, "it includes itself: {}", files.join(" -> ")),
            Self::NotReady => {
                f.write_str("it has not arrived yet, and cannot be waited for here; use a gate")
            }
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
