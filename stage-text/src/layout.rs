//! Where each glyph lies in a text's box. Nothing here depends on the screen.

use std::sync::Arc;

use stage_core::glam::{Vec2, vec2};

use crate::paragraph_cache::{ParagraphCache, Shaped};
use crate::paragraphs::Paragraph;
use crate::shaper::{Line, Shaper};
use crate::style::Setting;
use crate::{Align, Font, paragraphs};

/// Smaller text is meant for a zoomed camera, and whole units would be too coarse for its box.
const SMALLEST_ROUNDED_SIZE: f32 = 4.0;

/// The measurements of a text, in logical units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextMetrics {
    /// Its box, which is a label's size. With wrapping, it is at least as wide as that.
    pub size: Vec2,
    /// The width of its widest line.
    pub widest_line: f32,
    /// From the top of the box to the first baseline.
    pub baseline: f32,
    /// From one baseline to the next.
    pub line_height: f32,
    /// The number of lines. An empty string has one, and a final newline starts another.
    pub lines: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(crate) font: u32,
    pub(crate) id: u16,
    /// Its point on the baseline.
    pub(crate) pos: Vec2,
}

#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(crate) glyphs: Vec<Glyph>,
    pub(crate) metrics: TextMetrics,
    pub(crate) size: f32,
    /// For unsmoothed text, the side of one of its pixels, of which positions are multiples.
    pub(crate) pixel: Option<f32>,
    /// What its glyphs came from, for later texts to share. Empty if it is one paragraph.
    pub(crate) paragraphs: Vec<Arc<Shaped>>,
}

/// All that is known of how one set of fonts shapes text.
pub(crate) struct Typesetter {
    shaper: Shaper,
    pub(crate) cache: ParagraphCache,
}

impl Typesetter {
    pub(crate) fn new(shaper: Shaper) -> Self {
        Self {
            shaper,
            cache: ParagraphCache::default(),
        }
    }
}

impl Layout {
    /// Adds the number of paragraphs that it had to shape to `shaped`.
    pub(crate) fn new(
        Typesetter { shaper, cache }: &mut Typesetter,
        text: &str,
        number: u32,
        setting: &Setting,
        shaped: &mut u64,
    ) -> Self {
        let Some(font) = shaper.font(number).filter(|_| setting.size > 0.0).cloned() else {
            return Self::default();
        };
        let mut layout = Self {
            size: setting.size,
            pixel: (!setting.smooth).then(|| pixel_side(&font, setting.size)),
            ..Self::default()
        };
        let has_several = text.contains(paragraphs::is_line_end);
        let (mut lone, mut shared) = (Vec::new(), Vec::new());
        paragraphs::for_each(text, |paragraph| {
            let mut shape = || {
                *shaped += 1;
                layout.lines_of(shaper, paragraph, number, setting)
            };
            if has_several {
                shared.push(cache.get_or_shape(paragraph, setting, shape));
            } else {
                lone = shape();
            }
        });
        let lines = lone.iter().chain(shared.iter().flat_map(|it| &it.lines));
        layout.stack(lines, &font, setting);
        layout.paragraphs = shared;
        layout
    }

    fn lines_of(
        &self,
        shaper: &mut Shaper,
        paragraph: &Paragraph,
        font: u32,
        setting: &Setting,
    ) -> Vec<Line> {
        let mut lines = Vec::with_capacity(1);
        shaper.shape(paragraph, font, setting, &mut lines);
        // The box makes room for ink that leans out of a line, such as the tail of a first J.
        // In small text a whole unit would show as a ragged margin.
        let steps = if setting.smooth && setting.size <= 24.0 {
            4.0
        } else {
            1.0
        };
        for line in &mut lines {
            let indent = self.round_up(line.overhang.0 * steps) / steps;
            line.glyphs
                .iter_mut()
                .for_each(|glyph| glyph.pos.x += indent);
            line.width += indent + line.overhang.1;
        }
        lines
    }

    /// Measures the box, and puts the glyphs of the lines in it.
    fn stack<'a>(
        &mut self,
        lines: impl Iterator<Item = &'a Line> + Clone,
        font: &Font,
        setting: &Setting,
    ) {
        let (ascent, descent) = (font.ascent * setting.size, font.descent * setting.size);
        let natural = self.round_up(ascent + descent + font.line_gap * setting.size);
        let line_height = setting.line_height.unwrap_or(natural);
        let widest_line = self.round_up(lines.clone().map(|line| line.width).fold(0.0, f32::max));
        let count = lines.clone().count();
        self.metrics = TextMetrics {
            size: vec2(
                widest_line.max(setting.wrap.unwrap_or(0.0)),
                line_height * count as f32,
            ),
            widest_line,
            baseline: self.round((line_height + ascent - descent) / 2.0),
            line_height,
            lines: count,
        };
        let glyphs = lines.clone().map(|line| line.glyphs.len());
        self.glyphs.reserve_exact(glyphs.sum());
        for (row, line) in lines.enumerate() {
            self.place(line, row, setting.align);
        }
    }

    /// The point of the box that `anchor` names.
    pub(crate) fn origin(&self, anchor: Vec2) -> Vec2 {
        let origin = (self.metrics.size * anchor).map(|length| self.round(length));
        Vec2::select(origin.is_finite_mask(), origin, Vec2::ZERO)
    }

    fn place(&mut self, line: &Line, row: usize, align: Align) {
        let share = match (align, line.right_to_left) {
            (Align::Left, _) | (Align::Start, false) | (Align::End, true) => 0.0,
            (Align::Center, _) => 0.5,
            (Align::Right, _) | (Align::Start, true) | (Align::End, false) => 1.0,
        };
        let TextMetrics {
            size,
            baseline,
            line_height,
            ..
        } = self.metrics;
        let start = vec2(
            (size.x - line.width) * share,
            baseline + line_height * row as f32,
        );
        let pixel = self.pixel;
        let on_grid = |pos: Vec2| pixel.map_or(pos, |side| (pos / side).round() * side);
        self.glyphs.extend(line.glyphs.iter().map(|glyph| Glyph {
            pos: on_grid(start) + on_grid(glyph.pos),
            ..*glyph
        }));
    }

    fn round(&self, length: f32) -> f32 {
        if self.size < SMALLEST_ROUNDED_SIZE {
            length
        } else {
            length.round()
        }
    }

    fn round_up(&self, length: f32) -> f32 {
        // A sum that should be whole must not gain a unit from float error.
        const SLACK: f32 = 1.0 / 4096.0;
        if self.size < SMALLEST_ROUNDED_SIZE {
            length
        } else {
            (length - SLACK).ceil().max(0.0)
        }
    }
}

/// A pixel font's own pixel at `size`, if that is a whole number of units. Otherwise one unit.
fn pixel_side(font: &Font, size: f32) -> f32 {
    let side = font.pixels_per_em.map_or(1.0, |count| size / count);
    if (side - side.round()).abs() < 0.01 {
        side.round().max(1.0)
    } else {
        1.0
    }
}
