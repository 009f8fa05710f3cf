//! Combines rows of premultiplied pixels.

use stage_core::{Blend, RenderError};

pub(crate) type Pixel = [u8; 4];

/// Combines a row of source pixels into a row of the same length.
pub(crate) type Combine = fn(&mut [Pixel], &[Pixel]);

pub(crate) fn for_blend(blend: Blend) -> Result<Combine, RenderError> {
    match blend {
        Blend::Normal => Ok(normal),
        Blend::Add => Ok(add),
        Blend::Multiply => Ok(multiply),
        other => Err(RenderError::Unsupported(format!("the blend {other:?}"))),
    }
}

fn normal(under: &mut [Pixel], over: &[Pixel]) {
    each_channel(under, over, |under, over, alpha| {
        over.saturating_add(scale(under, !alpha))
    });
}

fn add(under: &mut [Pixel], over: &[Pixel]) {
    each_channel(under, over, |under, over, _| over.saturating_add(under));
}

fn multiply(under: &mut [Pixel], over: &[Pixel]) {
    each_channel(under, over, |under, over, alpha| {
        scale(under, over.saturating_add(!alpha))
    });
}

pub(crate) fn tint(colors: &mut [Pixel], by: &[Pixel]) {
    each_channel(colors, by, |color, by, _| scale(color, by));
}

/// Calls `combine` with a channel of each row and the alpha of `over`. It goes four pixels at a
/// time, which the compiler turns into vector instructions.
#[inline(always)]
fn each_channel(under: &mut [Pixel], over: &[Pixel], combine: impl Fn(u8, u8, u8) -> u8) {
    let (under_blocks, under_rest) = under.as_flattened_mut().as_chunks_mut::<16>();
    let (over_blocks, over_rest) = over.as_flattened().as_chunks::<16>();
    for (under, over) in under_blocks.iter_mut().zip(over_blocks) {
        combine_block(under, over, &combine);
    }
    for (under, over) in under_rest
        .as_chunks_mut::<4>()
        .0
        .iter_mut()
        .zip(over_rest.as_chunks().0)
    {
        combine_block(under, over, &combine);
    }
}

#[inline(always)]
fn combine_block<const N: usize>(
    under: &mut [u8; N],
    over: &[u8; N],
    combine: impl Fn(u8, u8, u8) -> u8,
) {
    for channel in 0..N {
        under[channel] = combine(under[channel], over[channel], over[channel | 3]);
    }
}

/// `a * b / 255`, rounded.
#[inline(always)]
fn scale(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}
