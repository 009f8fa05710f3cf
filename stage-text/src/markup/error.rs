use std::fmt;

use crate::paragraphs;
use crate::{Fonts, Markup};

/// Where markup is broken, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarkupError {
    /// The byte of the source at which the faulty tag or argument starts.
    pub offset: usize,
    /// Its line, from 1.
    pub line: usize,
    /// Its place in that line, in characters from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: MarkupCause,
}

impl MarkupError {
    pub(super) fn new(source: &str, offset: usize, cause: MarkupCause) -> Self {
        let lines = paragraphs::split(&source[..offset]).enumerate();
        let (index, (_, before)) = lines.last().unwrap_or_default();
        Self {
            offset,
            line: index + 1,
            column: before.chars().count() + 1,
            cause,
        }
    }
}

impl fmt::Display for MarkupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column, cause) = (self.line, self.column, &self.cause);
        write!(f, "markup at line {line}, column {column}: {cause}")
    }
}

impl std::error::Error for MarkupError {}

/// What is wrong with markup.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkupCause {
    /// A `[` has no `]`.
    UnfinishedTag,
    /// A brace is not part of a `{name}`.
    StrayBrace,
    /// The tag of this name is never closed.
    NotClosed(String),
    /// A closing tag is not that of the innermost open one.
    #[non_exhaustive]
    WrongClose {
        /// The name in the closing tag.
        found: String,
        /// The name of the innermost open tag, if there is one.
        open: Option<String>,
    },
    /// A name is neither built in nor given by the game.
    #[non_exhaustive]
    Unknown {
        /// One of "tag", "colour", "font", "image" and "argument".
        kind: &'static str,
        /// The name.
        name: String,
    },
    /// A tag has a value or an option that it does not take, or has one twice.
    #[non_exhaustive]
    Unexpected {
        /// The tag's name.
        tag: String,
        /// What it does not take.
        found: String,
    },
    /// A value is missing or unusable.
    #[non_exhaustive]
    BadValue {
        /// What was there.
        found: String,
        /// What should have been.
        expected: &'static str,
    },
    /// More than [`Markup::MAX_DEPTH`] tags are open.
    TooDeep,
    /// There are more than [`Markup::MAX_SPANS`] spans.
    TooManySpans,
    /// A tag or a value is longer than [`Markup::MAX_TAG_BYTES`].
    TagTooLong,
    /// The text is longer than [`Fonts::MAX_TEXT_BYTES`].
    TooLong,
}

impl MarkupCause {
    pub(super) fn unknown(kind: &'static str, name: &str) -> Self {
        let name = name.into();
        Self::Unknown { kind, name }
    }

    pub(super) fn bad_value(found: &str, expected: &'static str) -> Self {
        let found = found.into();
        Self::BadValue { found, expected }
    }
}

impl fmt::Display for MarkupCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnfinishedTag => f.write_str("this `[` has no `]`: write `[lb]` for a bracket"),
            Self::StrayBrace => f.write_str("this brace is not part of a `{name}`: write it twice"),
            Self::NotClosed(tag) => write!(f, "`[{tag}]` has no `[/{tag}]`"),
            Self::WrongClose { found, open: None } => write!(f, "`[/{found}]` closes no tag"),
            Self::WrongClose {
                found,
                open: Some(open),
            } => write!(f, "expected `[/{open}]`, and found `[/{found}]`"),
            Self::Unknown { kind, name } => {
                write!(f, "there is no {kind} called `{name}`")?;
                match *kind {
                    "tag" => {
                        f.write_str(": add it with `style_add`, or write `[lb]` for a bracket")
                    }
                    _ => Ok(()),
                }
            }
            Self::Unexpected { tag, found } => write!(f, "`[{tag}]` does not take `{found}` here"),
            Self::BadValue { found, expected } if found.is_empty() => {
                write!(f, "expected {expected}, and found nothing")
            }
            Self::BadValue { found, expected } => {
                write!(f, "expected {expected}, and found `{found}`")
            }
            Self::TooDeep => write!(f, "more than {} tags are open", Markup::MAX_DEPTH),
            Self::TooManySpans => write!(f, "there are more than {} spans", Markup::MAX_SPANS),
            Self::TagTooLong => write!(f, "the tag is longer than {} bytes", Markup::MAX_TAG_BYTES),
            Self::TooLong => write!(f, "the text is longer than {} bytes", Fonts::MAX_TEXT_BYTES),
        }
    }
}
