//! Unpacking one file of an archive.

use std::io::{self, Read};

use flate2::Crc;
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchiveEntryWayfinder, ZipFileHeaderRecord};

use super::Contents;
use super::end::{damaged, locate};
use crate::{Cause, Request};

/// The most bytes that one byte of deflate can stand for.
const MAX_RATIO: u64 = 1032;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    checksum: u32,
    is_encrypted: bool,
    is_link: bool,
}

impl Entry {
    pub(super) fn of(record: &ZipFileHeaderRecord<'_>) -> Self {
        Self {
            place: record.wayfinder(),
            method: record.compression_method(),
            checksum: record.crc32(),
            is_encrypted: record.flags().is_encrypted(),
            is_link: record.mode().is_symlink(),
        }
    }

    pub(super) fn read(
        &self,
        contents: &Contents,
        prefix: u64,
        request: &Request,
    ) -> Result<Vec<u8>, Cause> {
        self.check_supported()?;
        let length = self.place.uncompressed_size_hint();
        request.check_size(length)?;
        let packed_length = self.place.compressed_size_hint();
        let wrong_length = || broken(&format!("it does not unpack to its {length} bytes"));
        if packed_length > contents.length || length > packed_length.saturating_mul(MAX_RATIO) {
            return Err(wrong_length());
        }

        let archive = locate(contents, prefix).map_err(damaged)?;
        let packed = archive.get_entry(self.place).map_err(damaged)?.reader();
        let unpacked: Box<dyn Read> = match self.method {
            CompressionMethod::DEFLATE if packed_length > 0 => {
                Box::new(DeflateDecoder::new(packed))
            }
            _ => Box::new(packed),
        };
        // One byte more shows an entry that is longer than it claims, and nothing beyond is inflated.
        let most = length.saturating_add(1);
        let mut bytes = Vec::new();
        let room = bytes.try_reserve_exact(usize::try_from(most).unwrap_or(usize::MAX));
        room.map_err(|error| Cause::Io(error.to_string()))?;
        unpacked
            .take(most)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        if bytes.len() as u64 != length {
            return Err(wrong_length());
        }

        let mut checksum = Crc::new();
        checksum.update(&bytes);
        if checksum.sum() != self.checksum {
            return Err(broken("its checksum is wrong"));
        }
        Ok(bytes)
    }

    fn check_supported(&self) -> Result<(), Cause> {
        let what = match self.method {
            _ if self.is_encrypted => "an encrypted file in an archive".into(),
            // Its bytes are the path that it leads to.
            _ if self.is_link => "a symbolic link in an archive".into(),
            CompressionMethod::STORE | CompressionMethod::DEFLATE => return Ok(()),
            method => {
                let name = method.name().map(String::from);
                let name = name.unwrap_or_else(|| format!("method {}", method.as_u16()));
                format!("packing with {name} instead of deflate")
            }
        };
        Err(Cause::Unsupported(what))
    }
}

fn unreadable(error: io::Error) -> Cause {
    match error.raw_os_error() {
        Some(_) => Cause::Io(error.to_string()),
        None => broken(&error.to_string()),
    }
}

fn broken(cause: &str) -> Cause {
    Cause::Invalid(format!("the file is damaged in its archive: {cause}"))
}
