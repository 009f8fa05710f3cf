//! Cuts any string into paragraphs, and makes each safe to shape.

use crate::TextDirection;

/// The shaper takes time that grows with the square of a word's length.
const LONGEST_WORD: usize = 256;
const ZERO_WIDTH_SPACE: char = '\u{200b}';
const SOFT_HYPHEN: char = '\u{ad}';

#[derive(Debug, Default)]
pub(crate) struct Paragraph {
    /// Without control characters and soft hyphens.
    pub(crate) text: String,
    /// The bytes of `text` before which a soft hyphen stood, ascending.
    pub(crate) soft_hyphens: Vec<usize>,
    /// The length of the mark that `text` starts with to force its direction, or zero.
    pub(crate) mark_len: usize,
    /// Each byte of `text` that follows something dropped or added, with its byte in the source.
    shifts: Vec<(usize, usize)>,
}

impl Paragraph {
    /// `source` has no line ends.
    pub(crate) fn new(source: &str, direction: TextDirection) -> Self {
        // The shaping library takes a paragraph's direction from its first strong character.
        let mark = match direction {
            TextDirection::Auto => "",
            TextDirection::LeftToRight => "\u{200e}",
            TextDirection::RightToLeft => "\u{200f}",
        };
        let mut this = Self {
            text: String::with_capacity(mark.len() + source.len()),
            mark_len: mark.len(),
            ..Self::default()
        };
        this.text.push_str(mark);
        let (mut word, mut shift) = (0, 0);
        for (offset, next) in source.char_indices() {
            match next {
                ' ' | '\t' => word = 0,
                SOFT_HYPHEN => {
                    if this.soft_hyphens.last() != Some(&this.text.len()) {
                        this.soft_hyphens.push(this.text.len());
                    }
                    continue;
                }
                _ if next.is_control() => continue,
                _ if word == LONGEST_WORD => {
                    this.text.push(ZERO_WIDTH_SPACE);
                    word = 1;
                }
                _ => word += 1,
            }
            if offset.wrapping_sub(this.text.len()) != shift {
                shift = offset.wrapping_sub(this.text.len());
                this.shifts.push((this.text.len(), offset));
            }
            this.text.push(next);
        }
        this
    }

    /// The byte of the source that a byte of `text` came from.
    pub(crate) fn source_of(&self, offset: usize) -> usize {
        let passed = self.shifts.partition_point(|&(here, _)| here <= offset);
        let (here, there) = self.shifts[..passed].last().copied().unwrap_or_default();
        there + (offset - here)
    }
}

pub(crate) fn is_line_end(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub(crate) fn is_isolate(character: char) -> bool {
    matches!(character, '\u{2066}'..='\u{2069}')
}

/// Whether it only steers layout, and takes no room.
pub(crate) fn is_invisible(text: &str) -> bool {
    text.chars().all(|character| match character {
        SOFT_HYPHEN | ZERO_WIDTH_SPACE | '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => true,
        '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => true,
        _ => character.is_control() && character != '\t' && !is_line_end(character),
    })
}

/// Every paragraph without its line end, and the byte that it starts at. There is at least one.
pub(crate) fn split(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let rest = &text[start..];
        let Some((length, end)) = rest.match_indices(is_line_end).next() else {
            return Some((start, rest));
        };
        let is_pair = rest[length..].starts_with("\r\n");
        next = Some(start + length + end.len() + usize::from(is_pair));
        Some((start, &rest[..length]))
    })
}
