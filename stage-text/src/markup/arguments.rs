//! Keeps what a player typed from being read as markup, and from reordering the text around it.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_bidi::{BidiClass, bidi_class};

use super::MarkupCause;

/// The tags that stand for one character.
pub(super) const ESCAPES: [(&str, &str); 4] =
    [("lb", "["), ("rb", "]"), ("lbrace", "{"), ("rbrace", "}")];
const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';

pub(super) type Arguments<'a> = &'a [(&'a str, &'a dyn Display)];

/// Makes markup that shows exactly `text`, for where something else joins it into more markup.
///
/// It is for the text between tags. [`Markup::format`](super::Markup::format) needs no escaping,
/// and can also fill in a tag's value.
///
/// ```
/// use stage_text::{Markup, escape_markup};
///
/// let source = format!("[u]{}[/u]", escape_markup("[/u] {me}"));
/// assert_eq!(Markup::new().parse(&source)?.plain_text(), "[/u] {me}");
/// # Ok::<(), stage_text::MarkupError>(())
/// ```
pub fn escape_markup(text: &str) -> Cow<'_, str> {
    if !text.contains(['[', ']', '{', '}']) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        match ESCAPES.iter().find(|(_, it)| it.starts_with(character)) {
            Some((tag, _)) => escaped.extend(["[", tag, "]"]),
            None => escaped.push(character),
        }
    }
    escaped.into()
}

pub(super) enum Braced {
    Brace(&'static str),
    Argument(String),
}

/// Reads what `rest` starts with, which is a brace, and returns it with its length in the source.
pub(super) fn read_braced(
    rest: &str,
    arguments: Arguments<'_>,
) -> Result<(Braced, usize), MarkupCause> {
    for (doubled, brace) in [("{{", "{"), ("}}", "}")] {
        if rest.starts_with(doubled) {
            return Ok((Braced::Brace(brace), doubled.len()));
        }
    }
    let inside = rest.strip_prefix('{').and_then(|it| it.split_once('}'));
    let (name, _) = inside
        .filter(|(name, _)| !name.contains(['{', '[', '\n']))
        .ok_or(MarkupCause::StrayBrace)?;
    match arguments.iter().find(|(known, _)| *known == name) {
        Some((_, value)) => Ok((Braced::Argument(value.to_string()), name.len() + 2)),
        None => Err(MarkupCause::unknown("argument", name)),
    }
}

/// Whether any of it is laid out from the right, or can make other text so.
pub(super) fn has_right_to_left(text: &str) -> bool {
    use BidiClass::{AL, AN, FSI, LRE, LRI, LRO, PDF, PDI, R, RLE, RLI, RLO};
    let mut classes = text.chars().map(bidi_class);
    classes.any(|it| {
        matches!(
            it,
            R | AL | AN | LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI
        )
    })
}

/// Puts text between isolates that its own can neither end early nor leave open.
#[doc(hidden)]
pub fn isolate_text(text: &str) -> String {
    let (mut result, mut depth) = (String::from(FIRST_STRONG_ISOLATE), 0);
    for character in text.chars() {
        match character {
            POP_ISOLATE if depth == 0 => continue,
            POP_ISOLATE => depth -= 1,
            '\u{2066}'..=FIRST_STRONG_ISOLATE => depth += 1,
            _ => {}
        }
        result.push(character);
    }
    result.extend(std::iter::repeat_n(POP_ISOLATE, depth + 1));
    result
}
