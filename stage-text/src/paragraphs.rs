//! Cuts any string into paragraphs that are safe to shape.

/// The shaper takes time that grows with the square of a word's length.
const LONGEST_WORD: usize = 256;
const ZERO_WIDTH_SPACE: char = '\u{200b}';
const SOFT_HYPHEN: char = '\u{ad}';

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Paragraph {
    /// Without control characters and soft hyphens.
    pub(crate) text: String,
    /// The bytes of `text` before which a soft hyphen stood, ascending.
    pub(crate) soft_hyphens: Vec<usize>,
}

pub(crate) fn is_line_end(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Calls `each` with every paragraph. There is at least one.
pub(crate) fn for_each(text: &str, mut each: impl FnMut(&Paragraph)) {
    let (mut paragraph, mut word, mut previous) = (Paragraph::default(), 0, '\0');
    for next in text.chars() {
        match next {
            '\n' if previous == '\r' => {}
            _ if is_line_end(next) => {
                each(&paragraph);
                paragraph.text.clear();
                paragraph.soft_hyphens.clear();
                word = 0;
            }
            ' ' | '\t' => {
                paragraph.text.push(next);
                word = 0;
            }
            SOFT_HYPHEN if paragraph.soft_hyphens.last() == Some(&paragraph.text.len()) => {}
            SOFT_HYPHEN => paragraph.soft_hyphens.push(paragraph.text.len()),
            _ if next.is_control() => {}
            _ => {
                if word == LONGEST_WORD {
                    paragraph.text.push(ZERO_WIDTH_SPACE);
                    word = 0;
                }
                paragraph.text.push(next);
                word += 1;
            }
        }
        previous = next;
    }
    each(&paragraph);
}
