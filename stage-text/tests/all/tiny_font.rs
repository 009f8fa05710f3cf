//! Builds a pixel font, eight pixels to the em, as TrueType or as OpenType with CFF outlines.

const PIXEL: i16 = 128;

/// What every character looks like. Its last row stands on the baseline.
pub(crate) const SHAPE: [&str; 5] = ["###.", "#..#", "###.", "#.#.", "#..#"];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Outlines {
    TrueType,
    Cff,
}

/// A font of the given characters, in ascending order, each `advance` pixels wide.
pub(crate) fn build(outlines: Outlines, characters: &str, advance: i16) -> Vec<u8> {
    let mut tables = vec![
        (b"cmap", cmap(characters)),
        (b"head", head()),
        (
            b"hhea",
            words(&[&[1, 0, 6 * PIXEL, -2 * PIXEL][..], &[0; 13], &[2]].concat()),
        ),
        (b"hmtx", words(&[advance * PIXEL, 0, advance * PIXEL, 0])),
    ];
    let signature = match outlines {
        Outlines::TrueType => {
            let glyf = glyf();
            tables.push((b"loca", words(&[0, 0, glyf.len() as i16 / 2])));
            tables.push((b"glyf", glyf));
            tables.push((b"maxp", words(&[&[1, 0, 2, 64, 16][..], &[0; 11]].concat())));
            b"\0\x01\0\0"
        }
        Outlines::Cff => {
            tables.push((b"CFF ", cff()));
            tables.push((b"maxp", words(&[0, 0x5000, 2])));
            b"OTTO"
        }
    };
    assemble(signature, tables)
}

pub(crate) fn assemble(signature: &[u8; 4], mut tables: Vec<(&[u8; 4], Vec<u8>)>) -> Vec<u8> {
    tables.sort();
    let mut file = [signature.to_vec(), words(&[tables.len() as i16, 0, 0, 0])].concat();
    let mut offset = file.len() + 16 * tables.len();
    for (tag, table) in &tables {
        file.extend(*tag);
        file.extend(words(&[0, 0, 0, offset as i16, 0, table.len() as i16]));
        offset += table.len();
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}

pub(crate) fn words(values: &[i16]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_be_bytes())
        .collect()
}

/// The corners of each inked pixel, each as a step from the one before.
fn steps() -> Vec<[i16; 2]> {
    let (mut steps, mut last) = (Vec::new(), [0, 0]);
    for (y, row) in (0..).zip(SHAPE.iter().rev()) {
        for (x, _) in (0..).zip(row.chars()).filter(|&(_, cell)| cell == '#') {
            for corner in [[x, y], [x, y + 1], [x + 1, y + 1], [x + 1, y]] {
                steps.push([0, 1].map(|axis| (corner[axis] - last[axis]) * PIXEL));
                last = corner;
            }
        }
    }
    steps
}

pub(crate) fn head() -> Vec<u8> {
    words(
        &[
            &[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 8 * PIXEL][..],
            &[0; 17],
        ]
        .concat(),
    )
}

/// Gives the characters glyph 1.
fn cmap(characters: &str) -> Vec<u8> {
    cmap_of(characters.chars().map(|c| (c, 1)).collect())
}

pub(crate) fn cmap_of(mut glyphs: Vec<(char, u32)>) -> Vec<u8> {
    glyphs.sort_unstable();
    let count = glyphs.len() as u32;
    let groups = (glyphs.into_iter()).flat_map(|(c, glyph)| [c.into(), c.into(), glyph]);
    let longs = [12 << 16, 16 + 12 * count, 0, count]
        .into_iter()
        .chain(groups);
    [
        words(&[0, 1, 3, 10, 0, 12]),
        longs.flat_map(u32::to_be_bytes).collect(),
    ]
    .concat()
}

fn glyf() -> Vec<u8> {
    let steps = steps();
    let contours = steps.len() as i16 / 4;
    let mut glyph = words(&[contours, 0, 0, 4 * PIXEL, 5 * PIXEL]);
    glyph.extend(words(
        &(0..contours)
            .map(|index| index * 4 + 3)
            .chain([0])
            .collect::<Vec<_>>(),
    ));
    glyph.extend(steps.iter().map(|_| 1));
    for axis in 0..2 {
        glyph.extend(steps.iter().flat_map(|step| step[axis].to_be_bytes()));
    }
    glyph
}

fn cff() -> Vec<u8> {
    const LINE: u8 = 5;
    const END: u8 = 14;
    const CHAR_STRINGS: u8 = 17;
    const MOVE: u8 = 21;
    let number = |value: i16| [&[28][..], &value.to_be_bytes()].concat();
    let index = |items: &[&[u8]]| {
        let ends = items.iter().scan(1, |end, item| {
            *end += item.len() as i16;
            Some(*end)
        });
        let offsets: Vec<_> = [1].into_iter().chain(ends).collect();
        [
            words(&[items.len() as i16]),
            vec![2],
            words(&offsets),
            items.concat(),
        ]
        .concat()
    };
    let mut shape = Vec::new();
    for (point, [x, y]) in steps().into_iter().enumerate() {
        shape.extend(
            [
                number(x),
                number(y),
                vec![if point % 4 == 0 { MOVE } else { LINE }],
            ]
            .concat(),
        );
    }
    shape.push(END);
    let front = |start: i16| {
        let top = [number(start), vec![CHAR_STRINGS]].concat();
        [
            vec![1, 0, 4, 2],
            index(&[b"Tiny"]),
            index(&[&top]),
            vec![0; 4],
        ]
        .concat()
    };
    [front(front(0).len() as i16), index(&[&[END], &shape])].concat()
}
