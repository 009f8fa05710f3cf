//! The typed attributes of an element, and errors that know its place.

use std::fmt::Display;
use std::str::FromStr;

use stage_assets::Cause;
use stage_core::Color;
use stage_core::glam::{Vec2, vec2};

pub(super) use super::document::Element;
use super::place::{fault_at, place, unsupported_at};
use crate::error::quoted;

impl<'a> Element<'a> {
    pub(super) fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub(super) fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    pub(super) fn needed(self, name: &str) -> Result<&'a str, Cause> {
        self.attribute(name).ok_or_else(|| self.lacks(name))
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
            let (subject, at) = self.locate(name);
            let message = format!("{subject} is {}, but must be {expected}", quoted(text));
            fault_at(self.start().0, at, message)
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

    /// The value for the word in an attribute, or the first if it is missing or empty.
    pub(super) fn choice<T: Copy>(
        self,
        name: &str,
        what: &str,
        words: &[(&str, T)],
    ) -> Result<T, Cause> {
        let word = self.attribute(name).map(str::trim);
        let word = word.filter(|word| !word.is_empty()).unwrap_or(words[0].0);
        let found = words.iter().find(|(known, _)| *known == word);
        found.map(|&(_, value)| value).ok_or_else(|| {
            let what = format!("the {what} {}", quoted(word));
            unsupported_at(self.start().0, self.locate(name).1, what)
        })
    }

    pub(super) fn line(self) -> u32 {
        let (file, at) = self.start();
        place(file, at).0
    }

    pub(super) fn fault(self, message: impl Display) -> Cause {
        let (file, at) = self.start();
        fault_at(file, at, message.to_string())
    }

    /// A fault that follows the text `before` within this element.
    pub(super) fn fault_after(self, before: &str, message: String) -> Cause {
        let (line, column) = match (
            place(self.start().0, self.text_start()),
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
        self.fault(self.describe_missing(name))
    }

    pub(super) fn unsupported(self, what: impl Display) -> Cause {
        let (file, at) = self.start();
        unsupported_at(file, at, what)
    }
}

pub(super) fn parsed<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

/// The number of a tile. Some exporters write that of a flipped one as negative, and scripts that
/// write JSON may quote it or give it a point.
pub(super) fn gid(text: &str) -> Option<u32> {
    parsed(text).or_else(|| {
        let text = text.trim_matches('"');
        let text = text.strip_suffix(".0").unwrap_or(text);
        parsed(text).or_else(|| parsed(text).map(i32::cast_unsigned))
    })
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
