//! The colours of an indexed sprite.

use super::cursor::Cursor;
use crate::Cause;
use crate::texture::bitmap::{CLEAR, Pixel};

const BLACK: Pixel = [0, 0, 0, 255];

/// The first 256 colours, which are all that a pixel can name.
#[derive(Clone, PartialEq)]
pub(super) struct Palette(Vec<Pixel>);

impl Palette {
    /// Old files give 256 as 0.
    pub(super) fn new(count: u16) -> Self {
        let count = if count == 0 { 256 } else { count.min(256) };
        Self(vec![BLACK; count.into()])
    }

    pub(super) fn color(&self, index: u8) -> Pixel {
        self.0.get(usize::from(index)).copied().unwrap_or(CLEAR)
    }

    pub(super) fn read(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Cause> {
        let (count, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        chunk.take(8)?;
        if count > 0 {
            self.0.resize(count.min(256) as usize, BLACK);
        }
        for index in first..=last.min(255) {
            let has_name = chunk.word()? & 1 != 0;
            self.set(index as usize, chunk.array()?);
            if has_name {
                chunk.string()?;
            }
        }
        Ok(())
    }

    /// The chunks that the format took over from FLI, with 8 bits a channel or with 6.
    pub(super) fn read_old(&mut self, chunk: &mut Cursor<'_>, six_bits: bool) -> Result<(), Cause> {
        let widen = |value: u8| {
            if six_bits {
                (value << 2) | (value >> 4)
            } else {
                value
            }
        };
        let mut first = 0;
        for _ in 0..chunk.word()? {
            // Aseprite counts from the start of the last packet, and not from its end as FLI does.
            first += usize::from(chunk.byte()?);
            let count = usize::from(chunk.byte()?.wrapping_sub(1)) + 1;
            for index in first..first + count {
                let [r, g, b] = chunk.array()?.map(widen);
                self.set(index, [r, g, b, 255]);
            }
        }
        Ok(())
    }

    fn set(&mut self, index: usize, color: Pixel) {
        if index < 256 {
            self.0.resize(self.0.len().max(index + 1), BLACK);
            self.0[index] = color;
        }
    }
}
