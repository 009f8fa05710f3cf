//! Blend modes on straight alpha, rounded at each step as Aseprite rounds, so that a frame has the
//! very pixels of an export.

use crate::texture::bitmap::Pixel;

/// The colour that a mode makes of an opaque backdrop and an opaque source.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    EachChannel(fn(i32, i32) -> i32),
    WholeColor(fn(Rgb, Rgb) -> Rgb),
}

type Rgb = [f64; 3];

impl Mode {
    pub(super) fn from_number(number: u16) -> Option<Self> {
        use Mode::{EachChannel, WholeColor};
        Some(match number {
            0 => Self::Normal,
            1 => EachChannel(multiply),
            2 => EachChannel(screen),
            3 => EachChannel(|back, source| hard_light(source, back)),
            4 => EachChannel(i32::min),
            5 => EachChannel(i32::max),
            6 => EachChannel(|back, source| divide(back, 255 - source)),
            7 => EachChannel(|back, source| 255 - divide(255 - back, source)),
            8 => EachChannel(hard_light),
            9 => EachChannel(soft_light),
            10 => EachChannel(|back, source| (back - source).abs()),
            11 => EachChannel(|back, source| back + source - 2 * multiply(back, source)),
            12 => WholeColor(|back, source| lit_like(saturated_like(source, back), back)),
            13 => WholeColor(|back, source| lit_like(saturated_like(back, source), back)),
            14 => WholeColor(|back, source| lit_like(source, back)),
            15 => WholeColor(lit_like),
            16 => EachChannel(|back, source| (back + source).min(255)),
            17 => EachChannel(|back, source| (back - source).max(0)),
            18 => EachChannel(divide),
            _ => return None,
        })
    }

    /// Roughly how many normal pixels take as long as one of these.
    pub(super) fn cost(self) -> u64 {
        match self {
            Self::Normal => 1,
            Self::EachChannel(_) => 4,
            Self::WholeColor(_) => 8,
        }
    }

    pub(super) fn blend_row(self, row: &mut [Pixel], sources: &[Pixel], opacity: u8) {
        for (back, &source) in row.iter_mut().zip(sources) {
            *back = self.blend(*back, source, opacity.into());
        }
    }

    #[inline]
    fn blend(self, back: Pixel, source: Pixel, opacity: i32) -> Pixel {
        let alpha = multiply(source[3].into(), opacity);
        if alpha == 0 {
            return back;
        }
        let plain = over(back, source, alpha);
        let [r, g, b] = match self {
            Self::Normal => return plain,
            _ if back[3] == 0 => return plain,
            Self::EachChannel(mix) => [0, 1, 2].map(|at| mix(back[at].into(), source[at].into())),
            Self::WholeColor(mix) => {
                mix(unit(back), unit(source)).map(|value| (255.0 * value) as i32)
            }
        };
        let mixed = over(back, [r as u8, g as u8, b as u8, 255], alpha);
        // A mode counts for as much as there is a backdrop for it to act on.
        let back_alpha = back[3].into();
        let partly = toward(plain, mixed, back_alpha);
        toward(partly, mixed, multiply(back_alpha, alpha))
    }
}

/// The product of two shares of 255. One may be negative.
#[inline]
pub(super) fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// The colour of `source`, at an `alpha` above zero, laid over `back`.
#[inline]
fn over(back: Pixel, source: Pixel, alpha: i32) -> Pixel {
    if alpha == 255 || back[3] == 0 {
        return [source[0], source[1], source[2], alpha as u8];
    }
    let total = alpha + i32::from(back[3]) - multiply(back[3].into(), alpha);
    let channel = |at: usize| {
        let from = i32::from(back[at]);
        (from + (i32::from(source[at]) - from) * alpha / total) as u8
    };
    [channel(0), channel(1), channel(2), total as u8]
}

fn toward(from: Pixel, to: Pixel, share: i32) -> Pixel {
    std::array::from_fn(|at| {
        let start = i32::from(from[at]);
        (start + multiply(i32::from(to[at]) - start, share)) as u8
    })
}

fn screen(back: i32, source: i32) -> i32 {
    back + source - multiply(back, source)
}

fn hard_light(back: i32, source: i32) -> i32 {
    match source {
        ..128 => multiply(back, 2 * source),
        _ => screen(back, 2 * source - 255),
    }
}

fn divide(back: i32, source: i32) -> i32 {
    match back {
        0 => 0,
        _ if back >= source => 255,
        _ => (back * 255 + source / 2) / source,
    }
}

fn soft_light(back: i32, source: i32) -> i32 {
    let (back, source) = (f64::from(back) / 255.0, f64::from(source) / 255.0);
    let result = if source <= 0.5 {
        back - (1.0 - 2.0 * source) * back * (1.0 - back)
    } else {
        let lighter = match back {
            ..=0.25 => ((16.0 * back - 12.0) * back + 4.0) * back,
            _ => back.sqrt(),
        };
        back + (2.0 * source - 1.0) * (lighter - back)
    };
    (result * 255.0 + 0.5) as i32
}

fn unit([r, g, b, _]: Pixel) -> Rgb {
    [r, g, b].map(|value| f64::from(value) / 255.0)
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

/// `color` with the luminosity of `model`, and drawn toward its grey until it is within range.
fn lit_like(color: Rgb, model: Rgb) -> Rgb {
    let shift = luminosity(model) - luminosity(color);
    let mut color = color.map(|value| value + shift);
    let (grey, (low, high)) = (luminosity(color), extremes(color));
    if low < 0.0 {
        color = color.map(|value| grey + (value - grey) * grey / (grey - low));
    }
    if high > 1.0 {
        color = color.map(|value| grey + (value - grey) * (1.0 - grey) / (high - grey));
    }
    color
}

/// `color` with the saturation of `model`.
fn saturated_like(color: Rgb, model: Rgb) -> Rgb {
    let ((low, high), (model_low, model_high)) = (extremes(color), extremes(model));
    let saturation = model_high - model_low;
    let mut result = color.map(|value| match value {
        _ if value == low => 0.0,
        _ => (value - low) * saturation / (high - low),
    });
    if let Some(highest) = color
        .iter()
        .rposition(|&value| value > low && value == high)
    {
        result[highest] = saturation;
    }
    // Where green ties for the lowest, Aseprite overlooks the first of the two. Artists see that.
    match color {
        [r, g, _] if r == low && g == low => result[0] = r,
        [_, g, b] if g == low && b == low => result[1] = g,
        _ => {}
    }
    result
}
