//! Turns a layout into coloured quads: all shadows first, then all outlines, then the text.

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{Color, Rect, Region, Resources};

use crate::atlas::Ticket;
use crate::error::keep_first;
use crate::font_run::run_at;
use crate::geometry::Detail;
use crate::glyphs::{Glyphs, Quad, Run};
use crate::grid::Grid;
use crate::layout::{Glyph, Layout};
use crate::library::Library;
use crate::span::index_at;
use crate::{Span, TextError, TextStyle};

/// In ems.
const UNDERLINE_THICKNESS: f32 = 0.06;
/// From the baseline to the top of an underline, in ems.
const UNDERLINE_DROP: f32 = 0.1;
/// Arabic and Hebrew have dots under the baseline, which tell letters apart.
const RIGHT_TO_LEFT_UNDERLINE_DROP: f32 = 0.26;

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Shadow,
    Outline,
    Fill,
}

/// How one pass draws one span.
struct Ink {
    color: Color,
    offset: Vec2,
    /// How much wider than the glyphs it is on each side.
    growth: f32,
}

pub(crate) struct Painter<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) style: &'a TextStyle,
    pub(crate) spans: &'a [Span],
    /// That of text whose span has none.
    pub(crate) color: Color,
    /// How many bytes of the text show.
    pub(crate) revealed: usize,
    pub(crate) time: f64,
    pub(crate) grid: Grid,
}

impl Painter<'_> {
    /// Gives `push` each quad in the text's space, and `hold` every raster that the whole text
    /// needs, so that a reveal uploads no glyph after its first frame.
    ///
    /// Returns whether all glyphs had the raster that they asked for.
    pub(crate) fn paint(
        &self,
        glyphs: &mut Glyphs,
        library: &Library,
        resources: &mut Resources,
        mut hold: impl FnMut(Ticket),
        mut push: impl FnMut(Rect, Option<&Region>, Color),
    ) -> Result<bool, TextError> {
        let is_decorated = self.style.outline.is_some() || self.style.shadow.is_some();
        if self.spans.is_empty() && !is_decorated && !self.layout.has_colors {
            // Most text is this, and pays for nothing below.
            let run = Run {
                glyphs: &self.layout.glyphs,
                size: self.layout.size,
                pixel: self.layout.pixel,
                outline: 0.0,
            };
            return glyphs.quads(library, resources, run, &self.grid, |quad| {
                hold(quad.ticket);
                if usize::from(run.glyphs[quad.index].cluster) < self.revealed {
                    push(quad.rect, Some(quad.region), self.color);
                }
            });
        }
        let (mut complete, mut result) = (true, Ok(()));
        for pass in [Pass::Shadow, Pass::Outline, Pass::Fill] {
            let mut rest = &self.layout.glyphs[..];
            while let Some((span, run)) = self.take_run(&mut rest) {
                let Some(ink) = self.ink(pass, span) else {
                    continue;
                };
                // The shadow of a colour glyph is its silhouette, which the least outline gives.
                let outline = match pass {
                    Pass::Shadow if self.layout.has_colors => ink.growth.max(f32::MIN_POSITIVE),
                    _ => ink.growth,
                };
                let run = Run { outline, ..run };
                let made = glyphs.quads(library, resources, run, &self.grid, |mut quad| {
                    hold(quad.ticket);
                    let byte = usize::from(run.glyphs[quad.index].cluster);
                    if byte >= self.revealed {
                        return;
                    }
                    let offset = ink.offset + self.motion(span, byte);
                    if quad.colored {
                        let white = Color::WHITE.with_alpha(ink.color.a);
                        push(quad.rect.translated(offset), Some(quad.region), white);
                    } else if pass != Pass::Fill || !self.slice(&quad, byte, offset, &mut push) {
                        quad.rect = quad.rect.translated(offset);
                        push(quad.rect, Some(quad.region), ink.color);
                    }
                });
                match made {
                    Ok(made) => complete &= made,
                    Err(error) => keep_first(&mut result, error),
                }
            }
            if let Some(detail) = self.detail() {
                self.underlines(detail, pass, &mut push);
                self.images(detail, pass, &mut push);
            }
        }
        result.map(|()| complete)
    }

    /// Takes the first glyphs that are all of one span.
    fn take_run<'g>(&self, rest: &mut &'g [Glyph]) -> Option<(Option<&Span>, Run<'g>)> {
        let byte = usize::from(rest.first()?.cluster);
        let index_of = |byte: usize| index_at(self.spans, byte, |span| &span.range);
        let index = index_of(byte);
        let count = match self.spans {
            [] => rest.len(),
            _ => (rest.iter())
                .take_while(|glyph| index_of(glyph.cluster.into()) == index)
                .count(),
        };
        let own = run_at(self.layout.runs().unwrap_or_default(), byte);
        let run = Run {
            glyphs: rest.split_off(..count)?,
            size: own.map_or(self.layout.size, |run| run.size),
            pixel: own.map_or(self.layout.pixel, |run| run.pixel),
            outline: 0.0,
        };
        Some((index.map(|index| &self.spans[index]), run))
    }

    /// `None` if the pass draws nothing of the span.
    fn ink(&self, pass: Pass, span: Option<&Span>) -> Option<Ink> {
        let own = span.map(|span| &span.style);
        let outline = (own.and_then(|it| it.outline.as_ref()))
            .or(self.style.outline.as_ref())
            .filter(|outline| outline.width > 0.0);
        let growth = outline.map_or(0.0, |outline| outline.width);
        let (color, offset, growth) = match pass {
            Pass::Shadow => {
                let shadow =
                    (own.and_then(|it| it.shadow.as_ref())).or(self.style.shadow.as_ref())?;
                (shadow.color, self.snapped(shadow.offset), growth)
            }
            Pass::Outline => (outline?.color, Vec2::ZERO, growth),
            Pass::Fill => (self.color_of(span), Vec2::ZERO, 0.0),
        };
        Some(Ink {
            color,
            offset,
            growth,
        })
    }

    fn color_of(&self, span: Option<&Span>) -> Color {
        span.and_then(|span| span.style.color).unwrap_or(self.color)
    }

    fn span_at(&self, byte: usize) -> Option<&Span> {
        index_at(self.spans, byte, |span| &span.range).map(|index| &self.spans[index])
    }

    fn detail(&self) -> Option<&Detail> {
        self.layout.geometry.as_ref().map(|geometry| &*geometry.0)
    }

    /// A length in whole pixels, where the text lies on them.
    fn snapped(&self, length: Vec2) -> Vec2 {
        if self.grid.exact || self.layout.pixel.is_some() {
            (length * self.grid.density).round() / self.grid.density * self.grid.shrink
        } else {
            length
        }
    }

    /// A rectangle of the layout, moved and shrunk as its glyphs are.
    fn on_grid(&self, rect: Rect) -> Rect {
        let [min, max] = [rect.min, rect.max].map(|at| self.grid.corner + self.snapped(at));
        Rect::from_pos_size(min, max - min)
    }

    /// How far the wave and the shake have moved the grapheme at `byte`, with all of its marks.
    fn motion(&self, span: Option<&Span>, byte: usize) -> Vec2 {
        let moving = span.map(|span| &span.style).filter(|style| style.moves());
        let offset = moving.zip(self.detail()).and_then(|(style, detail)| {
            let index = index_at(&detail.glyphs, byte, |glyph| &glyph.range)?;
            let x = detail.glyphs[index].rect.center().x;
            let wave = style.wave.as_ref().map(|wave| wave.offset(x, self.time));
            let shake = style.shake.as_ref().map(|it| it.offset(index, self.time));
            Some(wave.unwrap_or_default() + shake.unwrap_or_default())
        });
        match offset {
            Some(offset) if self.layout.pixel.is_some() => self.snapped(offset),
            offset => offset.unwrap_or_default(),
        }
    }

    /// Draws a ligature whose letters differ in colour, as a slice for each. False for any other
    /// glyph.
    fn slice(
        &self,
        quad: &Quad<'_>,
        byte: usize,
        offset: Vec2,
        push: &mut impl FnMut(Rect, Option<&Region>, Color),
    ) -> bool {
        let letters = self.detail().and_then(|detail| {
            let index = index_at(&detail.glyphs, byte, |glyph| &glyph.range)?;
            let ligature = index_at(&detail.ligatures, index, |boxes| boxes)?;
            Some(&detail.glyphs[detail.ligatures[ligature].clone()])
        });
        let color_at = |byte| self.color_of(self.span_at(byte));
        let Some(letters) = letters.filter(|letters| {
            letters
                .iter()
                .any(|it| color_at(it.range.start) != color_at(byte))
        }) else {
            return false;
        };
        let (texels, size) = (quad.region.texels().size(), quad.rect.size());
        let (texel, mut done) = (size.x / texels.x as f32, 0);
        for place in 0..letters.len() {
            let last = letters.len() - 1;
            let letter = &letters[if letters[0].right_to_left {
                last - place
            } else {
                place
            }];
            let edge = (self.on_grid(letter.rect).max.x - quad.rect.min.x) / texel;
            let end = match place == last {
                true => texels.x,
                false => (edge.round() as u32).clamp(done, texels.x),
            };
            if let Ok(part) = quad
                .region
                .part(uvec2(done, 0), uvec2(end - done, texels.y))
            {
                let corner = quad.rect.min + offset + vec2(done as f32 * texel, 0.0);
                let rect = Rect::from_pos_size(corner, vec2((end - done) as f32 * texel, size.y));
                push(rect, Some(&part), color_at(letter.range.start));
            }
            done = end;
        }
        true
    }

    fn underlines(
        &self,
        detail: &Detail,
        pass: Pass,
        push: &mut impl FnMut(Rect, Option<&Region>, Color),
    ) {
        let underlined = |span: &&Span| span.style.underline && span.image.is_none();
        for span in self.spans.iter().filter(underlined) {
            let Some(ink) = self.ink(pass, Some(span)) else {
                continue;
            };
            let run = run_at(&detail.runs, span.range.start);
            let size = run.map_or(self.layout.size, |run| run.size);
            let pixel = (self.grid.shrink / self.grid.density).y;
            let thickness = self
                .snapped(Vec2::splat(size * UNDERLINE_THICKNESS))
                .y
                .max(pixel);
            let boxes = &detail.glyphs[detail.indices(&span.range)];
            let drop = match boxes.iter().any(|glyph| glyph.right_to_left) {
                true => RIGHT_TO_LEFT_UNDERLINE_DROP,
                false => UNDERLINE_DROP,
            };
            let shown = span.range.start..span.range.end.min(self.revealed);
            for glyph in &detail.glyphs[detail.indices(&shown)] {
                let mut rect = glyph.rect;
                rect.min.y = detail.lines[glyph.line].baseline + size * drop;
                rect = self.on_grid(rect);
                rect.max.y = rect.min.y + thickness;
                let offset = ink.offset + self.motion(Some(span), glyph.range.start);
                if !rect.is_empty() {
                    push(rect.grown(ink.growth).translated(offset), None, ink.color);
                }
            }
        }
    }

    fn images(
        &self,
        detail: &Detail,
        pass: Pass,
        push: &mut impl FnMut(Rect, Option<&Region>, Color),
    ) {
        for &(byte, rect) in (detail.images.iter()).filter(|(byte, _)| *byte < self.revealed) {
            let span = self.span_at(byte);
            let image = span.and_then(|span| span.image.as_ref());
            let (image, ink) = match (image.zip(self.ink(pass, span)), pass) {
                (None, _) | (_, Pass::Outline) => continue,
                (Some(found), _) => found,
            };
            let color = if pass == Pass::Fill {
                Color::WHITE
            } else {
                ink.color
            };
            // Its size is snapped apart from its place, so that equal images are drawn equal.
            let rect = Rect::from_pos_size(self.on_grid(rect).min, self.snapped(rect.size()));
            let offset = ink.offset + self.motion(span, byte);
            push(rect.translated(offset), Some(&image.region), color);
        }
    }
}
