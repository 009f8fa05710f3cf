//! Splits an opening tag into its name and its values.

use super::arguments::{Arguments, Braced, read_braced};
use super::{Markup, MarkupCause};
use crate::paragraphs::is_isolate;

/// The key of the value in `[name=value]`.
pub(super) const MAIN: &str = "=";

/// `[name]`, `[name=value]` or `[name key=value key=value]`.
pub(super) struct Tag<'a> {
    pub(super) name: &'a str,
    /// Those that have not been taken.
    values: Vec<(&'a str, String)>,
}

impl<'a> Tag<'a> {
    /// Arguments are filled in after the tag is split, so none can add an option.
    pub(super) fn read(
        inside: &'a str,
        arguments: Option<Arguments<'_>>,
    ) -> Result<Self, MarkupCause> {
        let (name, rest) = inside.split_at(inside.find(['=', ' ']).unwrap_or(inside.len()));
        let pairs: Vec<_> = match rest.strip_prefix('=') {
            Some(value) => vec![(MAIN, value)],
            None => (rest.split_whitespace())
                .map(|option| option.split_once('=').unwrap_or((option, "")))
                .collect(),
        };
        let mut values = Vec::new();
        for (key, value) in pairs {
            let unquoted = value.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
            values.push((key, fill_in(unquoted.unwrap_or(value), arguments)?));
        }
        Ok(Self { name, values })
    }

    pub(super) fn take(&mut self, key: &str) -> Option<String> {
        let index = self.values.iter().position(|(known, _)| *known == key)?;
        Some(self.values.remove(index).1)
    }

    /// Checks that every value was taken, and returns the name.
    pub(super) fn finish(self) -> Result<&'a str, MarkupCause> {
        match self.values.into_iter().next() {
            Some((key, value)) => Err(MarkupCause::Unexpected {
                tag: self.name.into(),
                found: if key == MAIN {
                    format!("={value}")
                } else {
                    key.into()
                },
            }),
            None => Ok(self.name),
        }
    }
}

/// A value with its arguments. It loses the isolates that a translation puts around its own.
pub(super) fn fill_in(
    mut rest: &str,
    arguments: Option<Arguments<'_>>,
) -> Result<String, MarkupCause> {
    let mut value = String::new();
    while let Some((arguments, brace)) = arguments.zip(rest.find(['{', '}'])) {
        value.extend(rest[..brace].split(is_isolate));
        let (braced, length) = read_braced(&rest[brace..], arguments)?;
        match braced {
            Braced::Brace(brace) => value.push_str(brace),
            Braced::Argument(text) => value.push_str(&text),
        }
        rest = &rest[brace + length..];
    }
    value.extend(rest.split(is_isolate));
    if value.len() > Markup::MAX_TAG_BYTES {
        return Err(MarkupCause::TagTooLong);
    }
    Ok(value)
}
