//! Ogg files made by rearranging the pages of a small one.

#![allow(dead_code)]

pub(crate) const TONES: &[u8] = include_bytes!("../fixtures/tones.ogg");

pub(crate) fn pages(mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut pages = Vec::new();
    while !bytes.is_empty() {
        let lengths = &bytes[27..27 + usize::from(bytes[26])];
        let body: usize = lengths.iter().copied().map(usize::from).sum();
        let (page, rest) = bytes.split_at(27 + lengths.len() + body);
        pages.push(page.to_vec());
        bytes = rest;
    }
    pages
}

/// Makes a page's checksum right.
pub(crate) fn seal(page: &mut [u8]) {
    const TABLE: [u32; 256] = {
        let (mut table, mut n) = ([0; 256], 0);
        while n < 8 * 256 {
            let crc = if n % 8 == 0 {
                (n as u32 / 8) << 24
            } else {
                table[n / 8]
            };
            table[n / 8] = (crc << 1) ^ ((crc >> 31) * 0x04c1_1db7);
            n += 1;
        }
        table
    };
    page[22..26].fill(0);
    let add = |crc: u32, &byte: &u8| (crc << 8) ^ TABLE[usize::from((crc >> 24) as u8 ^ byte)];
    let crc = page.iter().fold(0, add);
    page[22..26].copy_from_slice(&crc.to_le_bytes());
}

/// At least that long, by repeating a page from the middle of the tones.
pub(crate) fn lasting(seconds: u64) -> Vec<u8> {
    let mut pages = pages(include_bytes!("../fixtures/pages.ogg"));
    let granule = |page: &[u8]| u64::from_le_bytes(page[6..14].try_into().unwrap());
    let (mut frames, each) = (granule(&pages[3]), granule(&pages[3]) - granule(&pages[2]));
    pages.truncate(4);
    let (mut page, mut number) = (pages[3].clone(), 3_u32);
    let mut file = pages.concat();
    while frames < seconds * 48_000 {
        (frames, number) = (frames + each, number + 1);
        page[5] = if frames < seconds * 48_000 { 0 } else { 4 };
        page[6..14].copy_from_slice(&frames.to_le_bytes());
        page[18..22].copy_from_slice(&number.to_le_bytes());
        seal(&mut page);
        file.extend(&page);
    }
    file
}
