use std::fmt;

/// Why a language could not be loaded or chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LanguageError {
    /// A file is wrong at a known place.
    File {
        /// The name that the file was given.
        name: String,
        /// The line, counted from 1.
        line: u32,
        /// The character within the line, counted from 1.
        column: u32,
        /// What is wrong there.
        message: String,
    },
    /// This text is not a language tag.
    BadTag(String),
    /// No file is loaded for a language.
    NotLoaded {
        /// The language that was asked for.
        tag: String,
        /// Those that are loaded.
        available: Vec<String>,
    },
}

impl fmt::Display for LanguageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File {
                name,
                line,
                column,
                message,
            } => write!(f, "{name}:{line}:{column}: {message}"),
            Self::BadTag(tag) => write!(
                f,
                "{tag:?} is not a language tag such as \"en\", \"pt-BR\" or \"zh-Hant\""
            ),
            Self::NotLoaded { tag, available } if available.is_empty() => {
                write!(f, "the language {tag:?} is not loaded, nor is any other")
            }
            Self::NotLoaded { tag, available } => write!(
                f,
                "the language {tag:?} is not loaded; these are: {}",
                available.join(", ")
            ),
        }
    }
}

impl std::error::Error for LanguageError {}
