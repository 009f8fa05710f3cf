//! Glyphs that are PNG images, each in a few sizes.

use std::io::Cursor;

use cosmic_text::skrifa::bitmap::{BitmapData, BitmapGlyph, BitmapStrikes, Origin};
use cosmic_text::skrifa::instance::Size;
use png::Transformations;
use stage_core::Rect;
use stage_core::glam::{UVec2, Vec2, uvec2, vec2};

use crate::picture::Canvas;

const MAX_SIDE: u32 = 2048;
/// Real fonts have a dozen sizes at most, and every glyph is looked for in each.
const MAX_STRIKES: usize = 64;

pub(super) struct GlyphImage<'a> {
    glyph: BitmapGlyph<'a>,
    png: &'a [u8],
}

/// The smallest image of a glyph with at least `em` pixels to the em, or else the largest.
pub(super) fn find<'a>(strikes: &BitmapStrikes<'a>, glyph: u16, em: f32) -> Option<GlyphImage<'a>> {
    if strikes.len() > MAX_STRIKES {
        return None;
    }
    let glyph = strikes.glyph_for_size(Size::new(em), glyph.into())?;
    let BitmapData::Png(png) = glyph.data else {
        return None;
    };
    let is_sound = png.starts_with(b"\x89PNG")
        && glyph.ppem_x.min(glyph.ppem_y) >= 1.0
        && fits(uvec2(glyph.width, glyph.height));
    is_sound.then_some(GlyphImage { glyph, png })
}

fn fits(size: UVec2) -> bool {
    size.min_element() > 0 && size.max_element() <= MAX_SIDE
}

impl GlyphImage<'_> {
    /// Where it lies around its point on the baseline, at `em` texels to the em.
    pub(super) fn place(&self, em: Vec2, units_per_em: f32) -> Rect {
        let glyph = &self.glyph;
        let pixel = em / vec2(glyph.ppem_x, glyph.ppem_y);
        let size = uvec2(glyph.width, glyph.height).as_vec2() * pixel;
        let mut corner = vec2(glyph.bearing_x, -glyph.bearing_y) * em / units_per_em
            + vec2(glyph.inner_bearing_x, -glyph.inner_bearing_y) * pixel;
        if glyph.placement_origin == Origin::BottomLeft {
            corner.y -= size.y;
        }
        Rect::from_pos_size(corner, size)
    }

    /// `None` if the image is damaged.
    pub(super) fn draw(&self, place: Rect, canvas: &mut Canvas) -> Option<()> {
        let mut decoder = png::Decoder::new(Cursor::new(self.png));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let size = Some(decoder.read_header_info().ok()?.size().into()).filter(|&it| fits(it))?;
        let mut reader = decoder.read_info().ok()?;
        let mut samples = vec![0; reader.output_buffer_size()?];
        let frame = reader.next_frame(&mut samples).ok()?;
        let channels = frame.color_type.samples();
        let pixel = |at: UVec2| {
            let start = at.y as usize * frame.line_size + at.x as usize * channels;
            match samples.get(start..start + channels) {
                Some(&[r, g, b, a]) => [r, g, b, a],
                Some(&[grey, a]) => [grey, grey, grey, a],
                _ => [0; 4],
            }
        };
        canvas.stretch(size, &pixel, place, true);
        Some(())
    }
}
