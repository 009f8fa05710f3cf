//! Splits a BMFont file into records: a line of the text format, or a tag of the XML one.
//!
//! Both are a name and then `key=value` pairs. Exporters print values without escaping them, as in
//! `letter="""` and `face="Tom & Jo"`, so an XML parser would refuse real files.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::FontError;

/// No record that is read has half as many.
const MAX_FIELDS: usize = 64;

pub(super) struct Records<'a> {
    text: &'a str,
    rest: &'a str,
    pub(super) is_xml: bool,
    /// The last record's line, and where in `text` it started.
    line: u32,
    start: usize,
}

pub(super) struct Record<'a> {
    pub(super) name: &'a str,
    pub(super) line: u32,
    text: &'a str,
    start: usize,
    /// Each key and value, with the key's place in `text`.
    fields: Vec<(&'a str, &'a str, usize)>,
}

impl<'a> Records<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            text,
            rest: text,
            is_xml: text.trim_start().starts_with('<'),
            line: 1,
            start: 0,
        }
    }

    fn place(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn take_until(&mut self, stop: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = (self.rest).split_at(self.rest.find(stop).unwrap_or(self.rest.len()));
        taken
    }

    fn skip_spaces(&mut self) {
        let is_xml = self.is_xml;
        self.take_until(|it| !it.is_whitespace() || (!is_xml && is_line_end(it)));
    }

    fn word(&mut self) -> &'a str {
        let is_xml = self.is_xml;
        let word = self.take_until(|it| it.is_whitespace() || it == '=' || (is_xml && it == '>'));
        word.strip_suffix('/').filter(|_| is_xml).unwrap_or(word)
    }

    /// What follows an equals sign.
    fn value(&mut self) -> &'a str {
        self.skip_spaces();
        let is_xml = self.is_xml;
        let is_quote = |it: &char| *it == '"' || (is_xml && *it == '\'');
        let Some(quote) = self.rest.chars().next().filter(is_quote) else {
            let (before, word) = (self.rest, self.word());
            if self.rest.starts_with('=') {
                // The value is empty, and that was the next key.
                self.rest = before;
                return "";
            }
            return word;
        };
        let inside = &self.rest[1..];
        let ends_value = |it: char| it.is_whitespace() || (is_xml && "/?>".contains(it));
        let end = inside.char_indices().find(|&(at, it)| {
            let closes = it == quote && inside[at + 1..].chars().next().is_none_or(ends_value);
            closes || (!is_xml && is_line_end(it))
        });
        let (value, rest) = inside.split_at(end.map_or(inside.len(), |(at, _)| at));
        self.rest = rest.strip_prefix(quote).unwrap_or(rest);
        value
    }

    /// Moves to the name of the next record.
    fn seek(&mut self) -> Option<()> {
        self.rest = self.rest.trim_start();
        while self.is_xml {
            (_, self.rest) = self.rest.split_once('<')?;
            match self.rest.strip_prefix("!--") {
                Some(comment) => (_, self.rest) = comment.split_once("-->")?,
                None => break,
            }
        }
        (!self.rest.is_empty()).then_some(())
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        self.seek()?;
        let start = self.place();
        self.line += self.text[self.start..start].matches('\n').count() as u32;
        self.start = start;
        let (name, mut fields) = (self.word(), Vec::new());
        loop {
            self.skip_spaces();
            let ends = |it| is_line_end(it) || (self.is_xml && it == '>');
            if self.rest.chars().next().is_none_or(ends) {
                break;
            }
            let (place, key) = (self.place(), self.word());
            self.skip_spaces();
            if let Some(rest) = self.rest.strip_prefix('=') {
                self.rest = rest;
                let value = self.value();
                if fields.len() < MAX_FIELDS {
                    fields.push((key, value, place));
                }
            }
        }
        Some(Record {
            name,
            line: self.line,
            text: self.text,
            start,
            fields,
        })
    }
}

impl<'a> Record<'a> {
    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.field(key).map(|&(_, value, _)| value)
    }

    /// A number that may be left out. Some exporters write fractions, which are rounded.
    pub(super) fn optional(
        &self,
        key: &str,
        range: RangeInclusive<i32>,
    ) -> Result<Option<i32>, FontError> {
        let Some(&(_, value, place)) = self.field(key) else {
            return Ok(None);
        };
        let (least, most) = range.into_inner();
        match value.trim().parse().map(f64::round) {
            Ok(number) if (least.into()..=most.into()).contains(&number) => Ok(Some(number as i32)),
            _ => {
                let value = String::from_iter(value.chars().take(40));
                let problem =
                    format!("`{key}` is {value:?}, and must be a number from {least} to {most}");
                Err(fault_at(self.text, place, problem))
            }
        }
    }

    pub(super) fn number(&self, key: &str, range: RangeInclusive<i32>) -> Result<i32, FontError> {
        (self.optional(key, range)?)
            .ok_or_else(|| self.fault(format_args!("this `{}` has no `{key}`", self.name)))
    }

    /// A setting that exporters also leave empty, or fill with anything.
    pub(super) fn setting(&self, key: &str) -> Option<i32> {
        let value = self.text(key)?.trim();
        let is_true = value.eq_ignore_ascii_case("true");
        if is_true { Some(1) } else { value.parse().ok() }
    }

    pub(super) fn fault(&self, problem: impl Display) -> FontError {
        fault_at(self.text, self.start, problem.to_string())
    }

    fn field(&self, key: &str) -> Option<&(&'a str, &'a str, usize)> {
        (self.fields.iter()).find(|(name, ..)| name.eq_ignore_ascii_case(key))
    }
}

pub(super) fn fault_at(text: &str, place: usize, message: String) -> FontError {
    let before = &text[..place];
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    FontError::Syntax {
        line: before.matches('\n').count() as u32 + 1,
        column: last_line.chars().count() as u32 + 1,
        message,
    }
}

/// Replaces XML's references to characters. An ampersand that starts none stays as it is.
pub(super) fn unescaped(value: &str) -> String {
    let referent = |name: &str| match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        }),
    };
    let mut parts = value.split('&');
    let mut text = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let known = (part.split_once(';')).and_then(|(name, rest)| Some((referent(name)?, rest)));
        let (character, rest) = known.unwrap_or(('&', part));
        text.push(character);
        text.push_str(rest);
    }
    text
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}
