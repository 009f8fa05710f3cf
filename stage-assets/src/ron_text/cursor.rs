//! Steps through brackets and field names, and leaves each value to ron.
//!
//! Given the whole tree, ron would recurse, at 10 kB of stack a level in a debug build.

use serde::de::DeserializeOwned;

use super::ron_options;
use crate::Cause;

#[derive(Clone, Debug)]
pub struct Cursor<'a> {
    text: &'a str,
    /// The text from the next token on.
    rest: &'a str,
    options: ron::Options,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Result<Self, Cause> {
        let mut cursor = Self {
            text,
            rest: text,
            options: ron_options(),
        };
        cursor.skip(0)?;
        Ok(cursor)
    }

    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub fn error(&self, message: impl Into<String>) -> Cause {
        self.error_at(self.offset(), message)
    }

    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> Cause {
        error_at(self.text, offset, message.into())
    }

    pub fn is_at_string(&self) -> bool {
        ["\"", "r\"", "r#"]
            .iter()
            .any(|start| self.rest.starts_with(start))
    }

    pub fn take(&mut self, token: &str) -> Result<bool, Cause> {
        let found = self.rest.starts_with(token);
        if found {
            self.skip(token.len())?;
        }
        Ok(found)
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Cause> {
        if self.take(token)? {
            Ok(())
        } else {
            Err(self.expected(&format!("`{token}`")))
        }
    }

    pub fn expect_end(&self) -> Result<(), Cause> {
        match self.rest {
            "" => Ok(()),
            _ => Err(self.expected("the end of the file")),
        }
    }

    /// Enters a struct, which may be written with its name.
    pub fn open(&mut self, name: &str) -> Result<(), Cause> {
        self.take(name)?;
        self.expect("(")
    }

    /// Steps over the comma after an item, which the last before `close` need not have.
    pub fn end_item(&mut self, close: &str) -> Result<(), Cause> {
        if self.take(",")? || self.rest.starts_with(close) {
            Ok(())
        } else {
            Err(self.expected(&format!("`,` or `{close}`")))
        }
    }

    /// Steps up to the value of the next field, and gives its place in `names`; `None` after
    /// leaving the struct.
    pub fn field(&mut self, names: &[&str], seen: &mut Seen) -> Result<Option<usize>, Cause> {
        if self.take(")")? {
            return Ok(None);
        }
        let ends_name = |next: char| !next.is_alphanumeric() && next != '_';
        let name = self.rest.split(ends_name).next().unwrap_or("");
        let Some(index) = names.iter().position(|known| *known == name) else {
            return Err(match name {
                "" => self.expected("a field or `)`"),
                _ => self.error(format!(
                    "unexpected field named `{name}`, expected one of `{}`",
                    names.join("`, `")
                )),
            });
        };
        if seen.has(index) {
            return Err(self.error(format!("the field `{name}` is given twice")));
        }
        seen.add(index);
        self.skip(name.len())?;
        self.expect(":")?;
        Ok(Some(index))
    }

    pub fn value<T: DeserializeOwned>(&mut self) -> Result<T, Cause> {
        let mut ron = self.ron()?;
        let value = T::deserialize(&mut ron);
        let value = value.map_err(|error| self.ron_error(&ron.span_error(error)))?;
        self.skip(self.rest.len() - ron.remainder().len())?;
        Ok(value)
    }

    /// Steps over this many bytes, and then over space, comments and attributes.
    fn skip(&mut self, bytes: usize) -> Result<(), Cause> {
        self.rest = self.rest[bytes..].trim_start();
        if self.rest.starts_with(['/', '#']) {
            let left = self.ron()?.remainder().len();
            self.rest = &self.rest[self.rest.len() - left..];
        }
        Ok(())
    }

    fn ron(&self) -> Result<ron::Deserializer<'a>, Cause> {
        ron::Deserializer::from_str_with_options(self.rest, &self.options)
            .map_err(|error| self.ron_error(&error))
    }

    fn expected(&self, what: &str) -> Cause {
        match self.rest.chars().next() {
            Some(found) => self.error(format!("expected {what}, but found {found:?}")),
            None => self.error(format!("the file is cut off: expected {what}")),
        }
    }

    /// ron counts from where it was set to work.
    fn ron_error(&self, error: &ron::error::SpannedError) -> Cause {
        let ron::error::Position { line, col } = error.span.start;
        let lines = self.rest.split_inclusive('\n').take(line.saturating_sub(1));
        let line_start: usize = lines.map(str::len).sum();
        let before = self.rest[line_start..].chars().take(col.saturating_sub(1));
        let offset = self.offset() + line_start + before.map(char::len_utf8).sum::<usize>();
        let mut message = error.code.to_string();
        if let Some(first) = message.get_mut(..1) {
            first.make_ascii_lowercase();
        }
        error_at(self.text, offset, message)
    }
}

/// Which fields of a struct are spelt out, by their places in its list of names.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seen(u64);

impl Seen {
    pub fn has(self, field: usize) -> bool {
        self.0 & 1 << field != 0
    }

    pub fn add(&mut self, field: usize) {
        self.0 |= 1 << field;
    }
}

pub fn error_at(text: &str, offset: usize, message: String) -> Cause {
    let lines = text[..offset].rsplit('\n');
    Cause::Syntax {
        line: lines.clone().count() as u32,
        column: lines.take(1).flat_map(str::chars).count() as u32 + 1,
        message,
    }
}
