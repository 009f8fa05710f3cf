//! XML within limits, with typed attributes and errors that know their place.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use roxmltree::{Document, Error, Node, ParsingOptions};
use stage_assets::{Cause, Limits};
use stage_core::Color;
use stage_core::glam::{Vec2, vec2};

/// Groups and properties are read by recursion, and this many levels fit any thread's stack.
const DEEPEST: u64 = 512;

/// The parser compares every attribute of a tag with every other.
const MOST_ATTRIBUTES: usize = 256;

/// Parses a file whose root must be `root`.
pub(super) fn parse<'a>(text: &'a str, root: &str, limits: &Limits) -> Result<Document<'a>, Cause> {
    if text.trim_start().starts_with('{') {
        return Err(Cause::Unsupported(format!(
            "a JSON {root} (save it from Tiled as XML)"
        )));
    }
    screen(text, limits)?;
    // Old versions of Tiled name a DTD, which is never fetched.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream | Error::NoRootNode => fault_at(
            text,
            text.len(),
            format!("the file is cut off before the end of its <{root}>"),
        ),
        _ => Cause::Syntax {
            line: error.pos().row,
            column: error.pos().col,
            message: format!(
                "this is not well-formed XML: {}",
                error
                    .to_string()
                    .replace(&format!(" at {}", error.pos()), "")
            ),
        },
    })?;
    match Element::root(&document) {
        found if found.name() == root => Ok(document),
        found => Err(found.fault(format_args!(
            "this is not a Tiled {root}: its root is <{}>",
            found.name()
        ))),
    }
}

/// Refuses, in one pass and before parsing, what would make parsing costly.
fn screen(text: &str, limits: &Limits) -> Result<(), Cause> {
    if let Some(at) = text.find("<!ENTITY") {
        return Err(unsupported_at(text, at, "a declaration of an XML entity"));
    }
    let allowed = limits.nesting.min(DEEPEST);
    let (mut rest, mut depth) = (text, 0_u64);
    while let Some(start) = rest.find('<') {
        rest = &rest[start..];
        let at = text.len() - rest.len();
        let markup = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        if let Some((open, close)) = markup.into_iter().find(|(open, _)| rest.starts_with(open)) {
            rest = rest[open.len()..]
                .split_once(close)
                .map_or("", |(_, after)| after);
            continue;
        }
        let (tag, values) = tag(rest);
        rest = &rest[tag.len()..];
        if values > MOST_ATTRIBUTES {
            return Err(fault_at(
                text,
                at,
                format!("this tag has over {MOST_ATTRIBUTES} attributes"),
            ));
        } else if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with("<!") && !tag.ends_with("/>") {
            depth += 1;
        }
        if depth > allowed {
            return Err(Cause::TooLarge {
                found: format!("{depth} levels deep, on line {}", place(text, at).0),
                limit: "nesting",
                allowed,
            });
        }
    }
    Ok(())
}

/// The tag that `text` starts with, and how many quoted values it has.
fn tag(text: &str) -> (&str, usize) {
    let (mut quote, mut values) = (None, 0);
    for (index, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return (&text[..=index], values),
            (None, b'"' | b'\'') => (quote, values) = (Some(byte), values + 1),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    (text, values)
}

fn place(text: &str, at: usize) -> (u32, u32) {
    let lines = text[..at].split('\n');
    let column = lines
        .clone()
        .next_back()
        .map_or(0, |line| line.chars().count());
    (lines.count() as u32, column as u32 + 1)
}

fn fault_at(text: &str, at: usize, message: String) -> Cause {
    let (line, column) = place(text, at);
    Cause::Syntax {
        line,
        column,
        message,
    }
}

fn unsupported_at(text: &str, at: usize, what: impl Display) -> Cause {
    Cause::Unsupported(format!("{what}, on line {},", place(text, at).0))
}

/// A user's text, short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a>(Node<'a, 'a>);

impl<'a> Element<'a> {
    pub(super) fn root(document: &'a Document<'a>) -> Self {
        Self(document.root_element())
    }

    pub(super) fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.0.children().filter(Node::is_element).map(Self)
    }

    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        self.0
            .descendants()
            .skip(1)
            .filter(Node::is_element)
            .map(Self)
    }

    pub(super) fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub(super) fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    /// Its text, even where a comment splits that.
    pub(super) fn text(self) -> Cow<'a, str> {
        let mut parts = self
            .0
            .children()
            .filter(Node::is_text)
            .filter_map(|node| node.text());
        let first = Cow::from(parts.next().unwrap_or(""));
        parts.fold(first, |text, part| text + part)
    }

    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.0.attribute(name)
    }

    pub(super) fn string(self, name: &str) -> String {
        self.attribute(name).unwrap_or("").into()
    }

    /// Tiled has written this under both names.
    pub(super) fn class(self) -> Option<&'a str> {
        ["class", "type"]
            .into_iter()
            .find_map(|name| self.attribute(name).filter(|class| !class.is_empty()))
    }

    /// An attribute, if it is there, read by `read`. `expected` ends the error if that fails.
    pub(super) fn read<T>(
        self,
        name: &str,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Cause> {
        let Some(text) = self.attribute(name) else {
            return Ok(None);
        };
        let fault = || {
            self.fault(format_args!(
                "`{name}` of <{}> is {}, but must be {expected}",
                self.name(),
                quoted(text)
            ))
        };
        read(text.trim()).map(Some).ok_or_else(fault)
    }

    pub(super) fn count(self, name: &str) -> Result<Option<u32>, Cause> {
        self.read(name, "a whole number from 0 up", parsed)
    }

    pub(super) fn integer(self, name: &str) -> Result<i32, Cause> {
        Ok(self.read(name, "a whole number", parsed)?.unwrap_or(0))
    }

    pub(super) fn needed_count(self, name: &str) -> Result<u32, Cause> {
        self.count(name)?.ok_or_else(|| self.lacks(name))
    }

    /// A size that must be there, and cannot be zero.
    pub(super) fn side(self, name: &str) -> Result<u32, Cause> {
        let side = self.read(name, "a whole number from 1 up", |text| {
            parsed(text).filter(|&side| side > 0)
        })?;
        side.ok_or_else(|| self.lacks(name))
    }

    pub(super) fn number(self, name: &str) -> Result<Option<f32>, Cause> {
        self.read(name, "a finite number", finite)
    }

    pub(super) fn pair(self, x: &str, y: &str, default: Vec2) -> Result<Vec2, Cause> {
        Ok(vec2(
            self.number(x)?.unwrap_or(default.x),
            self.number(y)?.unwrap_or(default.y),
        ))
    }

    pub(super) fn flag(self, name: &str) -> Result<Option<bool>, Cause> {
        self.read(name, "0 or 1", boolean)
    }

    pub(super) fn color(self, name: &str) -> Result<Option<Color>, Cause> {
        if self.attribute(name) == Some("") {
            return Ok(None);
        }
        self.read(name, "#RRGGBB or #AARRGGBB", color)
    }

    /// The value for the word in an attribute, or the first if it is missing.
    pub(super) fn choice<T: Copy>(
        self,
        name: &str,
        what: &str,
        words: &[(&str, T)],
    ) -> Result<T, Cause> {
        let word = self.attribute(name).map_or(words[0].0, str::trim);
        let found = words.iter().find(|(known, _)| *known == word);
        found
            .map(|&(_, value)| value)
            .ok_or_else(|| self.unsupported(format_args!("the {what} {}", quoted(word))))
    }

    pub(super) fn line(self) -> u32 {
        place(self.0.document().input_text(), self.0.range().start).0
    }

    pub(super) fn fault(self, message: impl Display) -> Cause {
        fault_at(
            self.0.document().input_text(),
            self.0.range().start,
            message.to_string(),
        )
    }

    /// A fault that follows the text `before` within this element.
    pub(super) fn fault_after(self, before: &str, message: String) -> Cause {
        let start = self.0.first_child().unwrap_or(self.0).range().start;
        let (line, column) = match (
            place(self.0.document().input_text(), start),
            place(before, before.len()),
        ) {
            ((line, column), (1, further)) => (line, column + further - 1),
            ((line, _), (lines, column)) => (line + lines - 1, column),
        };
        Cause::Syntax {
            line,
            column,
            message,
        }
    }

    pub(super) fn lacks(self, name: &str) -> Cause {
        self.fault(format_args!(
            "<{}> needs the attribute `{name}`",
            self.name()
        ))
    }

    pub(super) fn unsupported(self, what: impl Display) -> Cause {
        unsupported_at(self.0.document().input_text(), self.0.range().start, what)
    }
}

pub(super) fn parsed<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

pub(super) fn finite(text: &str) -> Option<f32> {
    parsed(text).filter(|number: &f32| number.is_finite())
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    let is = |word: &str| text.eq_ignore_ascii_case(word);
    (is("1") || is("true") || is("0") || is("false")).then(|| is("1") || is("true"))
}

pub(super) fn color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    if !matches!(digits.len(), 6 | 8) || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Color::from_bytes([
        r,
        g,
        b,
        if digits.len() == 6 { 255 } else { a },
    ]))
}
