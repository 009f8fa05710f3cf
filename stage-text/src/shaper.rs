//! Turns a paragraph into lines of glyphs. With `line_breaker`, it is all that knows cosmic-text's
//! layout.

use std::collections::HashMap;

use cosmic_text::fontdb::{self, Database, FaceInfo, Language, Source};
use cosmic_text::{
    Attrs, AttrsList, Family, FontSystem, Hinting, LayoutGlyph, ShapeLine, Shaping, Wrap,
};
use stage_core::glam::vec2;

use crate::Font;
use crate::layout::Glyph;
use crate::line_breaker::LineBreaker;
use crate::outline::Outline;
use crate::paragraphs::Paragraph;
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
}

pub(crate) struct Shaper {
    system: FontSystem,
    /// Each with its number in the library.
    fonts: Vec<(fontdb::ID, u32, Font)>,
    /// The left and right of each glyph's ink, in ems.
    inks: HashMap<(fontdb::ID, u16), Option<(f32, f32)>>,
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

    /// Adds the lines of a paragraph, of which there is at least one.
    pub(crate) fn shape(
        &mut self,
        paragraph: &Paragraph,
        font: u32,
        setting: &Setting,
        lines: &mut Vec<Line>,
    ) {
        let family = font.to_string();
        let attrs = AttrsList::new(&Attrs::new().family(Family::Name(&family)));
        let mut shaped = ShapeLine::new(
            &mut self.system,
            &paragraph.text,
            &attrs,
            Shaping::Advanced,
            TAB_IN_SPACES,
        );
        let broken = setting.wrap.and_then(|wrap| {
            let breaker = LineBreaker {
                system: &mut self.system,
                attrs: &attrs,
                paragraph,
                shaped: &shaped,
                size: setting.size,
                wrap,
            };
            breaker.lines()
        });
        let Some(broken) = broken else {
            return self.lay_out(&shaped, setting.size, setting.wrap, lines);
        };
        for spans in broken {
            shaped.spans = spans;
            self.lay_out(&shaped, setting.size, None, lines);
        }
    }

    fn lay_out(
        &mut self,
        shaped: &ShapeLine,
        size: f32,
        width: Option<f32>,
        lines: &mut Vec<Line>,
    ) {
        // With no width nothing breaks. `Wrap::None` would lose a first span that runs against its
        // paragraph.
        let wrap = Wrap::WordOrGlyph;
        let left = Some(cosmic_text::Align::Left);
        for line in shaped.layout(size, width, wrap, left, None, Hinting::Disabled) {
            lines.push(self.line(&line.glyphs, size, shaped.rtl));
        }
    }

    fn line(&mut self, shaped: &[LayoutGlyph], size: f32, right_to_left: bool) -> Line {
        let start = shaped
            .iter()
            .map(|glyph| glyph.x)
            .reduce(f32::min)
            .unwrap_or(0.0);
        let width = shaped
            .iter()
            .map(|glyph| glyph.x + glyph.w - start)
            .fold(0.0, f32::max);
        let mut overhang = (0.0_f32, 0.0_f32);
        let glyphs = shaped.iter().filter_map(|glyph| {
            let index = self
                .fonts
                .iter()
                .position(|(id, ..)| *id == glyph.font_id)?;
            let (left, right) = self.ink(index, glyph.glyph_id)?;
            let pos = vec2(glyph.x - start, glyph.y) + vec2(glyph.x_offset, -glyph.y_offset) * size;
            overhang.0 = overhang.0.max(-(pos.x + left * size));
            overhang.1 = overhang.1.max(pos.x + right * size - width);
            Some(Glyph {
                font: self.fonts[index].1,
                id: glyph.glyph_id,
                pos,
            })
        });
        Line {
            glyphs: glyphs.collect(),
            width,
            overhang,
            right_to_left,
        }
    }

    fn ink(&mut self, index: usize, glyph: u16) -> Option<(f32, f32)> {
        let (id, _, font) = &self.fonts[index];
        *(self.inks.entry((*id, glyph))).or_insert_with(|| font.ink(glyph, &mut self.outline))
    }
}
