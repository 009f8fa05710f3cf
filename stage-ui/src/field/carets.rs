//! Where a caret stands in laid-out text, and where arrows and the pointer take it.

use std::ops::Range;

use stage_core::Rect;
use stage_core::glam::{Vec2, vec2};
use stage_text::{GlyphBox, LineBox, TextGeometry};

use super::segments;
use super::selection::{Caret, Selection};

/// A text and its layout. Positions are in its label's space.
#[derive(Clone, Copy)]
pub(super) struct Carets<'a> {
    text: &'a str,
    glyphs: &'a [GlyphBox],
    /// There is at least one.
    lines: &'a [LineBox],
}

impl<'a> Carets<'a> {
    /// Text of size 0 has no lines, and so no place for a caret.
    pub(super) fn new(text: &'a str, geometry: &'a TextGeometry) -> Option<Self> {
        let (glyphs, lines) = (geometry.glyphs(), geometry.lines());
        (!lines.is_empty()).then_some(Self {
            text,
            glyphs,
            lines,
        })
    }

    /// It has no width, and is as tall as its line.
    pub(super) fn rect(self, caret: Caret) -> Rect {
        let line = self.line_of(caret);
        let rect = self.lines[line].rect;
        let x = match self.neighbour(line, caret) {
            Some((glyph, true)) => glyph.rect.max.x,
            Some((glyph, false)) => glyph.rect.min.x,
            None => rect.min.x,
        };
        Rect {
            min: vec2(x, rect.min.y),
            max: vec2(x, rect.max.y),
        }
    }

    pub(super) fn is_right_to_left(self, caret: Caret) -> bool {
        self.lines[self.line_of(caret)].right_to_left
    }

    pub(super) fn line_start(self, caret: Caret) -> Caret {
        Caret::before(self.lines[self.line_of(caret)].range.start)
    }

    pub(super) fn line_end(self, caret: Caret) -> Caret {
        let line = self.line_of(caret);
        let last = self.glyphs_of(line).last();
        Caret::after(last.map_or(self.lines[line].range.start, |it| it.range.end))
    }

    /// The caret that is nearest to a point.
    pub(super) fn at_point(self, point: Vec2) -> Caret {
        self.at_x(self.line_at(point.y), point.x)
    }

    /// The start of the grapheme that is nearest to a point.
    pub(super) fn grapheme_at_point(self, point: Vec2) -> usize {
        let line = self.line_at(point.y);
        let glyph = self.nearest(line, point.x);
        glyph.map_or(self.lines[line].range.start, |it| it.range.start)
    }

    /// The caret at `x` this many lines further down, or the end of the text that it would pass.
    pub(super) fn lines_down(self, caret: Caret, count: isize, x: f32) -> Caret {
        match self.line_of(caret).checked_add_signed(count) {
            None => Caret::before(0),
            Some(line) if line >= self.lines.len() => Caret::after(self.text.len()),
            Some(line) => self.at_x(line, x),
        }
    }

    /// One grapheme to the right or the left on the screen, whichever way the text runs there.
    pub(super) fn step(self, caret: Caret, right: bool) -> Caret {
        self.steps(caret, right).next().map_or(caret, |(to, _)| to)
    }

    /// Steps over any blanks, and then to the far side of one word.
    pub(super) fn step_word(self, mut caret: Caret, right: bool) -> Caret {
        let (words, mut entered) = (segments::words(self.text), None);
        for (to, crossed) in self.steps(caret, right) {
            let word = crossed.and_then(|at| {
                let index = words.partition_point(|word| word.end <= at);
                words.get(index).filter(|word| word.contains(&at))
            });
            // A word that is too long for a line goes on in the next.
            let wraps_inside = |word: &Range<usize>| word.start < to.at && to.at < word.end;
            if crossed.is_none() && entered.is_some_and(wraps_inside) {
                continue;
            }
            if entered.is_some() && word != entered {
                break;
            }
            (caret, entered) = (to, word);
        }
        caret
    }

    /// The end of a selection that an arrow key leaves the caret at.
    pub(super) fn side_of(self, selection: Selection, right: bool) -> Caret {
        let range = selection.range();
        let (start, end) = (Caret::before(range.start), Caret::after(range.end));
        let end_is_right = if self.line_of(start) == self.line_of(end) {
            self.rect(start).min.x <= self.rect(end).min.x
        } else {
            !self.is_right_to_left(start)
        };
        if right == end_is_right { end } else { start }
    }

    /// The marks for the line ends that are in a range, without which an empty line would not look selected.
    pub(super) fn line_ends(self, range: Range<usize>) -> impl Iterator<Item = Rect> + use<'a> {
        let is_selected = move |line: &&LineBox| {
            range.contains(&line.range.end)
                && self.text.as_bytes().get(line.range.end) == Some(&b'\n')
        };
        self.lines.iter().filter(is_selected).map(|line| {
            let Rect { min, max } = line.rect;
            let width = (max.y - min.y) / 4.0;
            let left = if line.right_to_left {
                min.x - width
            } else {
                max.x
            };
            Rect {
                min: vec2(left, min.y),
                max: vec2(left + width, max.y),
            }
        })
    }

    /// Each caret that an arrow key leads to, with the start of the grapheme that it crosses. A step to
    /// another line crosses none, and the lines go by in the order that the first one's direction gives.
    fn steps(
        self,
        from: Caret,
        right: bool,
    ) -> impl Iterator<Item = (Caret, Option<usize>)> + use<'a> {
        let mut line = self.line_of(from);
        let onward = right != self.lines[line].right_to_left;
        // The glyphs that are still to cross on this line, the next one last.
        let mut ahead = self.ordered_toward(line, !right);
        if let Some((glyph, on_right)) = self.neighbour(line, from) {
            let index = ahead.iter().position(|it| it.range == glyph.range);
            ahead.truncate(index.unwrap_or(0) + usize::from(on_right != right));
        }
        let mut right = right;
        std::iter::from_fn(move || {
            if let Some(glyph) = ahead.pop() {
                return Some((beside(glyph, right), Some(glyph.range.start)));
            }
            line = if onward {
                line + 1
            } else {
                line.checked_sub(1)?
            };
            let LineBox {
                range,
                right_to_left,
                ..
            } = self.lines.get(line)?;
            right = onward != *right_to_left;
            ahead = self.ordered_toward(line, !right);
            let first = ahead.last().map(|glyph| beside(glyph, !right));
            Some((first.unwrap_or(Caret::before(range.start)), None))
        })
    }

    /// A line's glyphs as they lie on the screen, ending with the rightmost or the leftmost.
    fn ordered_toward(self, line: usize, right: bool) -> Vec<&'a GlyphBox> {
        let mut glyphs: Vec<_> = self.glyphs_of(line).iter().collect();
        // Those of no width can share a place, and then keep their order of reading.
        let order = |it: &GlyphBox| it.range.start as isize * if it.right_to_left { -1 } else { 1 };
        glyphs.sort_by(|a, b| {
            (a.rect.center().x.total_cmp(&b.rect.center().x)).then(order(a).cmp(&order(b)))
        });
        if !right {
            glyphs.reverse();
        }
        glyphs
    }

    /// A line's glyphs without the blank at which it wraps. The caret after that is on the next line.
    fn glyphs_of(self, line: usize) -> &'a [GlyphBox] {
        let LineBox { range, glyphs, .. } = &self.lines[line];
        let glyphs = &self.glyphs[glyphs.clone()];
        let wraps = (self.lines.get(line + 1)).is_some_and(|next| next.range.start == range.end);
        let is_blank = |it: &GlyphBox| {
            self.text
                .get(it.range.clone())
                .is_some_and(|it| it.trim().is_empty())
        };
        match glyphs.split_last() {
            Some((last, rest)) if wraps && is_blank(last) => rest,
            _ => glyphs,
        }
    }

    fn line_of(self, caret: Caret) -> usize {
        let started = self
            .lines
            .partition_point(|line| line.range.start <= caret.at);
        let line = started.saturating_sub(1);
        let ends_here = |line| {
            self.glyphs_of(line)
                .last()
                .is_some_and(|it| it.range.end == caret.at)
        };
        match line.checked_sub(1) {
            Some(above) if caret.upstream && ends_here(above) => above,
            _ => line,
        }
    }

    /// The glyph that a caret stands beside, and whether it is on that glyph's right.
    fn neighbour(self, line: usize, caret: Caret) -> Option<(&'a GlyphBox, bool)> {
        let glyphs = self.glyphs_of(line);
        let (before, after) =
            glyphs.split_at(glyphs.partition_point(|it| it.range.start < caret.at));
        let trailing = before.last().map(|it| (it, !it.right_to_left));
        let leading = after.first().map(|it| (it, it.right_to_left));
        if caret.upstream {
            trailing.or(leading)
        } else {
            leading.or(trailing)
        }
    }

    fn line_at(self, y: f32) -> usize {
        let above = self.lines.partition_point(|line| line.rect.max.y <= y);
        above.min(self.lines.len() - 1)
    }

    fn at_x(self, line: usize, x: f32) -> Caret {
        let empty = Caret::before(self.lines[line].range.start);
        (self.nearest(line, x)).map_or(empty, |glyph| beside(glyph, x > glyph.rect.center().x))
    }

    fn nearest(self, line: usize, x: f32) -> Option<&'a GlyphBox> {
        let distance = |it: &GlyphBox| (it.rect.min.x - x).max(x - it.rect.max.x);
        (self.glyphs_of(line).iter()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

/// The caret on the right or the left of a glyph.
fn beside(glyph: &GlyphBox, right: bool) -> Caret {
    if right == glyph.right_to_left {
        Caret::before(glyph.range.start)
    } else {
        Caret::after(glyph.range.end)
    }
}
