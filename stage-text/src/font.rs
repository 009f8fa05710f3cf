use std::fmt;
use std::sync::Arc;

use cosmic_text::skrifa::instance::{Location, Size};
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::raw::tables::cmap::CmapSubtable;
use cosmic_text::skrifa::{FontRef, MetadataProvider, Tag};
use stage_core::glam::Vec2;

use crate::error::guarded;
use crate::outline::{Outline, plausible};
use crate::picture::{Look, Pictures};
use crate::{FontError, undrawable};

/// The notice that must ship with a game that embeds the default font, DejaVu Sans.
#[cfg(feature = "default-font")]
pub const DEFAULT_FONT_LICENSE: &str = include_str!("../LICENSE-DEJAVU");

pub(crate) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A checked font, to give to [`Fonts::font_add`](crate::Fonts::font_add). It comes from a TrueType
/// or OpenType file, from a BMFont file, or from [a grid of glyphs](Self::from_grid).
///
/// It is plain data: any thread can make one, and a clone shares its bytes.
#[derive(Clone)]
pub struct Font {
    /// The tables that the shaper reads.
    pub(crate) bytes: Bytes,
    /// The height above the baseline, in ems.
    pub(crate) ascent: f32,
    /// The depth below the baseline, in ems.
    pub(crate) descent: f32,
    pub(crate) line_gap: f32,
    pub(crate) units_per_em: f32,
    /// How many of its own pixels make an em, if its outlines lie on a coarse grid.
    pub(crate) pixels_per_em: Option<f32>,
    pub(crate) pictures: Option<Arc<dyn Pictures>>,
    /// The asset that it was loaded as.
    pub(crate) path: Option<Arc<str>>,
}

impl Font {
    /// Reads a TTF or OTF file from a `Vec<u8>`, or from `include_bytes!` without a copy.
    ///
    /// A collection gives its first font, and a variable font its regular weight. A colour font
    /// lacks the characters that this build cannot draw, so the fallback supplies those.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, FontError> {
        let bytes: Bytes = Arc::new(bytes);
        guarded(|| Self::read(&bytes)).unwrap_or(Err(FontError::NoOutlines))
    }

    /// The embedded font, if there is one.
    pub(crate) fn embedded() -> Option<Self> {
        #[cfg(feature = "default-font")]
        return Self::from_bytes(dejavu::sans::regular()).ok();
        #[cfg(not(feature = "default-font"))]
        None
    }

    pub(crate) fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index((*self.bytes).as_ref(), 0).ok()
    }

    /// The size at which each pixel of a bitmap font, or of a pixel font with outlines, is one
    /// unit. Give an unsmoothed style this size or a multiple of it. `None` for other fonts.
    pub fn native_size(&self) -> Option<f32> {
        self.pixels_per_em
    }

    /// The left and right of a glyph's ink, in ems. `None` if it is blank.
    pub(crate) fn ink(&self, glyph: u16, scratch: &mut Outline) -> Option<(f32, f32)> {
        let em = Vec2::splat(self.units_per_em);
        let bounds = match self.picture_of(glyph) {
            Some(pictures) => plausible(pictures.bounds(self, glyph, em)?, em)?,
            None => {
                scratch.load(&self.tables()?, glyph, Size::unscaled(), None);
                scratch.bounds(em)?
            }
        };
        Some((bounds.min.x / em.x, bounds.max.x / em.x))
    }

    pub(crate) fn look(&self, glyph: u16) -> Look {
        (self.pictures.as_ref()).map_or(Look::Outline, |pictures| pictures.look(glyph))
    }

    /// What draws a glyph, unless its outline does.
    pub(crate) fn picture_of(&self, glyph: u16) -> Option<&dyn Pictures> {
        (self.pictures.as_deref()).filter(|pictures| pictures.look(glyph) != Look::Outline)
    }

    /// Whether a glyph has colours of its own.
    pub(crate) fn is_colored(&self, glyph: u16) -> bool {
        self.look(glyph) == Look::Colored
    }

    /// Whether it is a colour font that this build can draw.
    pub(crate) fn is_color_font(&self) -> bool {
        self.pictures.is_some() && self.look(0) != Look::Pixels
    }

    fn read(bytes: &Bytes) -> Result<Self, FontError> {
        let tables = checked((**bytes).as_ref())?;
        let has_pictures = undrawable::has_pictures(&tables);
        let pictures = has_pictures.then(|| color_glyphs(&tables)).flatten();
        if pictures.is_none() && tables.outline_glyphs().format().is_none() {
            return Err(FontError::NoOutlines);
        }
        let metrics = tables.metrics(Size::unscaled(), &regular(&tables));
        let units_per_em = f32::from(metrics.units_per_em);
        let (ascent, descent) = match (metrics.ascent, metrics.descent.abs()) {
            (ascent, descent) if ascent > 0.0 => (ascent / units_per_em, descent / units_per_em),
            _ => (0.8, 0.2),
        };
        let mut font = Self {
            bytes: bytes.clone(),
            ascent,
            descent,
            line_gap: metrics.leading.max(0.0) / units_per_em,
            units_per_em,
            pixels_per_em: pixel_side(&tables)
                .map(|side| units_per_em / side)
                .filter(|&count| count <= 64.0),
            pictures,
            path: None,
        };
        if has_pictures && let Some(bytes) = undrawable::removed_from(&font) {
            font.bytes = bytes;
        }
        Ok(font)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} bytes)", (*self.bytes).as_ref().len())
    }
}

/// The instance of a variable font that is shaped, and so the one to draw.
pub(crate) fn regular(tables: &FontRef<'_>) -> Location {
    tables.axes().location([(Tag::new(b"wght"), 400.0)])
}

fn checked(bytes: &[u8]) -> Result<FontRef<'_>, FontError> {
    match bytes.first_chunk() {
        Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => {}
        Some(b"wOFF" | b"wOF2") => return Err(FontError::Compressed),
        _ => return Err(FontError::NotAFont),
    }
    let tables = FontRef::from_index(bytes, 0).map_err(|_| FontError::Truncated)?;
    let records = tables.table_directory.table_records();
    let mut ends = records
        .iter()
        .map(|record| u64::from(record.offset()) + u64::from(record.length()));
    if ends.any(|end| end > bytes.len() as u64) {
        return Err(FontError::Truncated);
    }
    let sound = [
        (
            "head",
            tables
                .head()
                .is_ok_and(|head| (16..=16_384).contains(&head.units_per_em())),
        ),
        (
            "maxp",
            tables.maxp().is_ok_and(|maxp| maxp.num_glyphs() > 0),
        ),
        ("hhea", tables.hhea().is_ok()),
        ("hmtx", tables.hmtx().is_ok()),
        (
            "cmap",
            tables.charmap().has_map() && maps_within_16_bits(&tables),
        ),
    ];
    match sound.iter().find(|(_, sound)| !sound) {
        Some(&(tag, _)) => Err(FontError::BadTable(tag)),
        None => Ok(tables),
    }
}

fn color_glyphs(_tables: &FontRef<'_>) -> Option<Arc<dyn Pictures>> {
    #[cfg(feature = "color-fonts")]
    return Some(Arc::new(crate::color::ColorGlyphs::read(_tables)?));
    #[cfg(not(feature = "color-fonts"))]
    None
}

/// Two formats of character map have room for glyph numbers that the shaper panics on.
fn maps_within_16_bits(tables: &FontRef<'_>) -> bool {
    let fits = |first: u32, more: u32| first.saturating_add(more) <= u16::MAX.into();
    tables.cmap().is_ok_and(|cmap| {
        let mut records = cmap.encoding_records().iter();
        // Each record can name a table of any length, and real fonts have a handful.
        records.len() <= 256
            && records.all(|record| match record.subtable(cmap.offset_data()) {
                Ok(CmapSubtable::Format12(map)) => map.groups().iter().all(|group| {
                    fits(
                        group.start_glyph_id(),
                        group
                            .end_char_code()
                            .saturating_sub(group.start_char_code()),
                    )
                }),
                Ok(CmapSubtable::Format13(map)) => {
                    map.groups().iter().all(|group| fits(group.glyph_id(), 0))
                }
                _ => true,
            })
    })
}

/// The largest step in font units that the points of some round glyphs all lie on.
fn pixel_side(tables: &FontRef<'_>) -> Option<f32> {
    fn gcd(a: u32, b: u32) -> u32 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let (charmap, mut outline, mut side) = (tables.charmap(), Outline::default(), 0);
    for glyph in "AGSaegs028"
        .chars()
        .filter_map(|sample| charmap.map(sample))
    {
        outline.load(tables, glyph.to_u32() as u16, Size::unscaled(), None);
        let coordinates = outline.points().flat_map(|point| point.to_array());
        side = coordinates.fold(side, |side, value| gcd(side, value.abs().round() as u32));
    }
    (side > 0).then_some(side as f32)
}
