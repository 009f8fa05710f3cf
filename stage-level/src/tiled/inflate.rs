//! Decompression that never yields much more than the size that a layer declares.

use std::io::{ErrorKind, Read};

use flate2::bufread::GzDecoder;
use miniz_oxide::inflate::{DecompressError, TINFLStatus, decompress_to_vec_zlib_with_limit};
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
    read_at_most(GzDecoder::new(bytes.as_slice()), size)
}

fn zstd(bytes: Vec<u8>, size: usize) -> Result<Vec<u8>, String> {
    // The window is set aside at once. An encoder that does not know the size asks for up to 8 MiB.
    let window = (size as u64).next_power_of_two().max(8 << 20);
    let mut stream = StreamingDecoder::new_with_max_window_size(bytes.as_slice(), window)
        .map_err(|error| error.to_string())?;
    let cells = read_at_most(&mut stream, size)?;
    let frame = stream.into_frame_decoder();
    match frame.get_checksum_from_data() {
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

fn read_at_most(stream: impl Read, size: usize) -> Result<Vec<u8>, String> {
    let mut cells = Vec::new();
    match stream.take(size as u64 + 1).read_to_end(&mut cells) {
        Ok(length) if length > size => Err(TOO_LONG.into()),
        Ok(_) => Ok(cells),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(CUT_OFF.into()),
        Err(error) => Err(error.to_string()),
    }
}
