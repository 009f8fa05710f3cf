//! JSON for the readers of this workspace, with errors that give a line and a column.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::error::Category;

use crate::Cause;

/// Reads a whole file.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Cause> {
    serde_json::from_str(text).map_err(|error| explain(text, &error))
}

/// An error that serde_json gave for `text`, with its column counted in characters.
fn explain(text: &str, error: &serde_json::Error) -> Cause {
    let (line, byte) = (error.line(), error.column());
    let full = error.to_string();
    let cause = full
        .rsplit_once(" at line ")
        .map_or(&*full, |(cause, _)| cause);
    let message = match error.classify() {
        Category::Eof => "the JSON is cut off".into(),
        Category::Syntax => format!("this is not valid JSON: {cause}"),
        // An artist does not know Rust's names for numbers.
        Category::Data | Category::Io => match cause.rsplit_once(", expected ") {
            Some((found, "f32" | "f64")) => format!("{found}, expected a number"),
            _ => cause.into(),
        },
    };
    let characters = text
        .lines()
        .nth(line.saturating_sub(1))
        .unwrap_or("")
        .char_indices();
    Cause::Syntax {
        line: line.max(1) as u32,
        column: characters.take_while(|&(at, _)| at < byte).count().max(1) as u32,
        message,
    }
}

/// The first key of the outermost object that is one of `wanted`. It reads no further than that.
pub fn first_key_among<'a>(text: &str, wanted: &[&'a str]) -> Option<&'a str> {
    let mut found = None;
    let search = Search {
        wanted,
        found: &mut found,
    };
    // A fault only ends the search: the file's reader reports it. Stopping early counts as one too.
    _ = serde_json::Deserializer::from_str(text).deserialize_map(search);
    found
}

struct Search<'a, 'b> {
    wanted: &'b [&'a str],
    found: &'b mut Option<&'a str>,
}

impl<'de> Visitor<'de> for Search<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key::<String>()? {
            *self.found = self.wanted.iter().copied().find(|wanted| *wanted == key);
            if self.found.is_some() {
                break;
            }
            object.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
