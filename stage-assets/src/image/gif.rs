use std::fmt;
use std::io::Write;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use stage_core::Image;
use stage_core::glam::{UVec2, uvec2};

use crate::Cause;

/// Writes a looping GIF a frame at a time. It stores only the pixels that change.
///
/// A frame whose changes have up to 255 colours is exact. Alpha is dropped.
pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    size: UVec2,
    rate: u64,
    frames: u64,
    previous: Vec<[u8; 4]>,
}

impl<W: Write> GifWriter<W> {
    /// Starts a GIF of `rate` frames a second, from 1 to 100. Browsers slow down any above 50.
    pub fn new(out: W, size: UVec2, rate: u32) -> Result<Self, Cause> {
        if !(1..=100).contains(&rate)
            || size.min_element() == 0
            || size.max_element() > Image::MAX_SIDE
        {
            return Err(Cause::Unsupported(format!(
                "a GIF of {}x{} at {rate} frames a second",
                size.x, size.y
            )));
        }
        let mut encoder = Encoder::new(out, size.x as u16, size.y as u16, &[]).map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        Ok(Self {
            encoder,
            size,
            rate: rate.into(),
            frames: 0,
            previous: Vec::new(),
        })
    }

    /// Adds a frame of the GIF's size.
    pub fn write(&mut self, image: &Image) -> Result<(), Cause> {
        if image.size() != self.size {
            return Err(Cause::Unsupported(
                "a GIF with frames of different sizes".into(),
            ));
        }
        let pixel = |at: UVec2| {
            let index = (at.y * self.size.x + at.x) as usize;
            let [r, g, b, _] = image.pixels()[index];
            (self.previous.get(index) != Some(&image.pixels()[index])).then_some([r, g, b])
        };
        let changed = within(UVec2::ZERO, self.size).filter(|&at| pixel(at).is_some());
        let (min, max) = changed
            .map(|at| (at, at + 1))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((UVec2::ZERO, UVec2::ONE));
        let (palette, indices) =
            super::palette::reduce(&within(min, max).map(pixel).collect::<Vec<_>>());

        // Delays are whole hundredths, so each takes up the rounding of those before it.
        let hundredths = |frames: u64| (frames * 100 + self.rate / 2) / self.rate;
        let frame = Frame {
            delay: (hundredths(self.frames + 1) - hundredths(self.frames)) as u16,
            dispose: DisposalMethod::Keep,
            left: min.x as u16,
            top: min.y as u16,
            ..Frame::from_palette_pixels(
                (max.x - min.x) as u16,
                (max.y - min.y) as u16,
                indices,
                palette.concat(),
                Some(0),
            )
        };
        self.encoder.write_frame(&frame).map_err(failed)?;
        self.frames += 1;
        image.pixels().clone_into(&mut self.previous);
        Ok(())
    }

    /// The writer, which has been given every frame so far. Over a `Vec`, take the bytes out as
    /// they come.
    pub fn get_mut(&mut self) -> &mut W {
        self.encoder.get_mut()
    }

    /// Ends the file, flushes it and gives the writer back.
    pub fn finish(self) -> Result<W, Cause> {
        let mut out = self.encoder.into_inner().map_err(failed)?;
        out.flush().map_err(failed).map(|()| out)
    }
}

impl<W: Write> fmt::Debug for GifWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GifWriter({} frames)", self.frames)
    }
}

fn within(min: UVec2, max: UVec2) -> impl Iterator<Item = UVec2> {
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| uvec2(x, y)))
}

fn failed(error: impl fmt::Display) -> Cause {
    Cause::Io(format!("cannot write it: {error}"))
}
