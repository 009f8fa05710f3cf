//! A formatted message whose arguments are still marked.
//!
//! How an argument must be written depends on whether it lands inside a tag, which only the whole
//! text shows. The marks are Unicode's noncharacters, which no real text holds.

use std::fmt::{Display, Write};

use stage_text::{Markup, MarkupError, RichText, escape_markup, isolate_text};

const START: char = '\u{fdd0}';
const END: char = '\u{fdd1}';
/// A decimal comma, which is a point inside a tag.
pub(super) const COMMA: char = '\u{fdd2}';

pub(super) struct Draft(pub(super) String);

impl Draft {
    /// Text that must stay text. A single word is safe anywhere, and is left bare so that it can
    /// choose a variant.
    pub(super) fn quote(text: &str) -> Self {
        let is_word = |it: char| it.is_ascii_alphanumeric() || "-_".contains(it);
        if text.chars().all(is_word) {
            return Self(text.into());
        }
        Self(format!(
            "{START}{}{END}",
            text.replace([START, END, COMMA], "")
        ))
    }

    pub(super) fn to_plain(&self) -> String {
        let mut plain = String::new();
        for (own, argument) in self.pieces() {
            plain += &own.replace(COMMA, ",");
            plain += &contained(argument.unwrap_or(""));
        }
        plain
    }

    /// For `Markup::parse`, which cannot escape inside a tag, so there it writes bytes as a URL does.
    pub(super) fn to_markup(&self) -> String {
        self.write_markup(1, |argument, out| {
            for byte in argument.bytes() {
                match byte.is_ascii_alphanumeric() || b"#.-_:".contains(&byte) {
                    true => out.push(byte.into()),
                    false => _ = write!(out, "%{byte:02X}"),
                }
            }
        })
    }

    pub(super) fn to_rich(&self, markup: &Markup) -> Result<RichText, MarkupError> {
        let mut values = Vec::new();
        let source = self.write_markup(2, |argument, out| {
            _ = write!(out, "{{{}}}", values.len());
            values.push((values.len().to_string(), argument));
        });
        let named = values
            .iter()
            .map(|(name, value)| (&**name, value as &dyn Display));
        markup.format(&source, &named.collect::<Vec<_>>())
    }

    /// Each of the message's own braces is written `braces` times.
    fn write_markup<'a>(
        &'a self,
        braces: usize,
        mut write_in_tag: impl FnMut(&'a str, &mut String),
    ) -> String {
        // Where the open tag starts in `out`. The name of an image counts as part of its tag.
        let (mut out, mut tag) = (String::new(), None);
        for (own, argument) in self.pieces() {
            for character in own.chars() {
                match (character, tag) {
                    (COMMA, Some(_)) => out.push('.'),
                    (COMMA, None) => out.push(','),
                    ('\u{2068}' | '\u{2069}', Some(_)) => {}
                    ('{' | '}', _) => out.extend(std::iter::repeat_n(character, braces)),
                    _ => out.push(character),
                }
                let is_image =
                    |&start: &usize| out[start..].split([']', '=', ' ']).next() == Some("img");
                match character {
                    '[' => tag = Some(out.len()),
                    ']' => tag = tag.filter(is_image),
                    _ => {}
                }
            }
            match (argument, tag) {
                (Some(argument), Some(_)) => write_in_tag(argument, &mut out),
                (Some(argument), None) => out += &escape_markup(&contained(argument)),
                (None, _) => {}
            }
        }
        out
    }

    /// Each stretch of the message's own text, with the argument that follows it.
    fn pieces(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.0
            .split(END)
            .map(|piece| match piece.split_once(START) {
                Some((own, argument)) => (own, Some(argument)),
                None => (piece, None),
            })
    }
}

/// Fluent's isolates hold letters of either direction, but an argument's own controls can end them.
fn contained(argument: &str) -> String {
    match argument.contains(|it| matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')) {
        true => isolate_text(argument),
        false => argument.into(),
    }
}
