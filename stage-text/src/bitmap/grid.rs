//! A font that is cut from an image of equal cells.

use std::sync::Arc;

use stage_core::glam::{UVec2, ivec2, uvec2};
use stage_core::{Color, Image};

use super::page::{Ink, Page};
use super::{Cut, Description, MAX_CHARACTERS, MAX_LENGTH};
use crate::{Font, FontError, NonExhaustive};

/// Describes how [`Font::from_grid`] cuts an image into glyphs. Lengths are in the image's pixels.
///
/// Start from [`new`](Self::new), and write the other fields that you need before it:
/// `GlyphGrid { margin: uvec2(1, 1), ..GlyphGrid::new(cell, "0123456789") }`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GlyphGrid {
    /// The size of a cell. Its height is the font's native size and its line height.
    pub cell_size: UVec2,
    /// The character in each cell, from the left and then down. A newline skips to the next row.
    /// A character that is repeated keeps its first cell, so spaces can stand for unused ones.
    pub characters: String,
    /// From the top left of the image to that of the first cell.
    pub margin: UVec2,
    /// The gap between cells in the image.
    pub spacing: UVec2,
    /// If true, each glyph is as wide as its ink. By default all are as wide as a cell.
    pub measure_widths: bool,
    /// Added to the width of every glyph. It may be negative.
    pub letter_spacing: i32,
    /// The width of a space, before `letter_spacing`. By default it is that of a cell or, with
    /// measured widths, half of that.
    pub space_width: Option<u32>,
    /// From the top of a cell to the line that fallback glyphs stand on. By default it is the
    /// foot of `H`, `A` or `0`, or else the bottom of the cell.
    pub baseline: Option<u32>,
    /// A colour to leave out, such as magenta. By default the image's alpha says what is ink, and
    /// an image with no alpha has a black background.
    pub background: Option<Color>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl GlyphGrid {
    /// Cells of this size with nothing around them, and glyphs of a fixed width.
    pub fn new(cell_size: UVec2, characters: impl Into<String>) -> Self {
        Self {
            cell_size,
            characters: characters.into(),
            ..Self::default()
        }
    }

    /// The same with each glyph as wide as its ink, and `letter_spacing` pixels between glyphs.
    #[must_use]
    pub fn measured(self, letter_spacing: i32) -> Self {
        Self {
            measure_widths: true,
            letter_spacing,
            ..self
        }
    }

    fn check(&self) -> Result<(), FontError> {
        let most = i64::from(MAX_LENGTH);
        let lengths = [
            ("cell_size.x", self.cell_size.x.into(), 1),
            ("cell_size.y", self.cell_size.y.into(), 1),
            ("letter_spacing", self.letter_spacing.into(), -most),
            ("space_width", self.space_width.unwrap_or(0).into(), 0),
            ("baseline", self.baseline.unwrap_or(0).into(), 0),
        ];
        for (name, value, least) in lengths {
            if !(least..=most).contains(&value) {
                return Err(FontError::Invalid(format!(
                    "the grid's `{name}` is {value}, and must be from {least} to {most}"
                )));
            }
        }
        match self.characters.chars().count() {
            1..=MAX_CHARACTERS => Ok(()),
            count => Err(FontError::Invalid(format!(
                "the grid has {count} `characters`, and must have from 1 to {MAX_CHARACTERS}"
            ))),
        }
    }

    /// Each character with the corner of its cell, in an image of `size`.
    fn cells(&self, size: UVec2) -> Result<Vec<(char, UVec2)>, FontError> {
        let stride = self.cell_size.saturating_add(self.spacing);
        let room = size.saturating_sub(self.margin);
        let count = match room.checked_sub(self.cell_size) {
            Some(after_first) => after_first / stride + 1,
            None => UVec2::ZERO,
        };
        let (mut cells, mut cell) = (Vec::new(), UVec2::ZERO);
        for line in self.characters.lines() {
            for character in line.chars() {
                if cell.x == count.x {
                    cell = uvec2(0, cell.y + 1);
                }
                if cell.cmpge(count).any() {
                    return Err(FontError::Invalid(format!(
                        "the grid has no cell for {character:?}: an image of {}x{} pixels holds \
                         {} row(s) of {} cell(s)",
                        size.x, size.y, count.y, count.x
                    )));
                }
                cells.push((character, self.margin + cell * stride));
                cell.x += 1;
            }
            cell = uvec2(0, cell.y + 1);
        }
        Ok(cells)
    }
}

impl Font {
    /// Cuts a font from an image in which each character has a cell of the same size.
    ///
    /// The text's colour multiplies the image's, so draw the glyphs in white to colour them later.
    ///
    /// ```
    /// use stage_core::{Color, Image, glam::uvec2};
    /// use stage_text::{Font, Fonts, GlyphGrid, TextStyle};
    ///
    /// # let image = Image::filled(uvec2(60, 8), Color::WHITE)?;
    /// let digits = Font::from_grid(image, &GlyphGrid::new(uvec2(6, 8), "0123456789"))?;
    /// let mut fonts = Fonts::new();
    /// let font = Some(fonts.font_add(digits));
    /// let twice = TextStyle { font, smooth: false, ..TextStyle::sized(16.0) };
    /// assert_eq!(fonts.measure(1984, &twice)?.size.to_array(), [48.0, 16.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_grid(image: impl Into<Arc<Image>>, grid: &GlyphGrid) -> Result<Self, FontError> {
        cut(image.into(), grid)
    }
}

fn cut(image: Arc<Image>, grid: &GlyphGrid) -> Result<Font, FontError> {
    grid.check()?;
    let cells = grid.cells(image.size())?;
    let ink = match grid.background.map(Color::to_bytes) {
        Some([r, g, b, _]) => Ink::Unlike([r, g, b]),
        None => Ink::of(&image),
    };
    let pages = vec![Page { image, ink }];
    let whole = |corner| Cut {
        page: Some(0),
        corner,
        size: grid.cell_size,
        ..Cut::default()
    };
    let foot = ['H', 'A', '0'].into_iter().find_map(|wanted| {
        let &(_, corner) = cells.iter().find(|&&(it, _)| it == wanted)?;
        Some(whole(corner).ink(&pages)?.max.y as u32)
    });
    let baseline = grid.baseline.or(foot).unwrap_or(grid.cell_size.y) as i32;

    let cell = grid.cell_size.as_ivec2();
    let blank = if grid.measure_widths {
        (cell.x + 1) / 2
    } else {
        cell.x
    };
    let blank = grid.space_width.map_or(blank, |width| width as i32);
    let mut font = Description {
        size: cell.y,
        line_height: cell.y,
        baseline,
        ..Description::default()
    };
    let space = Cut {
        advance: blank + grid.letter_spacing,
        ..Cut::default()
    };
    font.characters.insert(' ', space);
    for (character, corner) in cells {
        font.characters.entry(character).or_insert_with(|| {
            let (left, width) = match grid.measure_widths.then(|| whole(corner).ink(&pages)) {
                Some(Some(ink)) => (ink.min.x as i32, ink.size().x as i32),
                Some(None) => (0, blank),
                None => (0, cell.x),
            };
            Cut {
                offset: ivec2(-left, -baseline),
                advance: width + grid.letter_spacing,
                ..whole(corner)
            }
        });
    }
    Ok(font.into_font(pages))
}
