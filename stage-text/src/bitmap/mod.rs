//! Fonts whose glyphs are rectangles of images.
//!
//! The shaper gets made-up tables of their widths and kerning, so they wrap, mix and fall back as
//! any other font does.

#[cfg(feature = "bmfont")]
pub(crate) mod bmfont;
pub(crate) mod grid;
mod page;

use std::collections::BTreeMap;
use std::sync::Arc;

use stage_core::Rect;
use stage_core::glam::{IVec2, UVec2, Vec2, ivec2, uvec2};

use crate::picture::{Canvas, Look, Pictures};
use crate::{Font, sfnt};
use page::Page;

/// The largest size, side of a glyph, advance or offset, in pixels.
const MAX_LENGTH: i32 = 1000;
/// Glyphs are numbered in 16 bits, and the missing mark and the space may have to be added.
const MAX_CHARACTERS: usize = 65_000;
/// Font units in a pixel. An em has at least 16.
const UNITS: i32 = 16;

/// One glyph, in pixels.
#[derive(Clone, Copy, Debug, Default)]
struct Cut {
    /// `None` is the hollow box that stands for a missing character.
    page: Option<usize>,
    corner: UVec2,
    size: UVec2,
    /// From its point on the baseline to its top left corner.
    offset: IVec2,
    advance: i32,
}

/// A bitmap font, with every length within `MAX_LENGTH`.
#[derive(Clone, Debug, Default)]
struct Description {
    size: i32,
    line_height: i32,
    /// From the top of a line.
    baseline: i32,
    characters: BTreeMap<char, Cut>,
    missing: Option<Cut>,
    kerning: BTreeMap<[char; 2], i32>,
}

struct Bitmaps {
    size: f32,
    pages: Vec<Page>,
    cuts: Vec<Cut>,
}

impl Description {
    /// Every cut must lie within its page.
    fn into_font(mut self, pages: Vec<Page>) -> Font {
        // A space from the fallback would not be a whole number of pixels wide.
        self.characters.entry(' ').or_insert(Cut {
            advance: (self.size + 3) / 4,
            ..Cut::default()
        });
        let missing = self.missing.unwrap_or_else(|| self.hollow_box());
        let cuts = Vec::from_iter(
            [missing]
                .into_iter()
                .chain(self.characters.values().copied()),
        );

        let characters = Vec::from_iter(self.characters.keys().map(|&it| it.into()).zip(1..));
        let glyph = |character: char| {
            let found = characters.binary_search_by_key(&character.into(), |&(code, _)| code);
            found.ok().map(|index| index as u16 + 1)
        };
        let kerning = self.kerning.iter().filter_map(|(&[left, right], amount)| {
            Some(([glyph(left)?, glyph(right)?], (amount * UNITS) as i16))
        });
        let advances = cuts.iter().map(|cut| (cut.advance.max(0) * UNITS) as u16);
        let tables = sfnt::metrics_only(
            (self.size * UNITS) as u16,
            &Vec::from_iter(advances),
            &characters,
            &Vec::from_iter(kerning),
        );

        let size = self.size as f32;
        Font {
            bytes: Arc::new(tables),
            ascent: self.baseline as f32 / size,
            descent: (self.line_height - self.baseline) as f32 / size,
            line_gap: 0.0,
            units_per_em: size * UNITS as f32,
            pixels_per_em: Some(size),
            pictures: Some(Arc::new(Bitmaps { size, pages, cuts })),
            path: None,
        }
    }

    fn hollow_box(&self) -> Cut {
        let size = ivec2(self.size / 2, self.size * 2 / 3).max(IVec2::splat(3));
        Cut {
            size: size.as_uvec2(),
            offset: ivec2(0, -size.y),
            advance: size.x + 1,
            ..Cut::default()
        }
    }
}

impl Cut {
    /// A pixel with straight alpha, counted from its corner.
    fn pixel(&self, pages: &[Page], at: UVec2) -> [u8; 4] {
        match self.page {
            Some(page) => pages[page].pixel(self.corner + at),
            None if at.min_element() == 0 || (at + 1).cmpeq(self.size).any() => [255; 4],
            None => [0; 4],
        }
    }

    /// The rectangle around the pixels that show, which leaves out an exporter's padding.
    fn ink(&self, pages: &[Page]) -> Option<Rect> {
        let pixels = (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| uvec2(x, y)));
        pixels
            .filter(|&at| self.pixel(pages, at)[3] > 0)
            .map(|at| Rect::from_pos_size(at.as_vec2(), Vec2::ONE))
            .reduce(Rect::union)
    }
}

impl Bitmaps {
    /// Takes a rectangle of a cut to texels around its point on the baseline.
    fn place(&self, cut: &Cut, part: Rect, em: Vec2) -> Rect {
        let [min, max] =
            [part.min, part.max].map(|at| (at + cut.offset.as_vec2()) * em / self.size);
        Rect { min, max }
    }
}

impl Pictures for Bitmaps {
    fn look(&self, _: u16) -> Look {
        Look::Pixels
    }

    fn bounds(&self, _: &Font, glyph: u16, em: Vec2) -> Option<Rect> {
        let cut = self.cuts.get(usize::from(glyph))?;
        Some(self.place(cut, cut.ink(&self.pages)?, em))
    }

    fn draw(&self, _: &Font, glyph: u16, em: Vec2, smooth: bool, canvas: &mut Canvas) {
        if let Some(cut) = self.cuts.get(usize::from(glyph)) {
            let place = self.place(cut, Rect::from_size(cut.size.as_vec2()), em);
            canvas.stretch(cut.size, &|at| cut.pixel(&self.pages, at), place, smooth);
        }
    }
}
