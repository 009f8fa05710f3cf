//! Breaks a shaped paragraph into lines, in the three cases that the shaping library gets wrong.
//!
//! The library would cut each word at its soft hyphens, which loses kerning, ligatures and joining,
//! and would leave no room for a hyphen. So words are shaped whole, and only one that is broken is
//! shaped again, as its two halves. It also loses letters of a word that is longer than a line and
//! runs against its paragraph. And it allows a break wherever the bidi level changes, so it would
//! part a name between isolates from the comma after it.

use std::ops::Range;

use cosmic_text::{AttrsList, FontSystem, ShapeGlyph, ShapeLine, ShapeSpan, ShapeWord, Shaping};

use crate::attributes::Attributes;
use crate::paragraphs::{Paragraph, is_isolate};

/// A word or a blank, with its glyphs in reading order.
struct Piece {
    /// The run of one direction that it is in.
    span: usize,
    word: ShapeWord,
    /// No line may start with it.
    glued: bool,
}

pub(crate) struct LineBreaker<'a> {
    pub(crate) system: &'a mut FontSystem,
    pub(crate) attributes: Attributes<'a>,
    /// Those of the whole paragraph.
    pub(crate) attrs: &'a AttrsList,
    pub(crate) shaped: &'a ShapeLine,
    pub(crate) wrap: f32,
}

impl LineBreaker<'_> {
    /// The spans of each line, or `None` if the library breaks this paragraph rightly.
    pub(crate) fn lines(mut self) -> Option<Vec<Vec<ShapeSpan>>> {
        let Attributes {
            paragraph, size, ..
        } = self.attributes;
        let too_long = |word: &ShapeWord| word.width(size) > self.wrap;
        let loses_letters =
            |span: &ShapeSpan| self.is_contrary(span) && span.words.iter().any(too_long);
        // Other text keeps the library's breaks, which the sizes in recordings depend on.
        let glues = self.shaped.spans.len() > 1
            && (paragraph.mark_len > 0 || paragraph.text.contains(is_isolate));
        let mut needed = glues || self.shaped.spans.iter().any(loses_letters);
        if !needed && paragraph.soft_hyphens.is_empty() {
            return None;
        }
        let mut waiting = self.pieces();
        if glues {
            glue(&mut waiting, &paragraph.text);
        }
        waiting.reverse();
        let (mut lines, mut line) = (Vec::new(), Vec::new());
        let mut width = 0.0;
        while let Some(piece) = waiting.pop() {
            let (blank, after) = (piece.word.blank, width + piece.word.width(size));
            if after <= self.wrap || (blank && width <= self.wrap) {
                width = after;
                line.push(piece);
                continue;
            }
            if let Some((head, tail)) = self.hyphenate(&piece, self.wrap - width) {
                needed = true;
                line.push(head);
                waiting.push(tail);
            } else if let Some(first) = start_of_glued(&line, &piece) {
                waiting.push(piece);
                waiting.extend(line.drain(first..).rev());
                line.pop_if(|last| last.word.blank);
            } else if line.is_empty() || (piece.glued && width == 0.0) {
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
        let Paragraph {
            text, soft_hyphens, ..
        } = self.attributes.paragraph;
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
                let attrs = self.attributes.list(start..at);
                let mut head = self.shape(piece.span, &head, &attrs, 0..head.len());
                // This leaves the hyphen with no bytes, by which it is known later.
                for glyph in &mut head.word.glyphs {
                    (glyph.start, glyph.end) = (start + glyph.start, at.min(start + glyph.end));
                }
                self.attributes.fit_images(&mut head.word);
                (head.word.width(self.attributes.size) <= room).then(|| {
                    let mut tail = self.shape(piece.span, text, self.attrs, at..end);
                    self.attributes.fit_images(&mut tail.word);
                    (head, tail)
                })
            })
    }

    /// Breaks a word that is too long for any line after the last character that fits.
    fn cut(&self, mut piece: Piece) -> (Piece, Option<Piece>) {
        let glyphs = &mut piece.word.glyphs;
        let between_clusters = |&at: &usize| glyphs[at].start != glyphs[at - 1].start;
        // At a soft hyphen it would lack the hyphen, for which there was no room.
        let soft = |at: usize| {
            self.attributes
                .paragraph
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
            glued: false,
        });
        (piece, tail)
    }

    /// How many of the first glyphs fit in `room`.
    fn fitting(&self, glyphs: &[ShapeGlyph], room: f32) -> usize {
        let mut width = 0.0;
        let fits = |glyph: &&ShapeGlyph| {
            width += glyph.width(self.attributes.size);
            width <= room
        };
        glyphs.iter().take_while(fits).count()
    }

    fn shape(&mut self, span: usize, text: &str, attrs: &AttrsList, range: Range<usize>) -> Piece {
        let level = self.shaped.spans[span].level;
        let mut word = ShapeWord::new(
            self.system,
            text,
            attrs,
            range,
            level,
            false,
            Shaping::Advanced,
        );
        if level.is_rtl() {
            word.glyphs.reverse();
        }
        Piece {
            span,
            word,
            glued: false,
        }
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
            pieces.extend(words.map(|word| Piece {
                span: index,
                word,
                glued: false,
            }));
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

/// Marks the pieces that start a run of one direction where Unicode allows no break.
fn glue(pieces: &mut [Piece], text: &str) {
    let breaks: Vec<_> = (unicode_linebreak::linebreaks(text).map(|(at, _)| at)).collect();
    for index in 1..pieces.len() {
        let (last, next) = (&pieces[index - 1], &pieces[index]);
        pieces[index].glued = last.span != next.span
            && !(last.word.blank || next.word.blank)
            && bytes(&next.word.glyphs).is_some_and(|it| breaks.binary_search(&it.start).is_err());
    }
}

/// Where in `line` the pieces start that must move to the next with `piece`, if that leaves any.
fn start_of_glued(line: &[Piece], piece: &Piece) -> Option<usize> {
    let first = piece
        .glued
        .then(|| line.iter().rposition(|it| !it.glued))??;
    (first > 0).then_some(first)
}

/// The part of the paragraph that the glyphs show.
fn bytes(glyphs: &[ShapeGlyph]) -> Option<Range<usize>> {
    let start = glyphs.iter().map(|glyph| glyph.start).min()?;
    Some(start..glyphs.iter().map(|glyph| glyph.end).max()?)
}
