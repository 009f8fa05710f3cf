//! Cuts any string into paragraphs that are safe to shape.

/// The shaper takes time that grows with the square of a word's length.
const LONGEST_WORD: usize = 256;
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Calls `each` with every paragraph, without its control characters. There is at least one.
pub(crate) fn for_each(text: &str, mut each: impl FnMut(&str)) {
    let (mut paragraph, mut word, mut previous) = (String::new(), 0, '\0');
    for next in text.chars() {
        match next {
            '\n' if previous == '\r' => {}
            '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
                each(&paragraph);
                paragraph.clear();
                word = 0;
            }
            ' ' | '\t' => {
                paragraph.push(next);
                word = 0;
            }
            _ if next.is_control() => {}
            _ => {
                if word == LONGEST_WORD {
                    paragraph.push(ZERO_WIDTH_SPACE);
                    word = 0;
                }
                paragraph.push(next);
                word += 1;
            }
        }
        previous = next;
    }
    each(&paragraph);
}
