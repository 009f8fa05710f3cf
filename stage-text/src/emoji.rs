//! Chooses between a colour font and a plain one, where both have a character.
//!
//! The order of fallback alone would not do: the embedded font has plain faces and hearts, and a
//! colour font has digits that are only there to start a keycap.

use std::ops::Range;

use cosmic_text::skrifa::MetadataProvider;

use crate::Font;
use crate::library::EMBEDDED;
use crate::outline::Outline;

const AS_TEXT: char = '\u{fe0e}';
const AS_EMOJI: char = '\u{fe0f}';
const JOINER: char = '\u{200d}';
const KEYCAP: char = '\u{20e3}';

/// Whether a colour font may have a character only as a part of longer sequences.
pub(crate) fn is_part(character: char) -> bool {
    starts_keycap(character) || matches!(character, KEYCAP | '\u{1f1e6}'..='\u{1f1ff}')
}

/// The sequences in `text` that need another font than their own, in order, each with that font.
/// `fonts` are in the order of fallback.
pub(crate) fn choose_fonts<'a>(
    text: &str,
    own_at: impl Fn(usize) -> u32,
    fonts: impl Iterator<Item = (u32, &'a Font)> + Clone,
) -> Vec<(Range<usize>, u32)> {
    let (mut choices, mut start) = (Vec::new(), 0);
    if !fonts.clone().any(|(_, font)| font.is_color_font()) {
        return choices;
    }
    while start < text.len() {
        let (sequence, own) = (sequence_at(&text[start..]), own_at(start));
        let in_order = (fonts.clone().filter(|&(number, _)| number == own)).chain(fonts.clone());
        if let Some(font) = font_for(sequence, own, in_order).filter(|&font| font != own) {
            choices.push((start..start + sequence.len(), font));
        }
        start += sequence.len();
    }
    choices
}

/// `None` if the plain order of fallback will do.
fn font_for<'a>(
    sequence: &str,
    own: u32,
    fonts: impl Iterator<Item = (u32, &'a Font)>,
) -> Option<u32> {
    let mut characters = sequence.chars();
    let (first, marks) = (characters.next()?, characters.as_str());
    let mut holders = fonts.filter_map(|(number, font)| {
        let glyph = font.tables()?.charmap().map(first)?;
        Some((number, font, glyph.to_u32() as u16))
    });
    let holder = if marks.starts_with(AS_TEXT) {
        holders.find(|&(_, font, glyph)| !font.is_colored(glyph))
    } else if marks.is_empty() && starts_keycap(first) {
        holders.find(|&(_, font, glyph)| {
            !font.is_color_font() || font.ink(glyph, &mut Outline::default()).is_some()
        })
    } else if asks_for_color(first, marks) || (own == EMBEDDED && is_emoji(first)) {
        // A font that the game chose keeps the characters that it has, unless the text asks.
        holders.find(|&(_, font, glyph)| {
            font.is_colored(glyph) || (is_part(first) && font.is_color_font())
        })
    } else {
        None
    };
    holder.map(|(number, ..)| number)
}

/// The first character of `text`, with the selectors, modifiers and joined emoji that follow it.
fn sequence_at(text: &str) -> &str {
    let mut after_joiner = false;
    let mut rest = text.char_indices().skip(1);
    let end = rest.find(|&(_, next)| {
        let is_joined = std::mem::replace(&mut after_joiner, next == JOINER);
        !(is_joined || is_modifier(next) || matches!(next, AS_TEXT | JOINER))
    });
    &text[..end.map_or(text.len(), |(end, _)| end)]
}

fn asks_for_color(first: char, marks: &str) -> bool {
    marks.starts_with(is_modifier) || (marks.starts_with(JOINER) && is_emoji(first))
}

/// The selector of colour, the keycap, skin tones, and the tags that spell a region's flag.
fn is_modifier(character: char) -> bool {
    matches!(character, AS_EMOJI | KEYCAP | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}')
}

fn starts_keycap(character: char) -> bool {
    matches!(character, '0'..='9' | '#' | '*')
}

/// Whether a character is shown in colour when nothing asks for it. That is Unicode's
/// `Emoji_Presentation`, and every other pictograph beyond the basic plane.
fn is_emoji(character: char) -> bool {
    matches!(u32::from(character),
        0x231a..=0x231b | 0x23e9..=0x23ec | 0x23f0 | 0x23f3 | 0x25fd..=0x25fe | 0x2614..=0x2615
        | 0x2648..=0x2653 | 0x267f | 0x2693 | 0x26a1 | 0x26aa..=0x26ab | 0x26bd..=0x26be
        | 0x26c4..=0x26c5 | 0x26ce | 0x26d4 | 0x26ea | 0x26f2..=0x26f3 | 0x26f5 | 0x26fa | 0x26fd
        | 0x2705 | 0x270a..=0x270b | 0x2728 | 0x274c | 0x274e | 0x2753..=0x2755 | 0x2757
        | 0x2795..=0x2797 | 0x27b0 | 0x27bf | 0x2b1b..=0x2b1c | 0x2b50 | 0x2b55
        | 0x1f000..=0x1faff)
}
