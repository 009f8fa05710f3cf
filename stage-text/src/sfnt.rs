//! Writes the few OpenType tables that tell the shaper of characters, widths and kerning.

/// A `kern` subtable counts its bytes in 16 bits.
const PAIRS_IN_SUBTABLE: usize = 10_000;

/// A font with no shapes. `characters` and `kerning` are sorted, and glyph 0 is the missing mark.
pub(crate) fn metrics_only(
    units_per_em: u16,
    advances: &[u16],
    characters: &[(u32, u16)],
    kerning: &[([u16; 2], i16)],
) -> Vec<u8> {
    let count = advances.len() as u16;
    let head = [1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, units_per_em];
    let metrics = advances.iter().flat_map(|&advance| [advance, 0]);
    let tables = [
        (b"cmap", cmap(characters)),
        (b"head", words(head.into_iter().chain([0; 17]))),
        (
            b"hhea",
            words([1].into_iter().chain([0; 16]).chain([count])),
        ),
        (b"hmtx", words(metrics)),
        (b"kern", kern(kerning)),
        (b"maxp", words([0, 0x5000, count])),
    ];
    let mut file = words([1, 0, tables.len() as u16, 0, 0, 0]);
    let mut offset = file.len() + 16 * tables.len();
    for (tag, table) in &tables {
        file.extend(*tag);
        file.extend(longs([0, offset as u32, table.len() as u32]));
        offset += table.len();
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}

/// A copy of a checked font in which only these sorted characters have glyphs.
pub(crate) fn with_characters(font: &[u8], characters: &[(u32, u16)]) -> Option<Vec<u8>> {
    let directory = match font.starts_with(b"ttcf") {
        true => u32::from_be_bytes(*font.get(12..)?.first_chunk()?) as usize,
        false => 0,
    };
    let table = cmap(characters);
    let place = longs([u32::try_from(font.len()).ok()?, table.len() as u32]);
    let mut copy = [font, &table].concat();
    let (records, _) = copy.get_mut(directory + 12..)?.as_chunks_mut::<16>();
    let record = records.iter_mut().find(|it| it.starts_with(b"cmap"))?;
    record[8..].copy_from_slice(&place);
    Some(copy)
}

/// One subtable of format 12, for all of Unicode.
fn cmap(characters: &[(u32, u16)]) -> Vec<u8> {
    let count = characters.len() as u32;
    let groups = characters
        .iter()
        .flat_map(|&(character, glyph)| [character, character, glyph.into()]);
    let subtable = [12 << 16, 16 + 12 * count, 0, count].into_iter();
    [words([0, 1, 3, 10, 0, 12]), longs(subtable.chain(groups))].concat()
}

fn kern(kerning: &[([u16; 2], i16)]) -> Vec<u8> {
    const HORIZONTAL: u16 = 1;
    let subtables = kerning.chunks(PAIRS_IN_SUBTABLE);
    let mut table = words([0, subtables.len() as u16]);
    for pairs in subtables {
        let count = pairs.len() as u16;
        table.extend(words([0, 14 + 6 * count, HORIZONTAL, count, 0, 0, 0]));
        table.extend(words(pairs.iter().flat_map(|&([left, right], amount)| {
            [left, right, amount.cast_unsigned()]
        })));
    }
    table
}

fn words(values: impl IntoIterator<Item = u16>) -> Vec<u8> {
    values.into_iter().flat_map(u16::to_be_bytes).collect()
}

fn longs(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_be_bytes).collect()
}
