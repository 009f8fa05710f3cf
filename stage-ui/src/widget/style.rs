//! How a widget is sized and placed.

use std::sync::Arc;

use stage_core::glam::{BVec2, Vec2, vec2};
use stage_core::{NodeId, Rect};

use crate::Result;
use crate::error::{check_length, require};
use crate::layout::GridAlgorithm;

/// A width or a height. A plain number converts into units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// Whatever the content needs, or the parent gives.
    #[default]
    Auto,
    /// Logical units.
    Units(f32),
    /// A part of the parent, of which 100 is the whole.
    Percent(f32),
}

impl From<f32> for Length {
    fn from(units: f32) -> Self {
        Self::Units(units)
    }
}

/// The width of a column of a [`table`](crate::table).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Track {
    /// As wide as its widest cell.
    Auto,
    /// Logical units.
    Units(f32),
    /// This many shares of the room that the others leave.
    Share(f32),
}

/// A distance at each side. A number converts into four alike, and a `Vec2` into across and down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edges {
    /// On the left, or on the right in a right-to-left language.
    pub start: f32,
    /// Above.
    pub top: f32,
    /// Opposite the start.
    pub end: f32,
    /// Below.
    pub bottom: f32,
}

impl Edges {
    /// Each side's own, clockwise.
    pub const fn new(start: f32, top: f32, end: f32, bottom: f32) -> Self {
        Self {
            start,
            top,
            end,
            bottom,
        }
    }

    /// What they leave of a box of this size, which is never less than nothing.
    pub(crate) fn inside(self, size: Vec2) -> Rect {
        let min = vec2(self.start, self.top);
        let max = (size - vec2(self.end, self.bottom)).max(min);
        Rect { min, max }
    }

    pub(crate) fn check(self, what: &'static str) -> Result {
        let sides = [self.start, self.top, self.end, self.bottom];
        (sides.into_iter()).try_for_each(|side| check_length(what, side))
    }
}

impl From<f32> for Edges {
    fn from(all: f32) -> Self {
        Vec2::splat(all).into()
    }
}

impl From<Vec2> for Edges {
    fn from(sides: Vec2) -> Self {
        Self::new(sides.x, sides.y, sides.x, sides.y)
    }
}

/// Where things lie in the room that they have. The start is the top or, across, where reading starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// At the start.
    Start,
    /// In the middle.
    Center,
    /// At the end.
    End,
    /// Over all of it: across a row or a column by stretching, and along one by spacing out.
    Fill,
}

impl Align {
    pub(crate) fn share(self) -> f32 {
        match self {
            Self::Start | Self::Fill => 0.0,
            Self::Center => 0.5,
            Self::End => 1.0,
        }
    }
}

/// A place in the parent, or on the screen. Left and right swap in a right-to-left language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// Across.
    pub x: Align,
    /// Down.
    pub y: Align,
}

#[expect(missing_docs, reason = "the names say it all")]
impl Anchor {
    pub const TOP_LEFT: Self = Self::new(Align::Start, Align::Start);
    pub const TOP: Self = Self::new(Align::Center, Align::Start);
    pub const TOP_RIGHT: Self = Self::new(Align::End, Align::Start);
    pub const LEFT: Self = Self::new(Align::Start, Align::Center);
    pub const CENTER: Self = Self::new(Align::Center, Align::Center);
    pub const RIGHT: Self = Self::new(Align::End, Align::Center);
    pub const BOTTOM_LEFT: Self = Self::new(Align::Start, Align::End);
    pub const BOTTOM: Self = Self::new(Align::Center, Align::End);
    pub const BOTTOM_RIGHT: Self = Self::new(Align::End, Align::End);
    /// Along the whole top edge.
    pub const TOP_WIDE: Self = Self::new(Align::Fill, Align::Start);
    /// Along the whole bottom edge.
    pub const BOTTOM_WIDE: Self = Self::new(Align::Fill, Align::End);
    /// Over all of it.
    pub const FILL: Self = Self::new(Align::Fill, Align::Fill);

    /// Any other place, such as `Anchor::new(Align::Start, Align::Fill)` for a side bar.
    pub const fn new(x: Align, y: Align) -> Self {
        Self { x, y }
    }
}

/// How a container arranges the children that are in its flow.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Flow {
    Row,
    #[default]
    Column,
    Grid(Arc<[Track]>, GridAlgorithm),
    /// Every child floats.
    Stack,
}

/// Where a widget lies that is outside its parent's flow. Nothing about it changes the parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Float {
    /// `share` of the spare room lies before it, on each axis that it does not `fill`.
    Within { share: Vec2, fill: BVec2 },
    /// In the parent's space, before mirroring.
    At(Rect),
    /// Under another widget or else above it, and on the screen. Only for a parent that fills the root.
    Beside { owner: NodeId, as_wide: bool },
}

impl From<Anchor> for Float {
    fn from(Anchor { x, y }: Anchor) -> Self {
        Self::Within {
            share: vec2(x.share(), y.share()),
            fill: BVec2::new(x == Align::Fill, y == Align::Fill),
        }
    }
}

/// What is `None` comes from the widget's class. Pairs are across and down.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub(crate) flow: Flow,
    pub(crate) wraps: bool,
    pub(crate) size: [Length; 2],
    pub(crate) min_size: [Length; 2],
    pub(crate) max_size: [Length; 2],
    pub(crate) padding: Option<Edges>,
    pub(crate) margin: Option<Edges>,
    pub(crate) gap: Option<f32>,
    pub(crate) grow: f32,
    pub(crate) align: Option<Align>,
    pub(crate) justify: Option<Align>,
    pub(crate) align_self: Option<Align>,
    pub(crate) span: u16,
    pub(crate) float: Option<Float>,
    /// It copes with less room than it asks for, by scrolling or wrapping.
    pub(crate) shrinks: BVec2,
    /// It gets all the room that it asks for, whatever is inside it, as the content of a scroll must.
    pub(crate) is_rigid: BVec2,
    /// A child of this stack fills it unless it has an anchor.
    pub(crate) stretches_children: bool,
    pub(crate) left_to_right: bool,
}

impl Style {
    pub(crate) fn check(&self) -> Result {
        for sizes in [self.size, self.min_size, self.max_size] {
            for (what, length) in ["a width", "a height"].into_iter().zip(sizes) {
                if let Length::Units(value) | Length::Percent(value) = length {
                    check_length(what, value)?;
                }
            }
        }
        self.padding.unwrap_or_default().check("padding")?;
        self.margin.unwrap_or_default().check("a margin")?;
        check_length("a gap", self.gap.unwrap_or_default())?;
        check_length("a share of the spare room", self.grow)?;
        check_columns("a span", self.span.max(1).into())?;
        if let Flow::Grid(tracks, _) = &self.flow {
            check_columns("the number of columns", tracks.len())?;
            for track in tracks.iter() {
                if let Track::Units(value) | Track::Share(value) = *track {
                    check_length("the width of a column", value)?;
                }
            }
        }
        Ok(())
    }
}

pub(crate) const MAX_COLUMNS: usize = 1_000;

fn check_columns(what: &'static str, count: usize) -> Result {
    let is_allowed = (1..=MAX_COLUMNS).contains(&count);
    require(is_allowed, what, count as f32, "from 1 to 1,000")
}
