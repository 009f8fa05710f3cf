//! The records at the end of an archive, which say where the rest is.

use std::io;

use rawzip::{ErrorKind, ReaderAt, ZipArchive, ZipLocator};

use super::Contents;
use crate::Cause;

/// The record of zip64, and then its locator, lie just before the ordinary end record.
const ZIP64_RECORD: usize = 56;
const ZIP64_END: usize = ZIP64_RECORD + 20;

/// An archive without its first so many bytes.
pub(super) struct Skipping<'a>(&'a Contents, u64);

impl ReaderAt for Skipping<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        // A damaged offset may be one that the system refuses, or that a `usize` cannot hold.
        let offset = offset.saturating_add(self.1).min(self.0.length);
        self.0.reader.read_at(buffer, offset)
    }
}

pub(super) fn locate(
    contents: &Contents,
    skip: u64,
) -> Result<ZipArchive<Skipping<'_>>, rawzip::Error> {
    let (reader, length) = (Skipping(contents, skip), contents.length - skip);
    let found = ZipLocator::new().locate_in_reader(reader, &mut [0; 1024], length);
    found.map_err(|(_, error)| error)
}

/// How many bytes to skip so that the archive's offsets are right. The library allows for a
/// program before an archive, except with zip64.
pub(super) fn uncounted_prefix(contents: &Contents) -> Result<u64, Cause> {
    if contents.length == 0 {
        return Err(Cause::Empty);
    }
    let end = match locate(contents, 0) {
        Ok(archive) => archive.eocd_offset(),
        Err(error) => error.eocd_offset().ok_or_else(|| damaged(error))?,
    };
    let disk = bytes_at(contents, end + 4).map(u16::from_le_bytes);
    if !matches!(disk, None | Some(0 | u16::MAX)) {
        return Err(Cause::Unsupported(
            "an archive that is split into several files".into(),
        ));
    }
    Ok(zip64_displacement(contents, end).unwrap_or(0))
}

/// How far the record of zip64 lies beyond the place that its locator gives.
fn zip64_displacement(contents: &Contents, end: u64) -> Option<u64> {
    let place = end.checked_sub(ZIP64_END as u64)?;
    let bytes: [u8; ZIP64_END] = bytes_at(contents, place)?;
    let locator = bytes[ZIP64_RECORD..].strip_prefix(b"PK\x06\x07")?;
    let claimed = u64::from_le_bytes(*locator[4..].first_chunk()?);
    place
        .checked_sub(claimed)
        .filter(|_| bytes.starts_with(b"PK\x06\x06"))
}

fn bytes_at<const N: usize>(contents: &Contents, offset: u64) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    contents.reader.read_exact_at(&mut bytes, offset).ok()?;
    Some(bytes)
}

pub(super) fn damaged(error: rawzip::Error) -> Cause {
    let cause = match error.into_kind() {
        ErrorKind::MissingEndOfCentralDirectory => {
            return Cause::Invalid("this is not a zip archive, or it was cut short".into());
        }
        ErrorKind::IO(error) if error.raw_os_error().is_some() => {
            return Cause::Io(error.to_string());
        }
        ErrorKind::InvalidSignature { .. } => "a header is not where it should be".into(),
        other => other.to_string().to_lowercase(),
    };
    Cause::Invalid(format!("the archive is damaged: {cause}"))
}
