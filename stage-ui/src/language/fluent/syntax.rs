//! Finds the first mistake in a file's syntax.

use fluent_bundle::FluentResource;
use fluent_syntax::parser::{ErrorKind, ParserError};

/// The parser recurses once for each `{` and `(`, and has no limit of its own.
const MOST_BRACKETS: usize = 256;

/// An offset in bytes, and what is wrong there.
pub(super) type Mistake = (usize, String);

/// Entries are parsed one by one, so that an unclosed brace is blamed on its own message.
pub(super) fn check(text: &str) -> Result<(), Mistake> {
    let mut start = 0;
    while start < text.len() {
        let entry = first_entry(&text[start..]);
        check_entry(entry.trim_end_matches([' ', '\n']))
            .map_err(|(offset, message)| (start + offset, message))?;
        start += entry.len();
    }
    Ok(())
}

/// Up to the next line that starts a message, a term or a comment.
fn first_entry(text: &str) -> &str {
    let starts_entry = |next: char| next.is_ascii_alphabetic() || "-#".contains(next);
    let mut line_starts = text.match_indices('\n').map(|(index, _)| index + 1);
    let next = line_starts.find(|&start| text[start..].starts_with(starts_entry));
    &text[..next.unwrap_or(text.len())]
}

fn check_entry(entry: &str) -> Result<(), Mistake> {
    if let Some((offset, _)) = entry.match_indices(['{', '(']).nth(MOST_BRACKETS) {
        let message = format!("a message may have at most {MOST_BRACKETS} of `{{` and `(`");
        return Err((offset, message));
    }
    let Err((offset, message)) = parse(entry) else {
        return Ok(());
    };
    // The parser forgets what was wrong within an attribute, and reports its line as a bad key.
    // Without its dot it reads as a message, whose mistake is kept.
    let (before, rest) = entry.split_at(offset);
    let attribute = rest.trim_start_matches(' ').strip_prefix('.');
    if let Some(attribute) = attribute.filter(|_| before.ends_with('\n'))
        && attribute
            .lines()
            .next()
            .is_some_and(|line| line.contains('='))
    {
        let start = entry.len() - attribute.len();
        parse(attribute).map_err(|(offset, message)| (start + offset, message))?;
        return Err((
            offset,
            "an attribute must follow its message directly".into(),
        ));
    }
    Err((offset, message))
}

/// The parser panics on `"\ué"`, as it cuts the letter in half. It treats alike all that is not
/// ASCII, so it is given a copy with none of that.
fn parse(entry: &str) -> Result<(), Mistake> {
    let ascii = |byte: u8| if byte.is_ascii() { byte.into() } else { '?' };
    match FluentResource::try_new(entry.bytes().map(ascii).collect()) {
        Ok(_) => Ok(()),
        Err((_, errors)) => Err(describe(entry, &errors)),
    }
}

/// Where the first error is in `text`, and its cause in a translator's words.
pub(super) fn describe(text: &str, errors: &[ParserError]) -> Mistake {
    let Some(error) = errors.first() else {
        return (0, "it is not in Fluent's syntax".into());
    };
    // A message whose text is indented by a tab is taken to have none.
    let tab = text.find("\n\t").filter(|&end| end < error.pos.end);
    let offset = tab.map_or(text.floor_char_boundary(error.pos.start), |end| end + 1);
    let (before, rest) = text.split_at(offset);
    let starts_line = before.is_empty() || before.ends_with('\n');
    let message = match &error.kind {
        _ if rest.trim_start_matches(' ').starts_with('\t') => {
            "Fluent takes spaces here, and not a tab".into()
        }
        _ if rest.starts_with(['\u{a0}', '\u{202f}', '\u{3000}']) => {
            "Fluent takes plain spaces here, and not a no-break or a wide one".into()
        }
        ErrorKind::ExpectedCharRange { .. } if starts_line => {
            match rest.trim_start_matches(' ').chars().next() {
                Some(mark @ ('[' | '*' | '.')) => {
                    format!("a line of text cannot start with `{mark}`; write {{\"{mark}\"}}")
                }
                _ => "expected a key that starts with a letter from a to z at the start of the \
                      line, or else indented text"
                    .into(),
            }
        }
        ErrorKind::ExpectedCharRange { range } if range.starts_with('\n') => {
            "the variants must start on a new line after `->`".into()
        }
        ErrorKind::ExpectedToken('=') => "expected `=` after the key, which is one word of ASCII \
                                          letters, digits, `-` and `_`"
            .into(),
        ErrorKind::ExpectedToken(token) => format!("expected `{token}`"),
        ErrorKind::MissingDefaultVariant => {
            "one variant must be the default, written as `*[other]`".into()
        }
        ErrorKind::ExpectedMessageField { entry_id }
        | ErrorKind::ExpectedTermField { entry_id } => {
            format!("`{entry_id}` has no text; for none, write {{\"\"}}")
        }
        kind => {
            let message = kind.to_string();
            let (first, rest) = message.split_at(message.ceil_char_boundary(1));
            first.to_lowercase() + rest
        }
    };
    (offset, message)
}
