//! A GIF on the disk that is whole after each frame.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use stage_assets::GifWriter;
use stage_core::Image;
use stage_core::glam::UVec2;

use super::cannot_write;
use crate::Result;

/// The byte that ends a GIF.
const TRAILER: u8 = 0x3b;

pub(super) struct GifFile {
    path: PathBuf,
    file: File,
    /// False for a pipe, which gets its trailer only at the end.
    can_seek: bool,
    encoder: GifWriter<Vec<u8>>,
}

impl GifFile {
    pub(super) fn create(path: &Path, size: UVec2, fps: u32) -> Result<Self> {
        let encoder = GifWriter::new(Vec::new(), size, fps).map_err(|cause| cause.at(path))?;
        let file = File::create(path).map_err(|cause| cannot_write(path, cause))?;
        Ok(Self {
            path: path.into(),
            can_seek: file.metadata().is_ok_and(|metadata| metadata.is_file()),
            file,
            encoder,
        })
    }

    pub(super) fn add(&mut self, image: &Image) -> Result {
        let encoded = self.encoder.write(image);
        encoded.map_err(|cause| cause.at(&self.path))?;
        self.write_encoded()
            .map_err(|cause| cannot_write(&self.path, cause))
    }

    pub(super) fn close(mut self) -> Result {
        let rest = self.encoder.finish();
        let rest = rest.map_err(|cause| cause.at(&self.path))?;
        self.file
            .write_all(&rest)
            .map_err(|cause| cannot_write(&self.path, cause))
    }

    /// Each frame goes out in one write with a trailer, which the next write covers.
    fn write_encoded(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(self.encoder.get_mut());
        if !self.can_seek {
            return self.file.write_all(&bytes);
        }
        bytes.push(TRAILER);
        self.file.write_all(&bytes)?;
        self.file.seek_relative(-1)
    }
}
