//! AngelCode's BMFont format, which most tools for bitmap fonts export.

mod binary;
mod reader;
mod records;

use std::sync::Arc;

use stage_core::Image;

use super::page::{Ink, Page};
use super::{Cut, Description};
use crate::{Font, FontError};

const MAX_PAGES: usize = 256;
const MAX_KERNINGS: usize = 1 << 19;
/// A page can be read whole, or by one of its four channels.
const READINGS: usize = 5;

/// A BMFont file that has been read, and that needs its images to become a [`Font`].
///
/// In a game, `ctx.load::<Font>("title.fnt")` does all of this.
///
/// ```
/// use stage_core::{Color, Image, glam::uvec2};
/// use stage_text::BmFont;
///
/// let file = BmFont::parse(br#"
///     info face="Blocks" size=8
///     common lineHeight=10 base=8
///     page id=0 file="blocks.png"
///     char id=65 x=0 y=0 width=5 height=7 xoffset=0 yoffset=1 xadvance=6 page=0
/// "#)?;
/// assert!(file.page_files().eq(["blocks.png"]));
/// let font = file.into_font([Image::filled(uvec2(8, 8), Color::WHITE)?])?;
/// assert_eq!(font.native_size(), Some(8.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BmFont {
    /// Its sizes and kerning. It gets its characters when they are checked against their pages.
    font: Description,
    /// Each with its id.
    pages: Vec<(i32, String)>,
    characters: Vec<Character>,
    /// Each channel of a page holds other glyphs.
    is_packed: bool,
    /// One channel holds both the glyphs and their outlines.
    has_encoded_outline: bool,
    is_binary: bool,
}

#[derive(Clone, Debug)]
struct Character {
    id: i32,
    /// `None` for the mark that stands for a missing one.
    character: Option<char>,
    line: u32,
    page: i32,
    /// Of red, green, blue and alpha, if it names only one.
    channel: Option<usize>,
    /// Its offset is from the top of the line.
    cut: Cut,
}

impl BmFont {
    /// Reads the text, the XML or the binary format. Bytes that are none of them are
    /// [`FontError::NotAFont`].
    pub fn parse(bytes: &[u8]) -> Result<Self, FontError> {
        let Some(blocks) = bytes.strip_prefix(b"BMF") else {
            // The names of faces and letters may be in any code page, and are not used.
            let text = String::from_utf8_lossy(bytes);
            return reader::read(text.trim_start_matches('\u{feff}'));
        };
        match reader::read(&binary::to_text(blocks)?) {
            Ok(file) => Ok(Self {
                is_binary: true,
                ..file
            }),
            Err(FontError::Syntax { message, .. }) => Err(FontError::Invalid(message)),
            Err(error) => Err(error),
        }
    }

    /// The paths of its images, as it spells them. They are relative to its own.
    pub fn page_files(&self) -> impl ExactSizeIterator<Item = &str> {
        self.pages.iter().map(|(_, file)| file.as_str())
    }

    /// Makes the font, from an image for each of the [`page_files`](Self::page_files), in order.
    pub fn into_font(
        self,
        pages: impl IntoIterator<Item = impl Into<Arc<Image>>>,
    ) -> Result<Font, FontError> {
        self.with_images(&Vec::from_iter(pages.into_iter().map(Into::into)))
    }

    fn with_images(mut self, images: &[Arc<Image>]) -> Result<Font, FontError> {
        if images.len() != self.pages.len() {
            return Err(FontError::Invalid(format!(
                "the font has {} page(s), and was given {} image(s)",
                self.pages.len(),
                images.len()
            )));
        }
        let mut font = std::mem::take(&mut self.font);
        for entry in &self.characters {
            let mut cut = self.cut_of(entry, images)?;
            cut.offset.y -= font.baseline;
            // Hiero and libGDX keep the missing mark under 0.
            if entry.id == -1 || (entry.id == 0 && cut.page.is_some() && font.missing.is_none()) {
                font.missing = Some(cut);
            }
            font.characters.extend(entry.character.zip(Some(cut)));
        }
        let pages = images.iter().flat_map(|image| {
            self.readings(image).map(|ink| Page {
                image: image.clone(),
                ink,
            })
        });
        Ok(font.into_font(pages.collect()))
    }

    fn readings(&self, image: &Image) -> [Ink; READINGS] {
        let channel = |channel| match self.has_encoded_outline {
            true => Ink::Outlined(channel),
            false => Ink::Channel(channel),
        };
        let is_flat = || (image.pixels().windows(2)).all(|pair| pair[0][..3] == pair[1][..3]);
        let whole = match Ink::of(image) {
            Ink::Channel(grey) => channel(grey),
            Ink::Alpha if self.has_encoded_outline && is_flat() => channel(3),
            ink => ink,
        };
        [whole, channel(0), channel(1), channel(2), channel(3)]
    }

    fn cut_of(&self, entry: &Character, images: &[Arc<Image>]) -> Result<Cut, FontError> {
        let Character { id, page, cut, .. } = *entry;
        if cut.size.min_element() == 0 {
            return Ok(cut);
        }
        let fault = |message| match self.is_binary {
            true => FontError::Invalid(message),
            false => FontError::Syntax {
                line: entry.line,
                column: 1,
                message,
            },
        };
        let index = (self.pages.iter().position(|(known, _)| *known == page)).ok_or_else(|| {
            fault(format!(
                "character {id} is on page {page}, which the font does not list"
            ))
        })?;
        let (end, size) = (cut.corner + cut.size, images[index].size());
        if end.cmpgt(size).any() {
            return Err(fault(format!(
                "character {id} reaches to ({}, {}), outside {}, which is {}x{} pixels",
                end.x, end.y, self.pages[index].1, size.x, size.y
            )));
        }
        let channel = entry.channel.filter(|_| self.is_packed);
        Ok(Cut {
            page: Some(index * READINGS + channel.map_or(0, |channel| channel + 1)),
            ..cut
        })
    }
}
