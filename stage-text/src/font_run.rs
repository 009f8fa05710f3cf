//! The little that a layout knows of spans. Colours are not here, so they cannot change shaping.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use stage_core::glam::Vec2;

use crate::layout::pixel_side;
use crate::span::index_at;
use crate::style::{LARGEST_SIZE, LONGEST_LENGTH, Setting};
use crate::{Fonts, Span, TextError};

/// A part of a text that has its own font or size, or is an image.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FontRun {
    pub(crate) range: Range<usize>,
    pub(crate) font: u32,
    pub(crate) size: f32,
    /// As that of a layout.
    pub(crate) pixel: Option<f32>,
    /// How far its font reaches above the baseline, and below it.
    pub(crate) extent: (f32, f32),
    pub(crate) image: Option<Vec2>,
}

impl Hash for FontRun {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let image = self.image.map(|size| size.to_array().map(f32::to_bits));
        (&self.range, self.font, self.size.to_bits(), image).hash(hasher);
    }
}

pub(crate) fn run_at(runs: &[FontRun], offset: usize) -> Option<&FontRun> {
    index_at(runs, offset, |run| &run.range).map(|index| &runs[index])
}

/// The parts of `runs` that lie in `range`, counted from its start.
pub(crate) fn runs_within(runs: &[FontRun], range: Range<usize>) -> Vec<FontRun> {
    let Range { start, end } = range;
    let first = runs.partition_point(|run| run.range.end <= start);
    let inside = runs[first..].iter().take_while(|run| run.range.start < end);
    inside
        .map(|run| FontRun {
            range: run.range.start.max(start) - start..run.range.end.min(end) - start,
            ..*run
        })
        .collect()
}

impl Fonts {
    /// Checks the spans, and replaces `runs` with theirs.
    pub(crate) fn find_runs(
        &mut self,
        spans: &[Span],
        setting: &Setting,
        runs: &mut Vec<FontRun>,
    ) -> Result<(), TextError> {
        runs.clear();
        for span in spans {
            span.check()?;
            let style = &span.style;
            let size = style.size.unwrap_or(setting.size) * style.scale.unwrap_or(1.0);
            let font = style.font.or(setting.font);
            if span.image.is_none() && (font, size) == (setting.font, setting.size) {
                continue;
            }
            let (number, size) = (self.font_number(font)?, size.clamp(1e-6, LARGEST_SIZE));
            let mut fonts = self.library.all();
            let (_, font) = (fonts.find(|(it, _)| *it == number)).ok_or(TextError::NoFont)?;
            runs.push(FontRun {
                range: span.range.clone(),
                font: number,
                size,
                pixel: (!setting.smooth).then(|| pixel_side(font, size)),
                extent: (font.ascent * size, font.descent * size),
                image: (span.image.as_ref()).map(|it| it.size.min(Vec2::splat(LONGEST_LENGTH))),
            });
        }
        Ok(())
    }
}
