//! Gives every grapheme of a paragraph a box, from the clusters that the shaper made.
//!
//! The two differ both ways: a ligature is one cluster of several graphemes, an emoji that a font
//! cannot join is one grapheme of several clusters, and what is never shaped has no cluster.

use std::ops::Range;

use stage_core::Rect;
use stage_core::glam::vec2;
use unicode_segmentation::UnicodeSegmentation;

use crate::font_run::run_at;
use crate::geometry::Detail;
use crate::layout::Row;
use crate::paragraphs::is_invisible;
use crate::shaper::{Cluster, Line};
use crate::{GlyphBox, LineBox};

/// The line of a grapheme that no cluster has shown yet.
const UNPLACED: usize = usize::MAX;

impl Detail {
    /// Adds the paragraph that is `source` of `text`, with its lines and the row of each.
    pub(crate) fn push_paragraph(
        &mut self,
        text: &str,
        source: Range<usize>,
        lines: &[Line],
        rows: &[Row],
    ) {
        let (start, first_glyph, first_line) = (source.start, self.glyphs.len(), self.lines.len());
        let graphemes = text[source].grapheme_indices(true);
        self.glyphs.extend(graphemes.map(|(at, grapheme)| GlyphBox {
            range: start + at..start + at + grapheme.len(),
            rect: Rect::NOTHING,
            line: UNPLACED,
            right_to_left: false,
        }));
        let first_ligature = self.ligatures.len();
        for (line, row) in lines.iter().zip(rows) {
            let edges = (line.clusters.iter()).flat_map(|it| [it.left, it.right]);
            let left = edges.clone().reduce(f32::min).unwrap_or(0.0);
            let right = edges.reduce(f32::max).unwrap_or(0.0);
            for cluster in &line.clusters {
                self.place(text, start, cluster, row);
            }
            self.lines.push(LineBox {
                range: 0..0,
                glyphs: 0..0,
                rect: row.rect(left, right),
                baseline: row.start.y,
                right_to_left: line.right_to_left,
            });
        }
        self.ligatures[first_ligature..].sort_unstable_by_key(|boxes| boxes.start);
        self.place_the_rest(text, first_glyph, first_line);

        let (mut byte, mut glyph) = (start, first_glyph);
        for (index, line) in self.lines.iter_mut().enumerate().skip(first_line) {
            (line.range, line.glyphs) = (byte..byte, glyph..glyph);
            while let Some(next) = self.glyphs.get(glyph).filter(|next| next.line <= index) {
                (byte, glyph) = (next.range.end, glyph + 1);
            }
            (line.range.end, line.glyphs.end) = (byte, glyph);
        }
    }

    /// Shares a cluster of the line that is being added among its graphemes.
    fn place(&mut self, text: &str, start: usize, cluster: &Cluster, row: &Row) {
        let bytes = start + cluster.source.start..start + cluster.source.end;
        let whole = row.rect(cluster.left, cluster.right);
        if let Some(run) = run_at(&self.runs, bytes.start).filter(|_| cluster.is_image)
            && let Some(size) = run.image
        {
            let corner = vec2(whole.min.x, row.start.y - size.y);
            (self.images).push((run.range.start, Rect::from_pos_size(corner, size)));
        }
        let (indices, line) = (self.indices(&bytes), self.lines.len());
        // A soft hyphen is visible where it is a cluster by itself.
        let shares =
            |glyph: &GlyphBox| indices.len() == 1 || !is_invisible(&text[glyph.range.clone()]);
        let glyphs = &mut self.glyphs[indices.clone()];
        let count = glyphs.iter().filter(|glyph| shares(glyph)).count();
        if count > 1 {
            self.ligatures.push(indices.clone());
        }
        let edge = |place: usize| match place == count {
            true => whole.max.x,
            false => whole.min.x + whole.size().x * place as f32 / count as f32,
        };
        for (nth, glyph) in glyphs.iter_mut().filter(|it| shares(it)).enumerate() {
            let place = if cluster.right_to_left {
                count - 1 - nth
            } else {
                nth
            };
            let mut rect = whole;
            (rect.min.x, rect.max.x) = (edge(place), edge(place + 1));
            if glyph.line == UNPLACED {
                (glyph.rect, glyph.line, glyph.right_to_left) = (rect, line, cluster.right_to_left);
            } else if glyph.line == line {
                glyph.rect.min = glyph.rect.min.min(rect.min);
                glyph.rect.max = glyph.rect.max.max(rect.max);
            }
        }
    }

    /// Puts what has no cluster at the end of what precedes it, and a wrap's space at its line's.
    fn place_the_rest(&mut self, text: &str, first_glyph: usize, first_line: usize) {
        let end_of = |rect: Rect, leftward: bool| if leftward { rect.min.x } else { rect.max.x };
        let mut line = first_line;
        let mut right_to_left = self.lines[line].right_to_left;
        let mut pen = end_of(self.lines[line].rect, !right_to_left);
        for glyph in &mut self.glyphs[first_glyph..] {
            if glyph.line == UNPLACED {
                let mut rect = self.lines[line].rect;
                if text[glyph.range.clone()].starts_with(char::is_whitespace) {
                    right_to_left = self.lines[line].right_to_left;
                    pen = end_of(rect, right_to_left);
                }
                (rect.min.x, rect.max.x) = (pen, pen);
                (glyph.rect, glyph.line, glyph.right_to_left) = (rect, line, right_to_left);
            }
            (line, right_to_left) = (glyph.line, glyph.right_to_left);
            pen = end_of(glyph.rect, right_to_left);
        }
    }
}
