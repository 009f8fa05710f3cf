//! What a test wants to know about translations.

use std::fmt;
use std::sync::PoisonError;

use super::Languages;

/// Keys can be made at run time, so the list of those that were missed needs an end.
const MOST_NOTED: usize = 1000;

/// A message that a language lacks, or could not finish.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct MissingMessage {
    /// The language's tag, or `und` if none was loaded.
    pub language: String,
    /// The message's key.
    pub key: String,
    /// What is missing.
    pub cause: MissingCause,
}

/// What is wrong with a [`MissingMessage`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MissingCause {
    /// There is no message with that key.
    NoMessage,
    /// It names something that is not there: an argument such as `$count`, a term such as `-brand`,
    /// or another message.
    Needs(String),
    /// Its markup has this error, so it was shown as plain text.
    BadMarkup(String),
}

impl fmt::Display for MissingMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { language, key, .. } = self;
        match &self.cause {
            MissingCause::NoMessage => write!(f, "{language}: `{key}` is missing"),
            MissingCause::Needs(name) => write!(f, "{language}: `{key}` needs `{name}`"),
            MissingCause::BadMarkup(error) => write!(f, "{language}: `{key}`: {error}"),
        }
    }
}

/// Checking translations.
impl Languages {
    /// The messages that were asked for and showed their keys, a gap such as `{$count}`, or broken
    /// markup.
    ///
    /// The list is sorted, and covers every language that has been current. It holds the first
    /// 1,000, and clones share it. Since drawing can add to it, keep it out of a game's logic.
    pub fn missing(&self) -> Vec<MissingMessage> {
        let noted = self.missed.lock().unwrap_or_else(PoisonError::into_inner);
        let mut missing = noted.clone();
        missing.sort();
        missing
    }

    /// For each language, the keys that it lacks and another language has, sorted.
    ///
    /// It reads only the files, so it also finds what no test has shown. A variety such as `pt-BR`
    /// has what `pt` has, but what a language would take from the fallbacks is listed.
    pub fn untranslated(&self) -> Vec<MissingMessage> {
        let mut keys: Vec<_> = self.loaded.iter().flat_map(|one| one.keys()).collect();
        keys.sort();
        keys.dedup();
        let mut lacking = Vec::new();
        for tag in self.available() {
            let lineage = self.lineage(tag);
            let lacks = |key: &&String| !lineage.iter().any(|language| language.has(key));
            lacking.extend(keys.iter().filter(lacks).map(|key| MissingMessage {
                language: tag.into(),
                key: key.clone(),
                cause: MissingCause::NoMessage,
            }));
        }
        lacking.sort();
        lacking
    }

    pub(super) fn note_missing(&self, language: &str, key: &str, cause: MissingCause) {
        let missing = MissingMessage {
            language: language.into(),
            key: key.into(),
            cause,
        };
        let mut noted = self.missed.lock().unwrap_or_else(PoisonError::into_inner);
        if noted.len() < MOST_NOTED && !noted.contains(&missing) {
            noted.push(missing);
        }
    }
}
