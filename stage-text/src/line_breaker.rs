//! Breaks a shaped paragraph into lines, in the two cases that the shaping library gets wrong.
//!
//! The library would cut each word at its soft hyphens, which loses kerning, ligatures and joining,
//! and would leave no room for a hyphen. So words are shaped whole, and only one that is broken is
//! shaped again, as its two halves. It also loses letters of a word that is longer than a line and
//! runs against its paragraph.

use std::ops::Range;

use cosmic_text::{AttrsList, FontSystem, ShapeGlyph, ShapeLine, ShapeSpan, ShapeWord, Shaping};

use crate::paragraphs::Paragraph;

/// A word or a blank, with its glyphs in reading order.
struct Piece {
    /// The run of one direction that it is in.
    span: usize,
    word: ShapeWord,
}

pub(crate) struct LineBreaker<'a> {
    pub(crate) system: &'a mut FontSystem,
    pub(crate) attrs: &'a AttrsList,
    pub(crate) paragraph: &'a Paragraph,
    pub(crate) shaped: &'a ShapeLine,
    pub(crate) size: f32,
    pub(crate) wrap: f32,
}

impl LineBreaker<'_> {
    /// The spans of each line, or `None` if the library breaks this paragraph rightly.
    pub(crate) fn lines(mut self) -> Option<Vec<Vec<ShapeSpan>>> {
        let too_long = |word: &ShapeWord| word.width(self.size) > self.wrap;
        let loses_letters =
            |span: &ShapeSpan| self.is_contrary(span) && span.words.iter().any(too_long);
        let mut needed = self.shaped.spans.iter().any(loses_letters);
        if !needed && self.paragraph.soft_hyphens.is_empty() {
            return None;
        }
        let mut waiting = self.pieces();
        waiting.reverse();
        let (mut lines, mut line) = (Vec::new(), Vec::new());
        let mut width = 0.0;
        while let Some(piece) = waiting.pop() {
            let (blank, after) = (piece.word.blank, width + piece.word.width(self.size));
            if after <= self.wrap || (blank && width <= self.wrap) {
                width = after;
                line.push(piece);
                continue;
            }
            if let Some((head, tail)) = self.hyphenate(&piece, self.wrap - width) {
                needed = true;
                line.push(head);
                waiting.push(tail);
            } else if line.is_empty() {
                let (head, tail) = self.cut(piece);
                line.push(head);
                waiting.extend(tail);
            } else {
                line.pop_if(|last: &mut Piece| last.word.blank);
                waiting.extend((!blank).then_some(piece));
            }
            lines.push(self.spans(std::mem::take(&mut line)));
            width = 0.0;
        }
        if !line.is_empty() {
            lines.push(self.spans(line));
        }
        needed.then_some(lines)
    }

    /// Breaks a word at the last soft hyphen that leaves a head, with its hyphen, within `room`.
    fn hyphenate(&mut self, piece: &Piece, room: f32) -> Option<(Piece, Piece)> {
        let Paragraph { text, soft_hyphens } = self.paragraph;
        let glyphs = &piece.word.glyphs;
        let Range { start, end } = bytes(glyphs).filter(|_| !piece.word.blank)?;
        let reach = glyphs
            .get(self.fitting(glyphs, room))
            .map_or(end, |glyph| glyph.end);
        let first = soft_hyphens.partition_point(|&at| at <= start);
        let within = soft_hyphens.partition_point(|&at| at <= reach && at < end);
        soft_hyphens
            .get(first..within)?
            .iter()
            .rev()
            .find_map(|&at| {
                let head = format!("{}-", text.get(start..at)?);
                let head = self.shape(piece.span, &head, 0..head.len());
                (head.word.width(self.size) <= room)
                    .then(|| (head, self.shape(piece.span, text, at..end)))
            })
    }

    /// Breaks a word that is too long for any line after the last character that fits.
    fn cut(&self, mut piece: Piece) -> (Piece, Option<Piece>) {
        let glyphs = &mut piece.word.glyphs;
        let between_clusters = |&at: &usize| glyphs[at].start != glyphs[at - 1].start;
        // At a soft hyphen it would lack the hyphen, for which there was no room.
        let soft = |at: usize| {
            self.paragraph
                .soft_hyphens
                .binary_search(&glyphs[at].start)
                .is_ok()
        };
        let fitting = self.fitting(glyphs, self.wrap).min(glyphs.len() - 1);
        let at = (1..=fitting)
            .rev()
            .filter(between_clusters)
            .find(|&at| !soft(at))
            .or_else(|| (1..glyphs.len()).find(between_clusters));
        let tail = at.map(|at| Piece {
            span: piece.span,
            word: ShapeWord {
                blank: false,
                glyphs: glyphs.split_off(at),
            },
        });
        (piece, tail)
    }

    /// How many of the first glyphs fit in `room`.
    fn fitting(&self, glyphs: &[ShapeGlyph], room: f32) -> usize {
        let mut width = 0.0;
        let fits = |glyph: &&ShapeGlyph| {
            width += glyph.width(self.size);
            width <= room
        };
        glyphs.iter().take_while(fits).count()
    }

    fn shape(&mut self, span: usize, text: &str, range: Range<usize>) -> Piece {
        let level = self.shaped.spans[span].level;
        let mut word = ShapeWord::new(
            self.system,
            text,
            self.attrs,
            range,
            level,
            false,
            Shaping::Advanced,
        );
        if level.is_rtl() {
            word.glyphs.reverse();
        }
        Piece { span, word }
    }

    /// Those with glyphs, in reading order.
    fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (index, span) in self.shaped.spans.iter().enumerate() {
            let mut span = span.clone();
            self.flip_if_contrary(&mut span);
            let words = span
                .words
                .into_iter()
                .filter(|word| !word.glyphs.is_empty());
            pieces.extend(words.map(|word| Piece { span: index, word }));
        }
        pieces
    }

    fn spans(&self, line: Vec<Piece>) -> Vec<ShapeSpan> {
        let span = |pieces: &[Piece]| {
            let mut span = ShapeSpan {
                level: self.shaped.spans[pieces[0].span].level,
                words: pieces.iter().map(|piece| piece.word.clone()).collect(),
                decoration_spans: Vec::new(),
            };
            self.flip_if_contrary(&mut span);
            span
        };
        line.chunk_by(|a, b| a.span == b.span).map(span).collect()
    }

    fn is_contrary(&self, span: &ShapeSpan) -> bool {
        span.level.is_rtl() != self.shaped.rtl
    }

    /// The library keeps a span that runs against its paragraph in the reverse of reading order.
    fn flip_if_contrary(&self, span: &mut ShapeSpan) {
        if self.is_contrary(span) {
            span.words.reverse();
            span.words.iter_mut().for_each(|word| word.glyphs.reverse());
        }
    }
}

/// The part of the paragraph that the glyphs show.
fn bytes(glyphs: &[ShapeGlyph]) -> Option<Range<usize>> {
    let start = glyphs.iter().map(|glyph| glyph.start).min()?;
    Some(start..glyphs.iter().map(|glyph| glyph.end).max()?)
}
