//! Tells the shaping library of a paragraph's fonts, sizes and images.

use std::ops::Range;

use cosmic_text::{Attrs, AttrsList, Family, Metrics, ShapeWord};

use crate::font_run::{FontRun, run_at};
use crate::paragraphs::Paragraph;
use crate::span::index_at;

/// Offsets here count in the paragraph's text, and those of the runs in its source.
#[derive(Clone, Copy)]
pub(crate) struct Attributes<'a> {
    pub(crate) paragraph: &'a Paragraph,
    pub(crate) runs: &'a [FontRun],
    /// The font and the size of what is in no run.
    pub(crate) font: u32,
    pub(crate) size: f32,
    /// The sequences that take another font than their own, for their colours or the lack of them.
    pub(crate) emoji: &'a [(Range<usize>, u32)],
}

impl Attributes<'_> {
    /// For a copy of `range`, which a hyphen may follow.
    ///
    /// The library shapes across a change of size, and starts afresh at a change of font.
    pub(crate) fn list(&self, range: Range<usize>) -> AttrsList {
        let family = self.font.to_string();
        let mut list = AttrsList::new(&Attrs::new().family(Family::Name(&family)));
        if self.runs.is_empty() && self.emoji.is_empty() {
            return list;
        }
        let face_at = |offset: usize| {
            let at = range.start + offset;
            let size = self.run_at(at).map_or(self.size, |run| run.size);
            (offset, (self.font_at(at), size))
        };
        let text = &self.paragraph.text[range.clone()];
        let mut faces: Vec<_> = text.char_indices().map(|(at, _)| face_at(at)).collect();
        faces.dedup_by_key(|(_, face)| *face);
        // No gaps are left, as the library misses a change from a span to its defaults in a word.
        for (index, &(start, (font, size))) in faces.iter().enumerate() {
            let end = faces.get(index + 1).map_or(text.len() + 1, |next| next.0);
            let family = font.to_string();
            let attrs = Attrs::new().family(Family::Name(&family));
            list.add_span(start..end, &attrs.metrics(Metrics::new(size, size)));
        }
        list
    }

    /// Gives the glyph that stands for an image that image's width.
    pub(crate) fn fit_images(&self, word: &mut ShapeWord) {
        for cluster in word.glyphs.chunk_by_mut(|a, b| a.start == b.start) {
            if let Some(run) = self.run_at(cluster[0].start)
                && let Some(image) = run.image
                && self.is_image(cluster[0].start..cluster[0].end)
            {
                cluster.iter_mut().for_each(|glyph| glyph.x_advance = 0.0);
                cluster[0].x_advance = image.x / run.size;
            }
        }
    }

    /// Whether a cluster is an image, and not a mark that was added before one.
    pub(crate) fn is_image(&self, cluster: Range<usize>) -> bool {
        let in_image = self
            .run_at(cluster.start)
            .is_some_and(|it| it.image.is_some());
        in_image && (self.paragraph.text.get(cluster)).is_some_and(|it| it.contains('\u{fffc}'))
    }

    pub(crate) fn font_at(&self, offset: usize) -> u32 {
        match index_at(self.emoji, offset, |(range, _)| range) {
            Some(index) => self.emoji[index].1,
            None => self.run_at(offset).map_or(self.font, |run| run.font),
        }
    }

    fn run_at(&self, offset: usize) -> Option<&FontRun> {
        if self.runs.is_empty() {
            return None;
        }
        run_at(self.runs, self.paragraph.source_of(offset))
    }
}
