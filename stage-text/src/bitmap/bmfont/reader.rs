//! Gives the records of a BMFont file their meaning.

use std::ops::RangeInclusive;

use stage_core::Image;
use stage_core::glam::ivec2;

use super::records::{Record, Records, fault_at, unescaped};
use super::{BmFont, Character, MAX_KERNINGS, MAX_PAGES};
use crate::FontError;
use crate::bitmap::{Cut, MAX_CHARACTERS, MAX_LENGTH};

const LENGTH: RangeInclusive<i32> = 0..=MAX_LENGTH;
const OFFSET: RangeInclusive<i32> = -MAX_LENGTH..=MAX_LENGTH;
const ID: RangeInclusive<i32> = -1..=char::MAX as i32;
/// The value of `alphaChnl` for a channel that holds both glyphs and outlines.
const GLYPH_AND_OUTLINE: i32 = 2;
/// What the ids from 128 to 159 mean in the ANSI character set. The others are Unicode's.
const ANSI: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
/// The character sets of Windows that differ from Unicode beyond ASCII.
const CODE_PAGES: &str = "ARABIC BALTIC CHINESEBIG5 EASTEUROPE GB2312 GREEK HANGUL HEBREW JOHAB \
                          MAC OEM RUSSIAN SHIFTJIS THAI TURKISH VIETNAMESE";

#[derive(Default)]
struct Reader<'a> {
    file: BmFont,
    /// The character set that ids are in, unless it is Unicode.
    charset: &'a str,
    has_outline: bool,
    shares_channel: bool,
    kernings: usize,
}

pub(super) fn read(text: &str) -> Result<BmFont, FontError> {
    if text.trim_start().starts_with('{') && text.contains("\"chars\"") {
        return Err(FontError::Unsupported(
            "a BMFont file in JSON (export it as text or XML)".into(),
        ));
    }
    let (records, mut reader) = (Records::new(text), Reader::default());
    let (is_xml, mut is_bmfont, mut is_closed) = (records.is_xml, false, false);
    for record in records {
        match record.name {
            "info" => reader.info(&record)?,
            "common" => reader.common(&record)?,
            "page" => reader.page(&record, is_xml)?,
            "char" => reader.character(&record)?,
            "kerning" => reader.kerning(&record)?,
            "distanceField" => {
                return Err(FontError::Unsupported("a font of distance fields".into()));
            }
            name => {
                is_closed |= name == "/font";
                continue;
            }
        }
        is_bmfont = true;
    }
    if !is_bmfont {
        return Err(FontError::NotAFont);
    }
    let mut file = reader.file;
    let lacks = [
        (
            is_xml && !is_closed,
            "the file is cut off before the end of its <font>",
        ),
        (
            file.font.line_height == 0,
            "the font has no `common`, which gives its line height",
        ),
        (
            file.pages.is_empty(),
            "the font has no `page`, which names its image",
        ),
        (file.characters.is_empty(), "the font has no `char`"),
    ];
    if let Some((_, problem)) = lacks.into_iter().find(|(lacks, _)| *lacks) {
        return Err(fault_at(text, text.trim_end().len(), problem.into()));
    }
    if file.font.size == 0 {
        file.font.size = file.font.line_height;
    }
    file.has_encoded_outline = reader.has_outline && reader.shares_channel;
    Ok(file)
}

impl<'a> Reader<'a> {
    fn info(&mut self, record: &Record<'a>) -> Result<(), FontError> {
        // The sign only says how the exporter measured the size.
        self.file.font.size = record.optional("size", OFFSET)?.unwrap_or(0).abs();
        self.has_outline = record.setting("outline").is_some_and(|width| width > 0);
        if record.setting("unicode") == Some(0) {
            self.charset = record.text("charset").unwrap_or_default();
        }
        Ok(())
    }

    fn common(&mut self, record: &Record<'_>) -> Result<(), FontError> {
        let font = &mut self.file.font;
        font.line_height = record.number("lineHeight", 1..=MAX_LENGTH)?;
        font.baseline = record.optional("base", OFFSET)?.unwrap_or(font.line_height);
        self.file.is_packed = record.setting("packed").is_some_and(|packed| packed != 0);
        self.shares_channel = record.setting("alphaChnl") == Some(GLYPH_AND_OUTLINE);
        Ok(())
    }

    fn page(&mut self, record: &Record<'_>, is_xml: bool) -> Result<(), FontError> {
        let pages = &mut self.file.pages;
        within(MAX_PAGES, pages.len(), record)?;
        let id = record.optional("id", 0..=i32::MAX)?.unwrap_or(0);
        if pages.iter().any(|(known, _)| *known == id) {
            return Err(record.fault(format_args!("there are two pages with the id {id}")));
        }
        let file = (record.text("file").filter(|file| !file.is_empty()))
            .ok_or_else(|| record.fault("this `page` has no `file`"))?;
        pages.push((id, if is_xml { unescaped(file) } else { file.into() }));
        Ok(())
    }

    fn character(&mut self, record: &Record<'_>) -> Result<(), FontError> {
        within(MAX_CHARACTERS, self.file.characters.len(), record)?;
        let pair = |[x, y]: [&str; 2], range: RangeInclusive<i32>| {
            Ok(ivec2(
                record.number(x, range.clone())?,
                record.number(y, range)?,
            ))
        };
        let id = record.number("id", ID)?;
        let channel = record.setting("chnl");
        let character = Character {
            id,
            character: self.decode(id, record)?,
            line: record.line,
            cut: Cut {
                page: None,
                corner: pair(["x", "y"], 0..=Image::MAX_SIDE as i32)?.as_uvec2(),
                size: pair(["width", "height"], LENGTH)?.as_uvec2(),
                offset: pair(["xoffset", "yoffset"], OFFSET)?,
                advance: record.number("xadvance", OFFSET)?,
            },
            page: record.optional("page", 0..=i32::MAX)?.unwrap_or(0),
            channel: [4, 2, 1, 8].iter().position(|&bit| Some(bit) == channel),
        };
        self.file.characters.push(character);
        Ok(())
    }

    fn kerning(&mut self, record: &Record<'_>) -> Result<(), FontError> {
        within(MAX_KERNINGS, self.kernings, record)?;
        self.kernings += 1;
        let side = |key| self.decode(record.number(key, ID)?, record);
        let (pair, amount) = (
            side("first")?.zip(side("second")?),
            record.number("amount", OFFSET)?,
        );
        (self.file.font.kerning).extend(pair.map(|pair| (pair.into(), amount)));
        Ok(())
    }

    /// `None` for an id that no text can hold: -1, or half of a surrogate pair.
    fn decode(&self, id: i32, record: &Record<'_>) -> Result<Option<char>, FontError> {
        let charset = self.charset;
        match id {
            128..160 if charset == "ANSI" => Ok(ANSI.chars().nth(id as usize - 128)),
            128.. if CODE_PAGES.split(' ').any(|name| name == charset) => {
                Err(record.fault(format_args!(
                    "character {id} is in the {charset} character set: export the font as Unicode"
                )))
            }
            _ => Ok(char::from_u32(id.cast_unsigned())),
        }
    }
}

/// Refuses a record if `limit` of its kind have come before it.
fn within(limit: usize, before: usize, record: &Record<'_>) -> Result<(), FontError> {
    if before < limit {
        return Ok(());
    }
    let name = record.name;
    Err(record.fault(format_args!("a font can have at most {limit} of `{name}`")))
}
