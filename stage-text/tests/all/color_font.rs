//! Builds colour fonts. An em is 1,024 units, of which 256 lie below the baseline.

use stage_core::Image;

use crate::tiny_font::{assemble, cmap_of, head, words};

/// The glyph whose outline is the whole em.
pub(crate) const WHOLE: i16 = 1;
/// The glyph whose outline is its left half.
pub(crate) const LEFT: i16 = 2;
/// The glyph of the first character. Those of characters have no outline.
pub(crate) const FIRST: i16 = 3;

pub(crate) const RED: i16 = 0;
pub(crate) const GREEN: i16 = 1;
pub(crate) const BLUE: i16 = 2;
pub(crate) const GREY: i16 = 3;
pub(crate) const TEXT_COLOR: i16 = -1;
/// 1, in the fixed-point numbers of alphas, offsets and scales.
pub(crate) const ONE: i16 = 1 << 14;

pub(crate) type Table = (&'static [u8; 4], Vec<u8>);

/// A font with a glyph for each character, each an em wide.
pub(crate) fn build(characters: &str, mut tables: Vec<Table>) -> Vec<u8> {
    let count = FIRST + characters.chars().count() as i16;
    let rectangle = |width: i16| {
        let corners = [0, 0, width, 0, -256, 1024, 0, -1024];
        words(&[&[1, 0, -256, width, 768, 3, 0, 0x101, 0x101][..], &corners].concat())
    };
    let ends = (0..=count).map(|glyph| 17 * (glyph - 1).clamp(0, 2));
    let metrics = [&[1, 0, 768, -256][..], &[0; 13], &[1]].concat();
    let bearings = vec![0; count as usize];
    tables.extend([
        (
            b"cmap",
            cmap_of(characters.chars().zip(FIRST as u32..).collect()),
        ),
        (b"head", head()),
        (b"hhea", words(&metrics)),
        (b"hmtx", words(&[&[1024][..], &bearings].concat())),
        (
            b"maxp",
            words(&[&[1, 0, count, 4, 1][..], &[0; 11]].concat()),
        ),
    ]);
    // As in Noto Color Emoji, a font with this table has no outlines at all.
    if tables.iter().all(|(tag, _)| *tag != b"CBDT") {
        tables.push((b"loca", words(&Vec::from_iter(ends))));
        tables.push((b"glyf", [rectangle(1024), rectangle(512)].concat()));
    }
    assemble(b"\0\x01\0\0", tables)
}

fn longs(values: &[usize]) -> Vec<u8> {
    let bytes = values.iter().map(|&value| (value as u32).to_be_bytes());
    bytes.flatten().collect()
}

fn palette() -> Table {
    let bgra = [
        [0, 0, 255, 255],
        [0, 255, 0, 255],
        [255, 0, 0, 255],
        [128, 128, 128, 255],
    ];
    (
        b"CPAL",
        [words(&[0, 4, 1, 4, 0, 14, 0]), bgra.concat()].concat(),
    )
}

/// `COLR` version 0. Each character has layers, and each layer an outline and a colour.
pub(crate) fn layers(characters: &[&[[i16; 2]]]) -> Vec<Table> {
    let (mut records, mut all) = (Vec::new(), Vec::new());
    for (glyph, layers) in (FIRST..).zip(characters).filter(|it| !it.1.is_empty()) {
        records.extend([glyph, all.len() as i16, layers.len() as i16]);
        all.extend(*layers);
    }
    let count = records.len() as i16 / 3;
    let header = [0, count, 0, 14, 0, 14 + 6 * count, all.len() as i16];
    let table = [&header[..], &records, all.as_flattened()].concat();
    vec![(b"COLR", words(&table)), palette()]
}

/// `COLR` version 1, with a paint for each character and a list of layers.
pub(crate) fn paints(characters: &[Vec<u8>], layers: &[Vec<u8>]) -> Vec<Table> {
    let list = |paints: &[Vec<u8>], with_glyphs: bool| {
        let mut list = longs(&[paints.len()]);
        let mut offset = 4 + paints.len() * if with_glyphs { 6 } else { 4 };
        for (glyph, paint) in (FIRST..).zip(paints) {
            list.extend(words(&[glyph][..usize::from(with_glyphs)]));
            list.extend(longs(&[offset]));
            offset += paint.len();
        }
        [list, paints.concat()].concat()
    };
    let (characters, layers) = (list(characters, true), list(layers, false));
    let offsets = longs(&[34, 34 + characters.len(), 0, 0, 0]);
    let table = [words(&[1, 0, 0, 0, 0, 0, 0]), offsets, characters, layers];
    vec![(b"COLR", table.concat()), palette()]
}

/// A paint of a format that has the offset of a child, and then some numbers.
pub(crate) fn paint(format: u8, numbers: &[i16], child: Vec<u8>) -> Vec<u8> {
    let offset = 4 + 2 * numbers.len() as u8;
    [vec![format, 0, 0, offset], words(numbers), child].concat()
}

pub(crate) fn solid(color: i16) -> Vec<u8> {
    [vec![2], words(&[color, ONE])].concat()
}

pub(crate) fn inside(glyph: i16, child: Vec<u8>) -> Vec<u8> {
    paint(10, &[glyph], child)
}

pub(crate) fn some_layers(first: usize, count: u8) -> Vec<u8> {
    [vec![1, count], longs(&[first])].concat()
}

pub(crate) fn composite(source: Vec<u8>, mode: u8, below: Vec<u8>) -> Vec<u8> {
    let second = words(&[8 + source.len() as i16]);
    [vec![32, 0, 0, 8, mode, 0], second, source, below].concat()
}

/// A line of colours from red to blue.
pub(crate) fn red_to_blue(extend: u8) -> Vec<u8> {
    [vec![extend], words(&[2, 0, RED, ONE, ONE, BLUE, ONE])].concat()
}

/// Turns the glyphs of `parts` into `whole`.
pub(crate) fn ligature(parts: &[i16], whole: i16) -> Table {
    let header = words(&[1, 0, 10, 30, 44]);
    let scripts = [words(&[1]), b"DFLT".into(), words(&[8, 4, 0, 0, -1, 1, 0])];
    let features = [words(&[1]), b"ccmp".into(), words(&[8, 0, 1, 0])];
    let count = parts.len() as i16;
    let lookups = [
        1, 4, 4, 0, 1, 8, 1, 8, 1, 14, 1, 1, parts[0], 1, 4, whole, count,
    ];
    let lookups = words(&[&lookups[..], &parts[1..]].concat());
    (
        b"GSUB",
        [header, scripts.concat(), features.concat(), lookups].concat(),
    )
}

fn png_of(image: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size().x, image.size().y);
    encoder.set_color(png::ColorType::Rgba);
    let writer = encoder.write_header();
    writer.unwrap().write_image_data(image.bytes()).unwrap();
    bytes
}

/// Square images of one character, each of which fills the em at its own size.
pub(crate) fn sbix(kind: &[u8; 4], images: &[Image]) -> Vec<Table> {
    let (mut table, mut strikes) = (longs(&[0x1_0001, images.len()]), Vec::new());
    for image in images {
        let side = image.size().x as i16;
        let glyph = [words(&[0, -side / 4]), kind.into(), png_of(image)].concat();
        let offsets = longs(&[24, 24, 24, 24, 24 + glyph.len()]);
        table.extend(longs(&[8 + 4 * images.len() + strikes.len()]));
        strikes.extend([words(&[side, 72]), offsets, glyph].concat());
    }
    vec![(b"sbix", [table, strikes].concat())]
}

/// One such image.
pub(crate) fn cbdt(image: &Image) -> Vec<Table> {
    let (side, png) = (image.size().x as u8, png_of(image));
    let glyph = [
        vec![side, side, 0, side / 4 * 3, side],
        longs(&[png.len()]),
        png,
    ]
    .concat();
    let locations = [
        longs(&[3 << 16, 1, 56, 24, 1, 0]),
        vec![0; 24],
        words(&[FIRST, FIRST]),
        vec![side, side, 32, 1],
        words(&[FIRST, FIRST, 0, 8, 1, 17]),
        longs(&[4, 0, glyph.len()]),
    ];
    let images = [longs(&[3 << 16]), glyph];
    vec![(b"CBLC", locations.concat()), (b"CBDT", images.concat())]
}
