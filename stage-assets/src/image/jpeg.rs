use stage_core::Image;
use stage_core::glam::uvec2;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::orientation::upright;
use crate::{Cause, Limits};

pub(super) fn decode(bytes: &[u8], limits: &Limits) -> Result<Image, Cause> {
    // Our own limits are checked below, with a better message. Without strict mode, a file that is
    // cut off comes out half grey.
    let options = DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .set_strict_mode(true)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(broken)?;
    let size = decoder
        .info()
        .map(|info| uvec2(info.width.into(), info.height.into()))
        .unwrap_or_default();
    limits.check_image(size.x, size.y)?;

    let samples = decoder.decode().map_err(broken)?;
    let pixels = samples
        .as_chunks()
        .0
        .iter()
        .flat_map(|&[r, g, b]| [r, g, b, 255])
        .collect();
    Image::from_rgba(size, pixels)
        .and_then(|image| upright(image, decoder.exif().map_or(&[], Vec::as_slice)))
        .map_err(|error| Cause::Invalid(error.to_string()))
}

fn broken(error: DecodeErrors) -> Cause {
    let detail = error.to_string();
    Cause::Invalid(format!(
        "the JPEG is broken or cut off: {}",
        detail.trim_matches(['"', '\n', '.', ' '])
    ))
}
