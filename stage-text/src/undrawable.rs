//! Takes the characters that a colour font cannot draw out of it, so that the fallback gets them.
//!
//! The shaper falls back only for a character that a font's map lacks, so the map is rewritten.

use std::collections::BTreeMap;
use std::sync::Arc;

use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{FontRef, MetadataProvider, Tag};

use crate::font::Bytes;
use crate::outline::Outline;
use crate::picture::Look;
use crate::{Font, emoji, sfnt};

/// In bytes of a `glyf` table.
const SMALLEST_OUTLINE: usize = 18;

/// Whether a font keeps pictures of glyphs anywhere but in its outlines.
pub(crate) fn has_pictures(tables: &FontRef<'_>) -> bool {
    let length = |tag| tables.table_data(Tag::new(tag)).map(|table| table.len());
    // Many large fonts have black and white bitmaps beside a full set of outlines.
    let glyphs = tables.maxp().map_or(0, |maxp| maxp.num_glyphs().into());
    let is_hollow = length(b"glyf").is_some_and(|bytes| bytes < glyphs * SMALLEST_OUTLINE);
    let has = |tag| length(tag).is_some();
    [b"COLR", b"CBDT", b"sbix", b"SVG "].into_iter().any(has) || (has(b"EBDT") && is_hollow)
}

/// The font's bytes without those characters. `None` if it can draw all that it has.
pub(crate) fn removed_from(font: &Font) -> Option<Bytes> {
    let tables = font.tables()?;
    let (mut outline, mut known) = (Outline::default(), BTreeMap::new());
    let mut shows = |glyph: u16| {
        *known.entry(glyph).or_insert_with(|| {
            font.look(glyph) != Look::Outline || {
                outline.load(&tables, glyph, Size::unscaled(), None);
                outline.has_area()
            }
        })
    };
    let (mut kept, mut all) = (Vec::new(), 0);
    // A damaged map can repeat its characters without end.
    for (code, glyph) in tables.charmap().mappings().take(char::MAX as usize) {
        let (Some(character), glyph) = (char::from_u32(code), glyph.to_u32() as u16) else {
            continue;
        };
        all += 1;
        let starts_ligature = font.is_color_font() && emoji::is_part(character);
        if is_blank(character) || starts_ligature || shows(glyph) {
            kept.push((code, glyph));
        }
    }
    if kept.len() == all {
        return None;
    }
    kept.sort_unstable();
    kept.dedup_by_key(|(code, _)| *code);
    let bytes = sfnt::with_characters((*font.bytes).as_ref(), &kept)?;
    Some(Arc::new(bytes))
}

/// Whether a character shows nothing in any font.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(character,
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}
