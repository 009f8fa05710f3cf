//! Writes the glyphs as a TrueType font of eight pixels to the em.

use super::glyphs::GLYPHS;

/// Font units in a pixel.
const PIXEL: i32 = 128;

/// Nearly every field of the format is 16 bits, so a longer one is given as two.
fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values
        .into_iter()
        .flat_map(|value| (value as u16).to_be_bytes())
        .collect()
}

pub(super) fn truetype() -> Vec<u8> {
    let missing = "##### #...# #...# #...# #...# #...# #####";
    let (mut glyf, mut loca, mut hmtx) = (Vec::new(), vec![0], Vec::new());
    for rows in [missing]
        .into_iter()
        .chain(GLYPHS.iter().map(|glyph| glyph.1))
    {
        let width = rows.find(' ').unwrap_or(0) as i32;
        glyf.extend(outline(rows, width));
        loca.push(glyf.len() as i32 / 2);
        hmtx.extend([(width + 1) * PIXEL, 0]);
    }
    let (count, em, top, widest) = (GLYPHS.len() as i32 + 1, 8 * PIXEL, 7 * PIXEL, 6 * PIXEL);
    let head = [
        1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 1, em, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, widest, top, 0, 8,
        2, 0, 0,
    ];
    let hhea = [
        1, 0, em, -PIXEL, 0, widest, 0, 0, widest, 1, 0, 0, 0, 0, 0, 0, 0, count,
    ];
    file(&[
        (b"cmap", character_map()),
        (b"glyf", glyf),
        (b"head", words(head)),
        (b"hhea", words(hhea)),
        (b"hmtx", words(hmtx)),
        (b"loca", words(loca)),
        (
            b"maxp",
            words([1, 0, count, 140, 35, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0]),
        ),
        (b"name", names("Salvage")),
        (b"post", words([3].into_iter().chain([0; 15]))),
    ])
}

/// A square contour for each pixel.
fn outline(rows: &str, width: i32) -> Vec<u8> {
    let mut points = Vec::new();
    for (row, y) in rows.split(' ').zip((0..7).rev()) {
        for (x, _) in row.match_indices('#') {
            points.extend(
                [[0, 0], [0, 1], [1, 1], [1, 0]].map(|[right, up]| [x as i32 + right, y + up]),
            );
        }
    }
    if points.is_empty() {
        return Vec::new();
    }
    let contours = points.len() as i32 / 4;
    let ends = (0..contours).map(|contour| contour * 4 + 3);
    let mut bytes = words(
        [contours, 0, 0, width * PIXEL, 7 * PIXEL]
            .into_iter()
            .chain(ends)
            .chain([0]),
    );
    const ON_CURVE: u8 = 1;
    bytes.extend(points.iter().map(|_| ON_CURVE));
    for axis in 0..2 {
        let steps = points.iter().zip([&[0, 0]].into_iter().chain(&points));
        bytes.extend(words(
            steps.map(|(to, from)| (to[axis] - from[axis]) * PIXEL),
        ));
    }
    bytes
}

/// Format 12, with a group of its own for each character.
fn character_map() -> Vec<u8> {
    let groups = (' '..='~').filter_map(|character| {
        let index = GLYPHS
            .iter()
            .position(|glyph| glyph.0 == character.to_ascii_uppercase())?;
        Some([
            0,
            character as i32,
            0,
            character as i32,
            0,
            index as i32 + 1,
        ])
    });
    let count = groups.clone().count() as i32;
    let header = [
        0,
        1,
        3,
        10,
        0,
        12,
        12,
        0,
        0,
        16 + count * 12,
        0,
        0,
        0,
        count,
    ];
    words(header.into_iter().chain(groups.flatten()))
}

/// The family's name, the full name and the PostScript name are one.
fn names(name: &str) -> Vec<u8> {
    let records = [1, 4, 6]
        .into_iter()
        .flat_map(|id| [3, 1, 0x409, id, name.len() as i32 * 2, 0]);
    words(
        [0, 3, 42]
            .into_iter()
            .chain(records)
            .chain(name.bytes().map(i32::from)),
    )
}

fn file(tables: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let count = tables.len() as i32;
    let searched = 16 << count.ilog2();
    let mut directory = words([
        1,
        0,
        count,
        searched,
        count.ilog2() as i32,
        count * 16 - searched,
    ]);
    let mut body = Vec::new();
    for (tag, table) in tables {
        let start = body.len();
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
        let longs = body[start..]
            .as_chunks()
            .0
            .iter()
            .map(|long| u32::from_be_bytes(*long));
        let fields = [
            longs.fold(0, u32::wrapping_add),
            (12 + tables.len() * 16 + start) as u32,
            table.len() as u32,
        ];
        directory.extend(*tag);
        directory.extend(fields.into_iter().flat_map(u32::to_be_bytes));
    }
    [directory, body].concat()
}
