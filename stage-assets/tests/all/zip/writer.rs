//! Writes archives in the ways that real tools do, and in broken ways.

use std::io::Write;

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

#[derive(Clone, Default)]
pub(super) struct File {
    pub(super) name: Vec<u8>,
    pub(super) packed: Vec<u8>,
    pub(super) length: u64,
    pub(super) checksum: u32,
    pub(super) method: u16,
    pub(super) flags: u16,
    pub(super) unix_mode: u32,
    pub(super) extra: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub(super) zip64: bool,
    /// Sizes follow the data, as from a tool that cannot seek.
    pub(super) descriptors: bool,
    pub(super) comment: &'static str,
}

pub(super) fn checksum(bytes: &[u8]) -> u32 {
    let mut checksum = Crc::new();
    checksum.update(bytes);
    checksum.sum()
}

pub(super) fn stored(name: impl AsRef<[u8]>, bytes: impl AsRef<[u8]>) -> File {
    let bytes = bytes.as_ref();
    File {
        name: name.as_ref().into(),
        packed: bytes.into(),
        length: bytes.len() as u64,
        checksum: checksum(bytes),
        ..File::default()
    }
}

pub(super) fn deflated(name: &str, bytes: impl AsRef<[u8]>) -> File {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    File {
        packed: encoder.finish().unwrap(),
        method: 8,
        ..stored(name, bytes)
    }
}

/// Numbers, each with its width in bytes.
fn fields(numbers: &[(u64, usize)]) -> Vec<u8> {
    let bytes = |&(number, width): &(u64, usize)| number.to_le_bytes().into_iter().take(width);
    numbers.iter().flat_map(bytes).collect()
}

pub(super) fn archive(files: &[File]) -> Vec<u8> {
    styled(files, Style::default())
}

pub(super) fn styled(files: &[File], style: Style) -> Vec<u8> {
    let short = |number| if style.zip64 { u64::MAX } else { number };
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for file in files {
        let (offset, packed) = (body.len() as u64, file.packed.len() as u64);
        let flags = u64::from(file.flags) | (u64::from(style.descriptors) << 3);
        let start = fields(&[(45, 2), (flags, 2), (file.method.into(), 2), (0, 4)]);
        let sum = (file.checksum.into(), 4);
        let sizes = fields(&[sum, (short(packed), 4), (short(file.length), 4)]);
        let mut extra = file.extra.clone();
        if style.zip64 {
            extra.extend(fields(&[
                (1, 2),
                (24, 2),
                (file.length, 8),
                (packed, 8),
                (offset, 8),
            ]));
        }
        let lengths = fields(&[(file.name.len() as u64, 2), (extra.len() as u64, 2)]);
        let early = if style.descriptors {
            &[0; 12]
        } else {
            &sizes[..]
        };
        let name = [&file.name[..], &extra].concat();
        body.extend(
            [
                b"PK\x03\x04",
                &start[..],
                early,
                &lengths,
                &name,
                &file.packed,
            ]
            .concat(),
        );
        if style.descriptors {
            let width = if style.zip64 { 8 } else { 4 };
            body.extend(b"PK\x07\x08");
            body.extend(fields(&[sum, (packed, width), (file.length, width)]));
        }
        let mode = u64::from(file.unix_mode) << 16;
        let rest = fields(&[(0, 6), (mode, 4), (short(offset), 4)]);
        directory.extend(
            [
                b"PK\x01\x02\x2d\x03",
                &start[..],
                &sizes,
                &lengths,
                &rest,
                &name,
            ]
            .concat(),
        );
    }

    let (count, size, offset) = (
        files.len() as u64,
        directory.len() as u64,
        body.len() as u64,
    );
    body.extend(directory);
    if style.zip64 {
        body.extend(b"PK\x06\x06");
        body.extend(fields(&[(44, 8), (45, 2), (45, 2), (0, 8)]));
        body.extend(fields(&[(count, 8), (count, 8), (size, 8), (offset, 8)]));
        body.extend(b"PK\x06\x07");
        body.extend(fields(&[(0, 4), (offset + size, 8), (1, 4)]));
    }
    body.extend(b"PK\x05\x06\0\0\0\0");
    body.extend(fields(&[
        (short(count), 2),
        (short(count), 2),
        (short(size), 4),
    ]));
    body.extend(fields(&[
        (short(offset), 4),
        (style.comment.len() as u64, 2),
    ]));
    body.extend(style.comment.bytes());
    body
}
