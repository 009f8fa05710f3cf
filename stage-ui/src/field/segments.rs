//! Where graphemes, words and paragraphs start and end. Offsets are in bytes, and the only line end
//! in a field's text is `'\n'`.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

pub(super) fn grapheme_count(text: &str) -> usize {
    text.graphemes(true).count()
}

/// The paragraph that an offset is in, without its line end.
pub(super) fn paragraph_at(text: &str, at: usize) -> Range<usize> {
    let at = text.floor_char_boundary(at);
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    start..text[at..].find('\n').map_or(text.len(), |end| at + end)
}

/// The grapheme that holds a byte. Past the last one, it is the empty range at the end.
pub(super) fn grapheme_at(text: &str, at: usize) -> Range<usize> {
    // Flags pair up from the start of their run, so a boundary depends on all that precedes it.
    let start = paragraph_at(text, at).start;
    (text[start..].grapheme_indices(true))
        .map(|(offset, grapheme)| start + offset..start + offset + grapheme.len())
        .find(|grapheme| at < grapheme.end)
        .unwrap_or(text.len()..text.len())
}

/// The last boundary between graphemes that is not after `at`.
pub(super) fn floor(text: &str, at: usize) -> usize {
    grapheme_at(text, at).start
}

/// The first boundary between graphemes that is not before `at`.
pub(super) fn ceil(text: &str, at: usize) -> usize {
    at.checked_sub(1).map_or(0, |at| grapheme_at(text, at).end)
}

/// The longest start of a text that has at most this many bytes, and splits no grapheme.
pub(super) fn truncated(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        text
    } else {
        &text[..floor(text, bytes)]
    }
}

/// The words in order. A run of punctuation or symbols counts as one, and only blanks lie between them.
pub(super) fn words(text: &str) -> Vec<Range<usize>> {
    let mut starts = text.split_word_bound_indices().map(|(at, _)| at).peekable();
    let (mut words, mut after_symbol) = (Vec::<Range<usize>>::new(), false);
    for (at, grapheme) in text.grapheme_indices(true) {
        if grapheme.chars().all(char::is_whitespace) {
            continue;
        }
        while starts.next_if(|&start| start < at).is_some() {}
        let is_symbol = !grapheme.chars().any(char::is_alphanumeric);
        let joins = starts.peek() != Some(&at) || (is_symbol && after_symbol);
        match words.last_mut() {
            Some(word) if joins && word.end == at => word.end += grapheme.len(),
            _ => words.push(at..at + grapheme.len()),
        }
        after_symbol = is_symbol;
    }
    words
}

/// The start of the word that is before an offset, or around it.
pub(super) fn previous_word_start(text: &str, at: usize) -> usize {
    let mut starts = words(text).into_iter().map(|word| word.start);
    starts.rfind(|&start| start < at).unwrap_or(0)
}

/// The end of the word that is after an offset, or around it.
pub(super) fn next_word_end(text: &str, at: usize) -> usize {
    let mut ends = words(text).into_iter().map(|word| word.end);
    ends.find(|&end| end > at).unwrap_or(text.len())
}

/// The word or the run of blanks that holds a byte, within its paragraph.
pub(super) fn word_at(text: &str, at: usize) -> Range<usize> {
    let mut blanks = paragraph_at(text, at);
    for word in words(text) {
        if word.contains(&at) {
            return word;
        } else if word.end <= at {
            blanks.start = blanks.start.max(word.end);
        } else {
            blanks.end = blanks.end.min(word.start);
        }
    }
    blanks
}
