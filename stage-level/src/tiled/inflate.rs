//! Decompression that never yields much more than the size that a layer declares.

use std::io::Read;

use miniz_oxide::inflate::{
    DecompressError, TINFLStatus, decompress_to_vec_with_limit, decompress_to_vec_zlib_with_limit,
};
use ruzstd::decoding::StreamingDecoder;

pub(super) type Inflate = fn(Vec<u8>, usize) -> Result<Vec<u8>, String>;

/// By the name that Tiled gives each.
pub(super) const METHODS: [(&str, Inflate); 4] = [
    ("", |bytes, _| Ok(bytes)),
    ("zlib", zlib),
    ("gzip", gzip),
    ("zstd", zstd),
];

const TOO_LONG: &str = "it holds more cells than the layer has";
const CUT_OFF: &str = "it is cut off";
const BAD_SUM: &str = "its checksum is wrong";

fn zlib(bytes: Vec<u8>, size: usize) -> Result<Vec<u8>, String> {
    decompress_to_vec_zlib_with_limit(&bytes, size).map_err(describe)
}

fn gzip(bytes: Vec<u8>, size: usize) -> Result<Vec<u8>, String> {
    let body = gzip_body(&bytes).ok_or("it does not start as gzip does")?;
    let (stream, trailer) = body.split_last_chunk::<8>().ok_or(CUT_OFF)?;
    let cells = decompress_to_vec_with_limit(stream, size).map_err(describe)?;
    if trailer[..4] != crc32(&cells).to_le_bytes() {
        return Err(BAD_SUM.into());
    }
    Ok(cells)
}

fn zstd(bytes: Vec<u8>, size: usize) -> Result<Vec<u8>, String> {
    // The window is set aside at once. An encoder that does not know the size asks for up to 8 MiB.
    let window = (size as u64).next_power_of_two().max(8 << 20);
    let mut stream = StreamingDecoder::new_with_max_window_size(bytes.as_slice(), window)
        .map_err(|error| error.to_string())?;
    let mut cells = Vec::new();
    (&mut stream)
        .take(size as u64 + 1)
        .read_to_end(&mut cells)
        .map_err(|error| error.to_string())?;
    let frame = stream.into_frame_decoder();
    match frame.get_checksum_from_data() {
        _ if cells.len() > size => Err(TOO_LONG.into()),
        Some(sum) if frame.get_calculated_checksum() != Some(sum) => Err(BAD_SUM.into()),
        _ => Ok(cells),
    }
}

fn describe(error: DecompressError) -> String {
    let cause = match error.status {
        TINFLStatus::HasMoreOutput => TOO_LONG,
        TINFLStatus::Adler32Mismatch => BAD_SUM,
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => CUT_OFF,
        _ => "it is corrupt",
    };
    cause.into()
}

/// What follows the header.
fn gzip_body(bytes: &[u8]) -> Option<&[u8]> {
    const HEADER_SUM: u8 = 2;
    const EXTRA: u8 = 4;
    const NAME: u8 = 8;
    const COMMENT: u8 = 16;
    let (&[0x1f, 0x8b, 8, flags, ..], mut rest) = bytes.split_first_chunk::<10>()? else {
        return None;
    };
    if flags & EXTRA != 0 {
        let (&length, extra) = rest.split_first_chunk()?;
        rest = extra.get(u16::from_le_bytes(length).into()..)?;
    }
    for _ in 0..(flags & (NAME | COMMENT)).count_ones() {
        rest = &rest[rest.iter().position(|&byte| byte == 0)? + 1..];
    }
    rest.get(if flags & HEADER_SUM != 0 { 2 } else { 0 }..)
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |sum: u32, _| (sum >> 1) ^ ((sum & 1) * 0xedb8_8320);
    let table: [u32; 256] = std::array::from_fn(|byte| (0..8).fold(byte as u32, shift));
    !bytes.iter().fold(!0, |sum, &byte| {
        table[usize::from(sum as u8 ^ byte)] ^ (sum >> 8)
    })
}
