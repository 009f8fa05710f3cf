//! Languages on fluent-bundle.
//!
//! That library overflows the stack or panics on some files, so each is checked before the library
//! works on it: its text in `syntax`, and what its messages expand to in `expansion`.

mod expansion;
mod file;
mod language;
mod numbers;
mod syntax;

use std::sync::Arc;

use unic_langid::LanguageIdentifier;

pub use file::LanguageFile;
pub(super) use language::Language;

use super::{LanguageError, Languages, tag};

/// Loading.
impl Languages {
    /// Adds a file to a language, such as `en` or `pt-BR`, in place of any of the same name.
    ///
    /// A language may have many files, whose messages can refer to each other. It is an error if two
    /// of them have the same key, or if a message refers to itself. After an error nothing has
    /// changed.
    pub fn file_add(&mut self, tag: &str, file: LanguageFile) -> Result<(), LanguageError> {
        self.files_add([(tag, file)])
    }

    /// As [`file_add`](Self::file_add) for several at once, so that a message can move from one
    /// file to another. Either all are added, or none is.
    pub fn files_add<'a>(
        &mut self,
        files: impl IntoIterator<Item = (&'a str, LanguageFile)>,
    ) -> Result<(), LanguageError> {
        let loaded = self.loaded.iter();
        let mut all: Vec<_> = loaded.map(|one| one.sources().clone()).collect();
        let mut changed = Vec::new();
        for (tag, file) in files {
            let locale = parse_tag(tag)?;
            let index = all.iter().position(|known| known.locale == locale);
            let index = index.unwrap_or_else(|| {
                all.push(Sources::new(locale));
                all.len() - 1
            });
            if all[index].insert(file) {
                changed.push(all[index].tag.clone());
            }
        }
        let languages = all.iter().enumerate().map(|(index, sources)| {
            let is_stale = (changed.iter()).any(|changed| tag::is_within(&sources.tag, changed));
            match self.loaded.get(index) {
                Some(language) if !is_stale => Ok(Arc::clone(language)),
                _ => Language::new(sources, &all).map(Arc::new),
            }
        });
        self.loaded = languages.collect::<Result<_, _>>()?;
        self.update_chain();
        Ok(())
    }
}

/// The files that were added under one tag.
#[derive(Clone)]
pub(super) struct Sources {
    locale: LanguageIdentifier,
    /// In its standard spelling.
    tag: String,
    files: Vec<LanguageFile>,
}

impl Sources {
    fn new(locale: LanguageIdentifier) -> Self {
        Self {
            tag: locale.to_string(),
            locale,
            files: Vec::new(),
        }
    }

    /// Returns whether that changed anything.
    fn insert(&mut self, file: LanguageFile) -> bool {
        match (self.files.iter_mut()).find(|known| known.name() == file.name()) {
            Some(known) if known.content_hash() == file.content_hash() => return false,
            Some(known) => *known = file,
            None => self.files.push(file),
        }
        true
    }
}

fn parse_tag(tag: &str) -> Result<LanguageIdentifier, LanguageError> {
    // The grammar allows up to eight letters, but `english` would have no plural rules of its own.
    let has_code = |locale: &LanguageIdentifier| locale.language.as_str().len() <= 3;
    let locale = tag.parse().ok().filter(has_code);
    locale.ok_or_else(|| LanguageError::BadTag(tag.into()))
}
