//! Where each character and each line of a text lies.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_core::{NodeId, Rect, Stage};

use crate::font_run::FontRun;
use crate::label::label_of;
use crate::{Fonts, TextError, TextStyle};

/// The place of one grapheme, which is what a reader takes for one character.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GlyphBox {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// As wide as its advance and as high as its line. The letters of a ligature share its advance
    /// evenly. What takes no room, such as the space at which a line wraps, has no width.
    pub rect: Rect,
    /// The index of its line.
    pub line: usize,
    /// If true, it starts at its right edge.
    pub right_to_left: bool,
}

/// The place of one line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LineBox {
    /// Its bytes in the text, with the spaces at which it wraps and without its line end.
    pub range: Range<usize>,
    /// Its indices among the [glyphs](TextGeometry::glyphs).
    pub glyphs: Range<usize>,
    /// Around its glyphs' boxes. On an empty line it has no width, and is where a caret stands.
    pub rect: Rect,
    /// The y of its baseline.
    pub baseline: f32,
    /// The direction of its paragraph.
    pub right_to_left: bool,
}

/// What a layout holds only for rich text, or when it is asked for.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Detail {
    /// What it was laid out with.
    pub(crate) runs: Vec<FontRun>,
    pub(crate) glyphs: Vec<GlyphBox>,
    pub(crate) lines: Vec<LineBox>,
    /// The indices of the boxes that share a cluster, ascending.
    pub(crate) ligatures: Vec<Range<usize>>,
    /// The first byte of each image, and its place.
    pub(crate) images: Vec<(usize, Rect)>,
}

impl Detail {
    /// The indices of the boxes that hold any of these bytes.
    pub(crate) fn indices(&self, bytes: &Range<usize>) -> Range<usize> {
        let first = self
            .glyphs
            .partition_point(|it| it.range.end <= bytes.start);
        let end = self.glyphs.partition_point(|it| it.range.start < bytes.end);
        first..if bytes.is_empty() { first } else { end }
    }
}

/// Where each character and each line of a text lies in its box, which is a label's own space.
///
/// Use it for a caret or a selection, or to put a node on a letter. Waves and shakes do not change
/// it, and nor does a reveal. A clone shares its data.
///
/// ```
/// # #[cfg(feature = "default-font")] {
/// use stage_text::{Fonts, TextStyle};
///
/// let geometry = Fonts::new().geometry_of("Hi\nשלום", &TextStyle::default())?;
/// let (first, second) = (&geometry.glyphs()[2], &geometry.glyphs()[3]);
/// assert_eq!((first.range.clone(), first.line, first.right_to_left), (3..5, 1, true));
/// assert!(second.rect.center().x < first.rect.center().x);
/// # }
/// # Ok::<(), stage_text::TextError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextGeometry(pub(crate) Arc<Detail>);

impl TextGeometry {
    /// A box for each grapheme but the line ends, in the order of the text.
    pub fn glyphs(&self) -> &[GlyphBox] {
        &self.0.glyphs
    }

    /// The lines from top to bottom. There is at least one, unless the text has no size.
    pub fn lines(&self) -> &[LineBox] {
        &self.0.lines
    }

    /// The grapheme whose box holds a point.
    pub fn glyph_at(&self, point: Vec2) -> Option<&GlyphBox> {
        let line = self.lines().iter().find(|it| it.rect.contains(point))?;
        let mut glyphs = self.glyphs()[line.glyphs.clone()].iter();
        glyphs.find(|glyph| glyph.rect.contains(point))
    }

    /// The fewest rectangles that cover some bytes of the text, as a selection shows them. A line
    /// that mixes directions can have several.
    pub fn rects(&self, bytes: Range<usize>) -> Vec<Rect> {
        /// Edges that should meet differ by float error.
        const SLACK: f32 = 1.0 / 64.0;
        let glyphs = self.glyphs()[self.0.indices(&bytes)].iter();
        let mut rects: Vec<_> = (glyphs.map(|glyph| glyph.rect))
            .filter(|rect| !rect.is_empty())
            .collect();
        rects.sort_by(|a, b| (a.min.y.total_cmp(&b.min.y)).then(a.min.x.total_cmp(&b.min.x)));
        rects.dedup_by(|next, kept| {
            let touches = next.min.y == kept.min.y && next.min.x <= kept.max.x + SLACK;
            if touches {
                *kept = kept.union(*next);
            }
            touches
        });
        rects
    }
}

impl Fonts {
    /// Where the characters and lines of a label lie.
    ///
    /// A plain label does not keep this, so the first call for its text costs a layout. That is
    /// then cached as any other.
    pub fn geometry(&mut self, stage: &Stage, node: NodeId) -> Result<TextGeometry, TextError> {
        let label = label_of(stage, node)?;
        match &label.layout.geometry {
            Some(geometry) => Ok(geometry.clone()),
            None => self.geometry_of(&label.text, &label.style),
        }
    }

    /// Where the characters and lines of a text would lie in a label.
    pub fn geometry_of(
        &mut self,
        text: impl Display,
        style: &TextStyle,
    ) -> Result<TextGeometry, TextError> {
        self.take_text(text)?;
        let layout = self.layout_runs(style.setting(), Some(&[]))?;
        Ok(layout.geometry.clone().unwrap_or_default())
    }
}
