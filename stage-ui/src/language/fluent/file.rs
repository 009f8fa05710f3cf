//! Reading one `.ftl` file.

use std::fmt;
use std::sync::Arc;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Attribute, Entry, Pattern};
use stage_core::StateHasher;

use super::syntax;
use crate::language::LanguageError;

/// A file of messages in [Fluent's syntax](https://projectfluent.org/fluent/guide/), for
/// [`Languages::file_add`](crate::Languages::file_add). A clone is cheap.
///
/// ```
/// use stage_ui::LanguageFile;
///
/// let error = LanguageFile::parse("en.ftl", "play = Play\nhello = Hello, { $name").unwrap_err();
/// assert_eq!(error.to_string(), "en.ftl:2:23: expected `}`");
/// ```
#[derive(Clone)]
pub struct LanguageFile {
    name: Arc<str>,
    resource: Arc<FluentResource>,
    content_hash: u64,
}

impl LanguageFile {
    /// Reads `text`, and calls it `name` in errors. Its line endings and a byte order mark change
    /// nothing. The first mistake in it is an error, so no message is dropped in silence.
    pub fn parse(name: &str, text: &str) -> Result<Self, LanguageError> {
        let text = text.trim_start_matches('\u{feff}').trim_end();
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        syntax::check(&text).map_err(|(offset, message)| error_at(name, &text, offset, message))?;
        let content_hash = StateHasher::new().add(&text).finish();
        let resource = FluentResource::try_new(text).map_err(|(broken, errors)| {
            let (offset, message) = syntax::describe(broken.source(), &errors);
            error_at(name, broken.source(), offset, message)
        })?;
        Ok(Self {
            name: name.into(),
            resource: Arc::new(resource),
            content_hash,
        })
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn resource(&self) -> Arc<FluentResource> {
        Arc::clone(&self.resource)
    }

    pub(super) fn content_hash(&self) -> u64 {
        self.content_hash
    }

    pub(super) fn definitions(&self) -> impl Iterator<Item = Definition<'_>> {
        self.resource.entries().filter_map(|entry| {
            let (id, value, attributes) = match entry {
                Entry::Message(it) => (&it.id, it.value.as_ref(), &it.attributes),
                Entry::Term(it) => (&it.id, Some(&it.value), &it.attributes),
                _ => return None,
            };
            Some(Definition {
                file: self,
                id: id.name,
                is_term: matches!(entry, Entry::Term(_)),
                value,
                attributes,
            })
        })
    }

    /// The line and the column of `part`, which is a slice of this file's syntax tree.
    pub(super) fn place_of(&self, part: &str) -> (u32, u32) {
        line_and_column(self.resource.source(), self.offset_of(part))
    }

    pub(super) fn error_at(&self, part: &str, message: String) -> LanguageError {
        let text = self.resource.source();
        error_at(&self.name, text, self.offset_of(part), message)
    }

    fn offset_of(&self, part: &str) -> usize {
        let start = self.resource.source().as_ptr().addr();
        part.as_ptr().addr().saturating_sub(start)
    }
}

impl fmt::Debug for LanguageFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LanguageFile").field(&self.name).finish()
    }
}

/// A message or a term.
#[derive(Clone, Copy)]
pub(super) struct Definition<'a> {
    pub(super) file: &'a LanguageFile,
    /// Without a term's `-`.
    pub(super) id: &'a str,
    pub(super) is_term: bool,
    value: Option<&'a Pattern<&'a str>>,
    attributes: &'a [Attribute<&'a str>],
}

impl<'a> Definition<'a> {
    /// Its value, and then each attribute with its name.
    pub(super) fn patterns(self) -> impl Iterator<Item = (Option<&'a str>, &'a Pattern<&'a str>)> {
        let attributes = self.attributes.iter();
        (self.value.map(|value| (None, value)).into_iter())
            .chain(attributes.map(|attribute| (Some(attribute.id.name), &attribute.value)))
    }

    /// How a file refers to it, or to one of its attributes.
    pub(super) fn key(self, attribute: Option<&str>) -> String {
        let dash = if self.is_term { "-" } else { "" };
        match attribute {
            Some(attribute) => format!("{dash}{}.{attribute}", self.id),
            None => format!("{dash}{}", self.id),
        }
    }
}

fn error_at(name: &str, text: &str, offset: usize, message: String) -> LanguageError {
    let (line, column) = line_and_column(text, offset);
    LanguageError::File {
        name: name.into(),
        line,
        column,
        message,
    }
}

fn line_and_column(text: &str, offset: usize) -> (u32, u32) {
    let before = &text[..text.floor_char_boundary(offset)];
    let in_line = before.chars().rev().take_while(|&letter| letter != '\n');
    let line = before.split('\n').count();
    (line as u32, in_line.count() as u32 + 1)
}
