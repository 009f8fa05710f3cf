//! What a field lets in. All text comes through here, however it arrives.

use stage_text::Fonts;
use unicode_segmentation::UnicodeSegmentation;

use super::segments;

/// The longest emoji has 35 bytes. With no limit, one letter under a pile of accents could be as long as
/// a whole text, whatever the field's own limit.
const MAX_GRAPHEME_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rules {
    pub(super) multiline: bool,
    /// In graphemes.
    pub(super) max_length: Option<usize>,
    pub(super) filter: Option<fn(char) -> bool>,
}

impl Rules {
    /// The characters that may be in the field. Each kind of line end becomes `'\n'`, or in a field
    /// of one line a space, as does a tab. Other control characters are dropped.
    pub(super) fn clean(&self, text: &str) -> String {
        let text = if self.multiline {
            text
        } else {
            // A line that was copied whole brings its line end along.
            text.trim_matches(is_line_end)
        };
        let text = text.replace("\r\n", "\n");
        let plain = text.chars().filter_map(|character| match character {
            '\t' if self.multiline => Some('\t'),
            '\t' => Some(' '),
            _ if is_line_end(character) => Some(if self.multiline { '\n' } else { ' ' }),
            _ => (!character.is_control()).then_some(character),
        });
        let allowed: String = plain
            .filter(|&it| self.filter.is_none_or(|allows| allows(it)))
            .collect();
        (allowed.graphemes(true))
            .map(|grapheme| &grapheme[..grapheme.floor_char_boundary(MAX_GRAPHEME_BYTES)])
            .collect()
    }

    /// How many bytes of `new` fit between `before` and `after`. An accent that joins the last
    /// grapheme of `before` takes no room.
    pub(super) fn fitting(&self, before: &str, new: &str, after: &str) -> usize {
        let joined = [before, new].concat();
        let seam = segments::grapheme_at(&joined, before.len());
        if seam.len() > MAX_GRAPHEME_BYTES {
            return 0;
        }
        // Erasing can join graphemes too, so the limit on their number is also one on all their bytes.
        let most_bytes = (self
            .max_length
            .unwrap_or(usize::MAX)
            .saturating_mul(MAX_GRAPHEME_BYTES))
        .min(Fonts::MAX_TEXT_BYTES);
        let mut end = segments::truncated(&joined, most_bytes.saturating_sub(after.len())).len();
        if let Some(most) = self.max_length {
            let room = most.saturating_sub(segments::grapheme_count(after));
            let first_too_many = joined.grapheme_indices(true).nth(room);
            end = first_too_many.map_or(end, |(at, _)| at.min(end));
        }
        end.saturating_sub(before.len())
    }
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
