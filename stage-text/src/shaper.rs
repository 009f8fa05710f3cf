//! Turns a paragraph into lines of glyphs. With `line_breaker`, it is all that knows cosmic-text's
//! layout.

use std::collections::HashMap;
use std::ops::Range;

use cosmic_text::fontdb::{self, Database, FaceInfo, Language, Source};
use cosmic_text::{
    AttrsList, FontSystem, Hinting, LayoutGlyph, ShapeLine, ShapeWord, Shaping, Wrap,
};
use stage_core::glam::vec2;

use crate::Font;
use crate::attributes::Attributes;
use crate::emoji::choose_fonts;
use crate::font_run::FontRun;
use crate::layout::Glyph;
use crate::line_breaker::LineBreaker;
use crate::outline::Outline;
use crate::paragraphs::{Paragraph, is_invisible};
use crate::style::Setting;

const TAB_IN_SPACES: u16 = 4;

#[derive(Debug)]
pub(crate) struct Line {
    /// Those with ink, from the left end of the baseline.
    pub(crate) glyphs: Vec<Glyph>,
    pub(crate) width: f32,
    /// How far ink reaches past its left end, and past its right.
    pub(crate) overhang: (f32, f32),
    pub(crate) right_to_left: bool,
    pub(crate) has_colors: bool,
    /// Empty unless the text's geometry is wanted.
    pub(crate) clusters: Box<[Cluster]>,
}

/// The characters that some glyphs show together, and the room that they take on their line.
#[derive(Debug)]
pub(crate) struct Cluster {
    /// In the paragraph's source.
    pub(crate) source: Range<usize>,
    pub(crate) left: f32,
    pub(crate) right: f32,
    pub(crate) right_to_left: bool,
    pub(crate) is_image: bool,
}

#[derive(Clone, Copy)]
struct Ink {
    /// In ems.
    left: f32,
    right: f32,
    is_colored: bool,
}

pub(crate) struct Shaper {
    system: FontSystem,
    /// Each with its number in the library.
    fonts: Vec<(fontdb::ID, u32, Font)>,
    inks: HashMap<(fontdb::ID, u16), Option<Ink>>,
    outline: Outline,
}

impl Shaper {
    pub(crate) fn new<'a>(fonts: impl Iterator<Item = (u32, &'a Font)>) -> Self {
        let mut database = Database::new();
        // With numbers for names and one weight for all, no platform's list of favourite families
        // matches any, and the only preference left is their order.
        let fonts = fonts.map(|(number, font)| {
            let id = database.push_face_info(FaceInfo {
                id: fontdb::ID::dummy(),
                source: Source::Binary(font.bytes.clone()),
                index: 0,
                families: vec![(number.to_string(), Language::English_UnitedStates)],
                post_script_name: String::new(),
                style: fontdb::Style::Normal,
                weight: fontdb::Weight::NORMAL,
                stretch: fontdb::Stretch::Normal,
                monospaced: false,
            });
            (id, number, font.clone())
        });
        Self {
            fonts: fonts.collect(),
            system: FontSystem::new_with_locale_and_db("en-US".into(), database),
            inks: HashMap::new(),
            outline: Outline::default(),
        }
    }

    pub(crate) fn font(&self, number: u32) -> Option<&Font> {
        self.fonts
            .iter()
            .find(|(_, known, _)| *known == number)
            .map(|(_, _, font)| font)
    }

    /// The lines of a paragraph, of which there is at least one. With `runs` they have clusters.
    pub(crate) fn shape(
        &mut self,
        source: &str,
        font: u32,
        setting: &Setting,
        runs: Option<&[FontRun]>,
    ) -> Vec<Line> {
        let paragraph = &Paragraph::new(source, setting.direction);
        let attributes = Attributes {
            paragraph,
            runs: runs.unwrap_or_default(),
            font,
            size: setting.size,
            emoji: &[],
        };
        let fonts = self.fonts.iter().map(|(_, number, font)| (*number, font));
        let emoji = &choose_fonts(&paragraph.text, |at| attributes.font_at(at), fonts);
        let attributes = Attributes {
            emoji,
            ..attributes
        };
        let attrs = attributes.list(0..paragraph.text.len());
        let mut shaped = ShapeLine::new(
            &mut self.system,
            &paragraph.text,
            &attrs,
            Shaping::Advanced,
            TAB_IN_SPACES,
        );
        if paragraph.mark_len > 0 {
            remove_mark(&mut shaped, paragraph.mark_len);
        }
        if !attributes.runs.is_empty() {
            self.fit_runs(&mut shaped, attributes, &attrs);
        }
        let broken = setting.wrap.and_then(|wrap| {
            let breaker = LineBreaker {
                system: &mut self.system,
                attributes,
                attrs: &attrs,
                shaped: &shaped,
                wrap,
            };
            breaker.lines()
        });
        let mut lines = Vec::with_capacity(1);
        let mut lay_out = |shaped: &ShapeLine, width: Option<f32>| {
            // With no width nothing breaks. `Wrap::None` would lose a first span that runs against
            // its paragraph.
            let (wrap, left) = (Wrap::WordOrGlyph, Some(cosmic_text::Align::Left));
            for line in shaped.layout(setting.size, width, wrap, left, None, Hinting::Disabled) {
                lines.push(self.line(&line.glyphs, attributes, shaped.rtl, runs.is_some()));
            }
        };
        match broken {
            Some(broken) => broken.into_iter().for_each(|spans| {
                shaped.spans = spans;
                lay_out(&shaped, None);
            }),
            None => lay_out(&shaped, setting.wrap),
        }
        lines
    }

    /// Makes room for images, and sets the tabs again, as the library knows only one size for them.
    fn fit_runs(&mut self, shaped: &mut ShapeLine, attributes: Attributes<'_>, attrs: &AttrsList) {
        let Attributes {
            paragraph, size, ..
        } = attributes;
        let (plain, mut x) = (AttrsList::new(&attrs.defaults()), 0.0);
        for span in &mut shaped.spans {
            for word in &mut span.words {
                attributes.fit_images(word);
                for glyph in &mut word.glyphs {
                    if paragraph.text.get(glyph.start..glyph.end) == Some("\t") {
                        let (system, how) = (&mut self.system, Shaping::Advanced);
                        let space =
                            ShapeWord::new(system, " ", &plain, 0..1, span.level, true, how);
                        let stop = space.width(size) * f32::from(TAB_IN_SPACES);
                        glyph.metrics_opt = None;
                        glyph.x_advance = (stop - x % stop).max(0.0) / size;
                    }
                    x += glyph.width(size);
                }
            }
        }
    }

    fn line(
        &mut self,
        shaped: &[LayoutGlyph],
        attributes: Attributes<'_>,
        right_to_left: bool,
        with_clusters: bool,
    ) -> Line {
        let start = shaped
            .iter()
            .map(|glyph| glyph.x)
            .reduce(f32::min)
            .unwrap_or(0.0);
        let width = shaped
            .iter()
            .map(|glyph| glyph.x + glyph.w - start)
            .fold(0.0, f32::max);
        let (mut overhang, mut has_colors) = ((0.0_f32, 0.0_f32), false);
        let letters = (shaped.iter()).filter(|glyph| !attributes.is_image(glyph.start..glyph.end));
        let glyphs = letters.filter_map(|glyph| {
            let index = self
                .fonts
                .iter()
                .position(|(id, ..)| *id == glyph.font_id)?;
            let (ink, size) = (self.ink(index, glyph.glyph_id)?, glyph.font_size);
            let pos = vec2(glyph.x - start, glyph.y) + vec2(glyph.x_offset, -glyph.y_offset) * size;
            overhang.0 = overhang.0.max(-(pos.x + ink.left * size));
            overhang.1 = overhang.1.max(pos.x + ink.right * size - width);
            has_colors |= ink.is_colored;
            // An added hyphen has no bytes, and goes with the letter before it.
            let first = glyph.start.min(glyph.end.saturating_sub(1));
            Some(Glyph {
                font: self.fonts[index].1,
                id: glyph.glyph_id,
                cluster: attributes.paragraph.source_of(first) as u16,
                pos,
            })
        });
        let clusters = if with_clusters { shaped } else { &[] }
            .chunk_by(|a, b| (a.start, a.end) == (b.start, b.end))
            .filter_map(|glyphs| cluster(glyphs, attributes, start));
        Line {
            glyphs: glyphs.collect(),
            width,
            overhang,
            right_to_left,
            has_colors,
            clusters: clusters.collect(),
        }
    }

    fn ink(&mut self, index: usize, glyph: u16) -> Option<Ink> {
        let (id, _, font) = &self.fonts[index];
        *self.inks.entry((*id, glyph)).or_insert_with(|| {
            let (left, right) = font.ink(glyph, &mut self.outline)?;
            Some(Ink {
                left,
                right,
                is_colored: font.is_colored(glyph),
            })
        })
    }
}

/// `None` for what is invisible, as that may have been added to the source.
fn cluster(glyphs: &[LayoutGlyph], attributes: Attributes<'_>, line_left: f32) -> Option<Cluster> {
    let (paragraph, LayoutGlyph { start, end, .. }) = (attributes.paragraph, glyphs[0].clone());
    let after = paragraph.source_of(end.checked_sub(1)?) + 1;
    let source = match paragraph.text.get(start..end)? {
        // An added hyphen takes the place of the soft one that followed.
        "" => after..after + 1,
        text if is_invisible(text) => return None,
        _ => paragraph.source_of(start)..after,
    };
    Some(Cluster {
        source,
        left: glyphs.iter().map(|it| it.x).reduce(f32::min)? - line_left,
        right: glyphs.iter().map(|it| it.x + it.w).reduce(f32::max)? - line_left,
        right_to_left: glyphs[0].level.is_rtl(),
        is_image: attributes.is_image(start..end),
    })
}

/// The mark that forced a direction has done its work, and must not get a line to itself.
fn remove_mark(shaped: &mut ShapeLine, length: usize) {
    for span in shaped.spans.iter_mut().take(1) {
        (span.words.iter_mut()).for_each(|word| word.glyphs.retain(|glyph| glyph.end > length));
        span.words.retain(|word| !word.glyphs.is_empty());
    }
    shaped.spans.retain(|span| !span.words.is_empty());
}
