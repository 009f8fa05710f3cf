//! Parsing XML within limits.

use roxmltree::{Document, Error, ParsingOptions};
use stage_assets::{Cause, Limits};

use super::document::{DEEPEST, Element};
use super::place::{fault_at, place, unsupported_at};

/// The parser compares every attribute of a tag with every other.
const MOST_ATTRIBUTES: usize = 256;

/// Parses a file whose root must be `root`.
pub(super) fn parse<'a>(text: &'a str, root: &str, limits: &Limits) -> Result<Document<'a>, Cause> {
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
    match Element::Xml(document.root_element()) {
        found if found.name() == root => Ok(document),
        // This is where classes were kept before projects had them.
        found if (found.name(), root) == ("objecttypes", "project") => Ok(document),
        found => Err(found.fault(format_args!(
            "this is not a Tiled {root}: its root is <{}>",
            found.name()
        ))),
    }
}

/// Refuses, in one pass and before parsing, what would make parsing costly.
fn screen(text: &str, limits: &Limits) -> Result<(), Cause> {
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
        if tag.starts_with("<!") && tag.contains('[') {
            return Err(unsupported_at(
                text,
                at,
                "a DTD that declares XML entities or anything else",
            ));
        } else if values > MOST_ATTRIBUTES {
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
