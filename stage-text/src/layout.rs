//! Where each glyph lies in a text's box. Nothing here depends on the screen.

use std::ops::Range;
use std::sync::Arc;

use stage_core::Rect;
use stage_core::glam::{Vec2, vec2};

use crate::font_run::{FontRun, run_at, runs_within};
use crate::geometry::Detail;
use crate::paragraph_cache::{ParagraphCache, Shaped};
use crate::shaper::{Line, Shaper};
use crate::style::Setting;
use crate::{Align, Font, TextGeometry, paragraphs};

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
    /// From one baseline to the next. A line with a larger span or an image takes more.
    pub line_height: f32,
    /// The number of lines. An empty string has one, and a final newline starts another.
    pub lines: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(crate) font: u32,
    pub(crate) id: u16,
    /// The first byte of the text that it shows. No text is too long for this.
    pub(crate) cluster: u16,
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
    pub(crate) paragraphs: Box<[Arc<Shaped>]>,
    /// Some of its glyphs have colours of their own.
    pub(crate) has_colors: bool,
    /// Only if it was laid out with runs, even with an empty list of them.
    pub(crate) geometry: Option<TextGeometry>,
}

/// Where a line lies in its text's box.
pub(crate) struct Row {
    /// The left end of its baseline.
    pub(crate) start: Vec2,
    top: f32,
    bottom: f32,
}

impl Row {
    /// The full height of the line between two places on it.
    pub(crate) fn rect(&self, left: f32, right: f32) -> Rect {
        Rect {
            min: vec2(self.start.x + left, self.top),
            max: vec2(self.start.x + right, self.bottom),
        }
    }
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
        runs: Option<&[FontRun]>,
        number: u32,
        setting: &Setting,
        shaped: &mut u64,
    ) -> Self {
        let mut detail = runs.map(|runs| Detail {
            runs: runs.to_vec(),
            ..Detail::default()
        });
        let mut layout = Self::default();
        if let Some(font) = shaper.font(number).filter(|_| setting.size > 0.0).cloned() {
            layout.size = setting.size;
            layout.pixel = (!setting.smooth).then(|| pixel_side(&font, setting.size));
            let mut shape = |source: &str, runs: Option<&[FontRun]>| {
                *shaped += 1;
                let mut lines = shaper.shape(source, number, setting, runs);
                lines.iter_mut().for_each(|line| layout.indent(line));
                lines
            };
            if text.contains(paragraphs::is_line_end) {
                let (sources, shared): (Vec<_>, Vec<_>) = paragraphs::split(text)
                    .map(|(start, source)| {
                        let range = start..start + source.len();
                        let runs = runs.map(|runs| runs_within(runs, range.clone()));
                        let runs = runs.as_deref();
                        let shape = || shape(source, runs);
                        (range, cache.get_or_shape(source, runs, setting, shape))
                    })
                    .unzip();
                let lines = shared.iter().map(|paragraph| &paragraph.lines[..]);
                let paragraphs = sources.iter().cloned().zip(lines);
                layout.stack(text, paragraphs, &font, setting, detail.as_mut());
                layout.paragraphs = shared.into();
            } else {
                let lines = shape(text, runs);
                let paragraphs = std::iter::once((0..text.len(), &lines[..]));
                layout.stack(text, paragraphs, &font, setting, detail.as_mut());
            }
        }
        layout.geometry = detail.map(|detail| TextGeometry(Arc::new(detail)));
        layout
    }

    pub(crate) fn runs(&self) -> Option<&[FontRun]> {
        (self.geometry.as_ref()).map(|geometry| &geometry.0.runs[..])
    }

    /// Whether it has nothing to draw: no glyph, and no box for an image or an underline.
    pub(crate) fn is_blank(&self) -> bool {
        self.glyphs.is_empty() && (self.geometry.as_ref()).is_none_or(|it| it.glyphs().is_empty())
    }

    /// The point of the box that `anchor` names.
    pub(crate) fn origin(&self, anchor: Vec2) -> Vec2 {
        let origin = (self.metrics.size * anchor).map(|length| self.round(length));
        Vec2::select(origin.is_finite_mask(), origin, Vec2::ZERO)
    }

    /// Makes room for ink that leans out of a line, such as the tail of a first J.
    fn indent(&self, line: &mut Line) {
        // In small text a whole unit would show as a ragged margin.
        let is_small = self.pixel.is_none() && self.size <= 24.0;
        let steps = if is_small { 4.0 } else { 1.0 };
        let indent = self.round_up(line.overhang.0 * steps) / steps;
        (line.glyphs.iter_mut()).for_each(|glyph| glyph.pos.x += indent);
        for cluster in &mut line.clusters {
            (cluster.left, cluster.right) = (cluster.left + indent, cluster.right + indent);
        }
        line.width += indent + line.overhang.1;
    }

    /// Measures the box, and puts the glyphs of the paragraphs in it. Each comes with its bytes.
    fn stack<'a>(
        &mut self,
        text: &str,
        paragraphs: impl Iterator<Item = (Range<usize>, &'a [Line])> + Clone,
        font: &Font,
        setting: &Setting,
        mut detail: Option<&mut Detail>,
    ) {
        let lines = paragraphs.clone().flat_map(|(_, lines)| lines);
        let extent = (font.ascent * setting.size, font.descent * setting.size);
        let natural = self.round_up(extent.0 + extent.1 + font.line_gap * setting.size);
        let line_height = setting.line_height.unwrap_or(natural);
        let baseline = self.round((line_height + extent.0 - extent.1) / 2.0);
        let widest_line = self.round_up(lines.clone().map(|line| line.width).fold(0.0, f32::max));
        let width = widest_line.max(setting.wrap.unwrap_or(0.0));
        (self.glyphs).reserve_exact(lines.map(|line| line.glyphs.len()).sum());

        let (mut count, mut grown, mut first_baseline, mut rows) = (0, 0.0, None, Vec::new());
        for (source, lines) in paragraphs {
            for line in lines {
                let runs = detail.as_ref().map_or(&[][..], |detail| &detail.runs);
                let (above, below) = self.growth(line, source.start, runs, extent, baseline);
                let top = line_height * count as f32 + grown;
                let x = (width - line.width) * share(setting.align, line.right_to_left);
                let y = top + above + baseline;
                (count, grown) = (count + 1, grown + above + below);
                first_baseline.get_or_insert(y);
                let start = on_grid(vec2(x, y), self.pixel);
                self.place(line, source.start, start, runs);
                let bottom = line_height * count as f32 + grown;
                rows.extend(detail.is_some().then_some(Row { start, top, bottom }));
            }
            if let Some(detail) = &mut detail {
                detail.push_paragraph(text, source, lines, &rows);
                rows.clear();
            }
        }
        self.metrics = TextMetrics {
            size: vec2(width, line_height * count as f32 + grown),
            widest_line,
            baseline: first_baseline.unwrap_or(baseline),
            line_height,
            lines: count,
        };
    }

    /// The room that a line needs above and below an ordinary one, whose font has `extent`.
    fn growth(
        &self,
        line: &Line,
        offset: usize,
        runs: &[FontRun],
        extent: (f32, f32),
        baseline: f32,
    ) -> (f32, f32) {
        let used = (line.clusters.iter()).filter_map(|it| run_at(runs, offset + it.source.start));
        let needs = used.map(|run| match run.image {
            Some(size) => vec2(size.y - baseline, 0.0),
            None => Vec2::from(run.extent) - Vec2::from(extent),
        });
        let most = needs.fold(Vec2::ZERO, Vec2::max);
        (self.round_up(most.x), self.round_up(most.y))
    }

    /// `offset` is the first byte of the line's paragraph.
    fn place(&mut self, line: &Line, offset: usize, start: Vec2, runs: &[FontRun]) {
        self.has_colors |= line.has_colors;
        self.glyphs.extend(line.glyphs.iter().map(|glyph| {
            let cluster = offset + usize::from(glyph.cluster);
            let pixel = run_at(runs, cluster).map_or(self.pixel, |run| run.pixel);
            Glyph {
                cluster: cluster as u16,
                pos: start + on_grid(glyph.pos, pixel),
                ..*glyph
            }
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

/// How much of the room that a line leaves is on its left.
fn share(align: Align, right_to_left: bool) -> f32 {
    match (align, right_to_left) {
        (Align::Left, _) | (Align::Start, false) | (Align::End, true) => 0.0,
        (Align::Center, _) => 0.5,
        (Align::Right, _) | (Align::Start, true) | (Align::End, false) => 1.0,
    }
}

fn on_grid(pos: Vec2, pixel: Option<f32>) -> Vec2 {
    pixel.map_or(pos, |side| (pos / side).round() * side)
}

/// A pixel font's own pixel at `size`, if that is a whole number of units. Otherwise one unit.
pub(crate) fn pixel_side(font: &Font, size: f32) -> f32 {
    let side = font.pixels_per_em.map_or(1.0, |count| size / count);
    if (side - side.round()).abs() < 0.01 {
        side.round().max(1.0)
    } else {
        1.0
    }
}
