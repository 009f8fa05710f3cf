//! Reads a texture along a row of pixels.

use stage_core::{Filter, RenderError, TexelRect, TextureData};

use crate::blend::Pixel;
use crate::ramp::{FRACTION_BITS, ONE, Ramp};

/// A texture and how to read it.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    data: &'a TextureData,
    smooth: bool,
}

impl<'a> Source<'a> {
    pub(crate) fn new(data: &'a TextureData) -> Result<Self, RenderError> {
        match data.filter() {
            Filter::Linear => Ok(Self { data, smooth: true }),
            Filter::Nearest => Ok(Self {
                data,
                smooth: false,
            }),
            other => Err(RenderError::Unsupported(format!("the filter {other:?}"))),
        }
    }

    /// Reads the texels of `within`, at the place in the texture that `ramps` give for each pixel.
    pub(crate) fn sampler(self, within: TexelRect, ramps: [Ramp; 2]) -> Sampler<'a> {
        let TexelRect { min, max } = self.data.clamp(within);
        Sampler {
            texels: self.data.texels(),
            width: self.data.size().x as usize,
            smooth: self.smooth,
            // A centre on the border of two texels takes the one to its right or below, as it does
            // between two quads. Otherwise a mirrored sprite on a half pixel would lose a column.
            ramps: if self.smooth {
                ramps
            } else {
                ramps.map(|ramp| ramp.nudged(1.0 / 512.0))
            },
            first: min.map(|edge| i64::from(edge) * ONE),
            last: max.map(|edge| i64::from(edge - 1) * ONE),
        }
    }
}

pub(crate) struct Sampler<'a> {
    texels: &'a [Pixel],
    width: usize,
    smooth: bool,
    ramps: [Ramp; 2],
    /// The first and the last texel that may be read on each axis, in fixed point.
    first: [i64; 2],
    last: [i64; 2],
}

impl<'a> Sampler<'a> {
    /// The colours of the pixels from `(x, y)` on, as many as `scratch` holds.
    #[inline]
    pub(crate) fn row<'s>(&self, x: usize, y: usize, scratch: &'s mut [Pixel]) -> &'s [Pixel]
    where
        'a: 's,
    {
        // Smooth sampling counts from texel centres, and rounds its weights to 1/256.
        let offset = if self.smooth { ONE / 512 - ONE / 2 } else { 0 };
        let [u, v] = [0, 1].map(|axis| self.ramps[axis].at(x, y) + offset);
        let [du, dv] = [self.ramps[0].step, self.ramps[1].step];
        if du == ONE && dv == 0 && self.holds_run(u, scratch.len()) {
            let (column, (line, down)) = (whole(u), self.line(v));
            let run = |line: usize, column: usize| &self.texels[line + column..][..scratch.len()];
            if !self.smooth || (weight(u) == 0 && down == 0) {
                return run(line, column);
            }
        }
        let places = (0..).map(|step| (u + du * step, v + dv * step));
        if self.smooth {
            scratch
                .iter_mut()
                .zip(places)
                .for_each(|(pixel, (u, v))| *pixel = self.linear(u, v));
        } else {
            let nearest = |u, v| self.texels[self.line(v).0 + whole(self.clamp(0, u))];
            scratch
                .iter_mut()
                .zip(places)
                .for_each(|(pixel, (u, v))| *pixel = nearest(u, v));
        }
        scratch
    }

    fn holds_run(&self, u: i64, length: usize) -> bool {
        u >= self.first[0] && whole(u) + length <= whole(self.last[0]) + 1
    }

    #[inline]
    fn clamp(&self, axis: usize, place: i64) -> i64 {
        place.max(self.first[axis]).min(self.last[axis])
    }

    /// Where the row of texels at `v` starts, and the weight of the row after it.
    #[inline]
    fn line(&self, v: i64) -> (usize, u64) {
        let v = self.clamp(1, v);
        (whole(v) * self.width, weight(v))
    }

    #[inline]
    fn linear(&self, u: i64, v: i64) -> Pixel {
        let (u, (line, down)) = (self.clamp(0, u), self.line(v));
        let (upper, right) = (line + whole(u), weight(u));
        // A neighbour with no weight may lie outside the texture.
        let lower = upper + if down == 0 { 0 } else { self.width };
        let next = usize::from(right != 0);
        let across = |left: usize| {
            mix(
                spread(self.texels[left]),
                spread(self.texels[left + next]),
                right,
            )
        };
        gather(mix(across(upper), across(lower), down))
    }
}

fn whole(place: i64) -> usize {
    (place >> FRACTION_BITS) as usize
}

fn weight(place: i64) -> u64 {
    (place >> (FRACTION_BITS - 8)) as u64 & 0xff
}

const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;

/// Gives each channel 16 bits, so that one multiplication scales all four.
fn spread(pixel: Pixel) -> u64 {
    let packed = u64::from(u32::from_le_bytes(pixel));
    (packed | packed << 24) & LOW_BYTES
}

fn gather(channels: u64) -> Pixel {
    ((channels | channels >> 24) as u32).to_le_bytes()
}

/// `weight` 256ths of the way from `a` to `b`.
fn mix(a: u64, b: u64, weight: u64) -> u64 {
    (a * (256 - weight) + b * weight + 0x0080_0080_0080_0080) >> 8 & LOW_BYTES
}
