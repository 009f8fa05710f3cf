//! GIF, BMP, TGA, QOI and WebP, through the `image` crate.

use std::io::{Cursor, ErrorKind};
use std::iter;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{
    AnimationDecoder, DynamicImage, Frame, Frames, ImageDecoder, ImageError, ImageFormat,
    ImageReader, RgbaImage,
};
use stage_core::Image;
use stage_core::glam::uvec2;

use super::format::Format;
use crate::{Cause, Limits};

/// Browsers show a frame that asks for 10 ms or less for this long, and artists time by them.
const HASTY_FRAME_MILLISECONDS: u32 = 100;

/// Some GIFs have frames that overhang the canvas. An animation is charged for its canvas alone, so
/// a frame may have twice as many pixels, and this many more.
const OVERHANG_PIXELS: u64 = 1024;

/// A frame, and its milliseconds.
type Timed = (Image, u32);

/// The image, or the first frame of an animation.
pub(super) fn decode(format: Format, bytes: &[u8], limits: &Limits) -> Result<Image, Cause> {
    let mut image = convert(decode_rgba(format, bytes, limits)?)?;
    // Many programs write a fourth channel that they never fill.
    let may_be_unfilled = format == Format::Bmp || (format == Format::Tga && bytes[17] & 15 == 0);
    if may_be_unfilled && image.pixels().iter().all(|pixel| pixel[3] == 0) {
        image
            .pixels_mut()
            .iter_mut()
            .for_each(|pixel| pixel[3] = 255);
    }
    Ok(image)
}

fn decode_rgba(format: Format, bytes: &[u8], limits: &Limits) -> Result<RgbaImage, Cause> {
    let broken = |error| broken(format, error);
    let known = match format {
        Format::Gif => ImageFormat::Gif,
        Format::Bmp => ImageFormat::Bmp,
        Format::Tga => ImageFormat::Tga,
        Format::Qoi => ImageFormat::Qoi,
        Format::WebP => ImageFormat::WebP,
        Format::Png => ImageFormat::Png,
        Format::Jpeg => ImageFormat::Jpeg,
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), known);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(broken)?;
    keep_within(&mut decoder, format, limits, None)?;
    let orientation = decoder.orientation().map_err(broken)?;
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(broken)?;
    decoded.apply_orientation(orientation);
    Ok(decoded.into_rgba8())
}

/// Each whole frame of a GIF or a WebP, with its milliseconds. `None` for the other kinds.
pub(crate) fn frames<'a>(
    format: Format,
    bytes: &'a [u8],
    limits: &Limits,
) -> Result<Option<impl Iterator<Item = Result<Timed, Cause>> + use<'a>>, Cause> {
    let broken = move |error| broken(format, error);
    let frames: Frames<'a> = match format {
        Format::Gif => {
            let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(broken)?;
            let (width, height) = decoder.dimensions();
            let canvas = u64::from(width) * u64::from(height);
            // Composing a frame takes two canvases besides.
            keep_within(
                &mut decoder,
                format,
                limits,
                Some(4 * canvas + OVERHANG_PIXELS),
            )?;
            decoder.into_frames()
        }
        Format::WebP => {
            let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(broken)?;
            if !decoder.has_animation() {
                let still = decode_rgba(format, bytes, limits)?;
                Frames::new(Box::new(iter::once(Ok(Frame::new(still)))))
            } else {
                keep_within(&mut decoder, format, limits, None)?;
                decoder.into_frames()
            }
        }
        _ => return Ok(None),
    };
    Ok(Some(frames.map(move |frame| {
        let frame = frame.map_err(|error| match error {
            ImageError::Limits(_) if format == Format::Gif => {
                Cause::Invalid("a frame of the GIF is far larger than its canvas".into())
            }
            error => broken(error),
        })?;
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        let milliseconds = match numerator / denominator {
            0..=10 => HASTY_FRAME_MILLISECONDS,
            milliseconds => milliseconds,
        };
        Ok((convert(frame.into_buffer())?, milliseconds))
    })))
}

/// A GIF's frame states a size of its own, so the decoder's buffers are held to `pixels` in all,
/// or else to three of the largest images.
fn keep_within(
    decoder: &mut impl ImageDecoder,
    format: Format,
    limits: &Limits,
    pixels: Option<u64>,
) -> Result<(), Cause> {
    let (width, height) = decoder.dimensions();
    limits.check_image(width, height)?;
    let pixels = pixels.unwrap_or(limits.image_pixels.saturating_mul(3));
    let mut own = image::Limits::no_limits();
    own.max_alloc = Some(pixels.saturating_mul(4));
    decoder
        .set_limits(own)
        .map_err(|error| broken(format, error))
}

fn convert(image: RgbaImage) -> Result<Image, Cause> {
    let size = uvec2(image.width(), image.height());
    Ok(Image::from_rgba(size, image.into_raw())?)
}

fn broken(format: Format, error: ImageError) -> Cause {
    let name = format.name();
    Cause::Invalid(match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            format!("the {name} is cut off")
        }
        ImageError::Limits(_) => {
            format!("a frame of the {name} is larger than the limit `image_pixels` allows")
        }
        ImageError::Unsupported(error) => {
            return Cause::Unsupported(format!("this kind of {name} ({error})"));
        }
        error => {
            let detail =
                std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
            format!(
                "the {name} is broken or cut off: {}",
                detail.trim_end_matches('.')
            )
        }
    })
}
