//! The ways in which one layer of a glyph meets those below it, as the W3C's Compositing and
//! Blending defines them.

use cosmic_text::skrifa::color::CompositeMode as Mode;
use stage_core::glam::{Vec3, Vec4, vec3};

/// Both colours, and the result, are premultiplied.
pub(super) fn composite(mode: Mode, source: Vec4, below: Vec4) -> Vec4 {
    let (not_source, not_below) = (1.0 - source.w, 1.0 - below.w);
    let (of_source, of_below) = match mode {
        Mode::Clear | Mode::Unknown => (0.0, 0.0),
        Mode::Src => (1.0, 0.0),
        Mode::Dest => (0.0, 1.0),
        Mode::SrcOver => (1.0, not_source),
        Mode::DestOver => (not_below, 1.0),
        Mode::SrcIn => (below.w, 0.0),
        Mode::DestIn => (0.0, source.w),
        Mode::SrcOut => (not_below, 0.0),
        Mode::DestOut => (0.0, not_source),
        Mode::SrcAtop => (below.w, not_source),
        Mode::DestAtop => (not_below, source.w),
        Mode::Xor => (not_below, not_source),
        Mode::Plus => (1.0, 1.0),
        _ if source.w <= 0.0 || below.w <= 0.0 => (1.0, 1.0),
        _ => {
            let mixed = blend(
                mode,
                source.truncate() / source.w,
                below.truncate() / below.w,
            );
            return source * not_below
                + below * not_source
                + mixed.extend(1.0) * source.w * below.w;
        }
    };
    (source * of_source + below * of_below).min(Vec4::ONE)
}

fn blend(mode: Mode, source: Vec3, below: Vec3) -> Vec3 {
    match mode {
        Mode::HslHue => lit_as(saturated_as(source, below), below),
        Mode::HslSaturation => lit_as(saturated_as(below, source), below),
        Mode::HslColor => lit_as(source, below),
        Mode::HslLuminosity => lit_as(below, source),
        _ => Vec3::from([0, 1, 2].map(|part| blend_channel(mode, source[part], below[part]))),
    }
}

fn blend_channel(mode: Mode, source: f32, below: f32) -> f32 {
    match mode {
        Mode::Screen => source + below - source * below,
        Mode::Overlay => blend_channel(Mode::HardLight, below, source),
        Mode::Darken => source.min(below),
        Mode::Lighten => source.max(below),
        Mode::ColorDodge if below <= 0.0 => 0.0,
        Mode::ColorDodge => (below / (1.0 - source).max(0.0)).min(1.0),
        Mode::ColorBurn if below >= 1.0 => 1.0,
        Mode::ColorBurn => 1.0 - ((1.0 - below) / source).min(1.0),
        Mode::HardLight if source <= 0.5 => 2.0 * source * below,
        Mode::HardLight => blend_channel(Mode::Screen, 2.0 * source - 1.0, below),
        Mode::SoftLight if source <= 0.5 => below - (1.0 - 2.0 * source) * below * (1.0 - below),
        Mode::SoftLight => {
            let lightest = match below <= 0.25 {
                true => ((16.0 * below - 12.0) * below + 4.0) * below,
                false => below.sqrt(),
            };
            below + (2.0 * source - 1.0) * (lightest - below)
        }
        Mode::Difference => (source - below).abs(),
        Mode::Exclusion => source + below - 2.0 * source * below,
        _ => source * below,
    }
}

fn saturated_as(color: Vec3, model: Vec3) -> Vec3 {
    let range = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * range(model) / range(color).max(f32::EPSILON)
}

/// `color` with the luminosity of `model`, moved toward grey if that takes it out of range.
fn lit_as(color: Vec3, model: Vec3) -> Vec3 {
    let luminosity = |color: Vec3| color.dot(vec3(0.3, 0.59, 0.11));
    let (grey, tint) = (luminosity(model), color - luminosity(color));
    let room_below = grey / (-tint.min_element()).max(f32::EPSILON);
    let room_above = (1.0 - grey) / tint.max_element().max(f32::EPSILON);
    grey + tint * room_below.min(room_above).min(1.0)
}
