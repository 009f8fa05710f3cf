use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Write};
use std::path::Path;

use png::{BitDepth, ColorType, DecodingError, Transformations};
use stage_core::Image;
use stage_core::glam::uvec2;

use crate::replace::replace;
use crate::{AssetError, Cause, Limits};

pub(super) fn decode(bytes: &[u8], limits: &Limits) -> Result<Image, Cause> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(broken)?.size();
    limits.check_image(width, height)?;

    let mut reader = decoder.read_info().map_err(broken)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(broken)?;
    samples.truncate(frame.buffer_size());
    if frame.color_type == ColorType::GrayscaleAlpha {
        samples = samples
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
            .collect();
    }
    Image::from_rgba(uvec2(frame.width, frame.height), samples)
        .map_err(|error| Cause::Invalid(error.to_string()))
}

fn broken(error: DecodingError) -> Cause {
    Cause::Invalid(match error {
        DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            "the PNG is cut off".into()
        }
        error => format!(
            "the PNG is broken: {}",
            error.to_string().trim_end_matches('.')
        ),
    })
}

/// Encodes an image as a PNG, without loss.
pub fn encode_png(image: &Image) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size().x, image.size().y);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(image.bytes())?;
        writer.finish()
    });
    written.map_err(|error| Cause::Io(error.to_string()))?;
    Ok(bytes)
}

/// Writes an image to a PNG file. A file that is there is replaced whole or not at all, where its
/// folder allows that. A symbolic link is followed.
pub fn write_png(path: impl AsRef<Path>, image: &Image) -> Result<(), AssetError> {
    let write = |bytes: Vec<u8>| {
        write_file(path.as_ref(), &bytes)
            .map_err(|error| Cause::Io(format!("cannot write it: {error}")))
    };
    encode_png(image)
        .and_then(write)
        .map_err(|cause| cause.at(&path))
}

fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    // A rename would take no notice of a file that is read-only.
    if path.is_file() {
        File::options().write(true).open(path)?;
    }
    replace(path, |file| file.write_all(bytes)).or_else(|error| match error.kind() {
        // The file may be writable though its folder is not, as when it is mounted by itself.
        PermissionDenied | ReadOnlyFilesystem | ResourceBusy => fs::write(path, bytes),
        _ => Err(error),
    })
}
