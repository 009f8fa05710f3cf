//! One language, ready to format.

use std::collections::BTreeMap;
use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::resolver::ResolverError;
use fluent_bundle::resolver::errors::ReferenceKind;
use fluent_bundle::{FluentArgs, FluentError, FluentResource, FluentValue};
use fluent_syntax::ast::Pattern;
use stage_core::StateHasher;

use super::file::Definition;
use super::{Sources, expansion, numbers};
use crate::language::draft::Draft;
use crate::language::message::Value;
use crate::language::{Argument, LanguageError, Languages, Message, MissingCause, tag};

pub(in crate::language) struct Language {
    sources: Sources,
    /// It also holds the files of the languages that this is a variety of, beneath its own. So
    /// `en-GB` can use a term of `en`, or replace one in all the messages of `en`.
    bundle: FluentBundle<Arc<FluentResource>>,
    content_hash: u64,
}

impl Language {
    pub(super) fn new(sources: &Sources, all: &[Sources]) -> Result<Self, LanguageError> {
        let is_parent = |parent: &&Sources| tag::is_within(&sources.tag, &parent.tag);
        let mut layers: Vec<_> = all.iter().filter(is_parent).collect();
        layers.sort_by_key(|layer| layer.tag.len());

        let mut definitions = BTreeMap::new();
        for layer in &layers {
            definitions.append(&mut definitions_of(layer)?);
        }
        expansion::check(&definitions)?;

        let mut bundle = FluentBundle::new_concurrent(vec![sources.locale.clone()]);
        numbers::install(&mut bundle, &sources.tag);
        let mut hasher = StateHasher::new();
        for file in layers.iter().flat_map(|layer| &layer.files) {
            bundle.add_resource_overriding(file.resource());
            hasher.add(&file.content_hash());
        }
        Ok(Self {
            sources: sources.clone(),
            bundle,
            content_hash: hasher.add(&sources.tag).finish(),
        })
    }

    pub(super) fn sources(&self) -> &Sources {
        &self.sources
    }

    pub(in crate::language) fn tag(&self) -> &str {
        &self.sources.tag
    }

    pub(in crate::language) fn content_hash(&self) -> u64 {
        self.content_hash
    }

    /// What its own files offer a game. Terms are left out, as each language has its own.
    pub(in crate::language) fn keys(&self) -> Vec<String> {
        let definitions = self
            .sources
            .files
            .iter()
            .flat_map(|file| file.definitions());
        let mut keys = Vec::new();
        for message in definitions.filter(|definition| !definition.is_term) {
            let parts = message.patterns();
            keys.extend(parts.map(|(attribute, _)| message.key(attribute)));
        }
        keys
    }

    pub(in crate::language) fn has(&self, key: &str) -> bool {
        self.pattern(key).is_some()
    }

    pub(in crate::language) fn format(&self, message: &Message, all: &Languages) -> Option<Draft> {
        let pattern = self.pattern(message.key())?;
        let arguments: FluentArgs<'_> = (message.arguments.iter())
            .map(|(name, argument)| (&**name, self.value_of(argument, all)))
            .collect();
        let mut errors = Vec::new();
        let text = (self.bundle).format_pattern(pattern, Some(&arguments), &mut errors);
        for error in errors {
            all.note_missing(
                self.tag(),
                message.key(),
                MissingCause::Needs(needed_by(error)),
            );
        }
        Some(Draft(text.into_owned()))
    }

    fn value_of(&self, argument: &Argument, all: &Languages) -> FluentValue<'static> {
        let draft = match &argument.0 {
            Value::Number(number) => return number.into(),
            Value::Text(text) => Draft::quote(text),
            Value::Message(inner) => {
                let draft = self.format(inner, all).unwrap_or_else(|| all.draft(inner));
                match inner.is_markup() {
                    true => draft,
                    false => Draft::quote(&draft.to_plain()),
                }
            }
        };
        draft.0.into()
    }

    fn pattern(&self, key: &str) -> Option<&Pattern<&str>> {
        let Some((id, attribute)) = key.split_once('.') else {
            return self.bundle.get_message(key)?.value();
        };
        let attribute = self.bundle.get_message(id)?.get_attribute(attribute)?;
        Some(attribute.value())
    }
}

/// By name. fluent-bundle keeps messages and terms in one table, so the two cannot share a name.
fn definitions_of(sources: &Sources) -> Result<BTreeMap<&str, Definition<'_>>, LanguageError> {
    let mut definitions = BTreeMap::new();
    for new in sources.files.iter().flat_map(|file| file.definitions()) {
        let Some(old) = definitions.insert(new.id, new) else {
            continue;
        };
        let (key, old_key) = (new.key(None), old.key(None));
        let place = format!("{}:{}", old.file.name(), old.file.place_of(old.id).0);
        let message = if key == old_key {
            format!("`{key}` is defined twice; it is also at {place}")
        } else {
            format!("`{key}` needs another name, since `{old_key}` is at {place}")
        };
        return Err(new.file.error_at(new.id, message));
    }
    Ok(definitions)
}

/// The name of what was missing, as the file writes it.
fn needed_by(error: FluentError) -> String {
    let dotted = |id: String, attribute: Option<String>| match attribute {
        Some(attribute) => format!("{id}.{attribute}"),
        None => id,
    };
    match error {
        FluentError::ResolverError(ResolverError::NoValue(id)) => id,
        FluentError::ResolverError(ResolverError::Reference(kind)) => match kind {
            ReferenceKind::Variable { id } => format!("${id}"),
            ReferenceKind::Function { id } => format!("{id}()"),
            ReferenceKind::Message { id, attribute } => dotted(id, attribute),
            ReferenceKind::Term { id, attribute } => format!("-{}", dotted(id, attribute)),
        },
        other => other.to_string(),
    }
}
