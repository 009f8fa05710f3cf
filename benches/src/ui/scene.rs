//! The interfaces that each contender is given, and what happens to them.

use stage_core::glam::{UVec2, Vec2, uvec2, vec2};

use crate::harness::Result;
use crate::sprite::SCREEN;

/// The room for a card, with the gap after it.
const CARD: UVec2 = uvec2(200, 200);
pub const CARD_PADDING: f32 = 12.0;
pub const GAP: f32 = 4.0;
/// The heights of a label in the column, and of a row of the list, each without its gap.
pub const LINE: f32 = 20.0;
pub const LIST_ROW: f32 = 32.0;
/// How many rows of the list fill the screen.
pub const LIST_PAGE: usize = (SCREEN.y as f32 / (LIST_ROW + GAP)) as usize;
/// The mouse rests here, on the interface.
pub const MOUSE: Vec2 = vec2(30.0, 30.0);
/// The card or the line whose label changes.
pub const CHANGING: usize = 14;

#[derive(Clone, Copy, Debug)]
pub enum Scene {
    /// Rows of cards that share the screen's width, all in sight. A card is ten widgets: a panel with
    /// a title, two rows of two labels, a progress bar and a button.
    Cards { across: u32, down: u32 },
    /// So many labels in one column that scrolls, each as wide as its text.
    Column(usize),
    /// So many rows of a label and a button, of which only those in sight are built.
    List(usize),
}

/// What happens in every frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Nothing,
    /// One label gets a text that it never had, of another width.
    Label,
    /// The same, and it is the widest in its column.
    WidestLabel,
    /// The screen gets another width.
    Width,
    /// The list moves on by so many rows.
    Scroll(usize),
}

impl Scene {
    pub fn screen(self, change: Change, frame: usize) -> UVec2 {
        let (size, across) = match self {
            Self::Cards { across, down } => (CARD * uvec2(across, down), across),
            Self::Column(_) | Self::List(_) => (SCREEN, 1),
        };
        // A width comes back too seldom for a cache of layouts to have it.
        let steps = if change == Change::Width {
            frame % 50
        } else {
            0
        };
        size + uvec2(across * steps as u32, 0)
    }

    pub fn texts_in_sight(self) -> usize {
        match self {
            Self::Cards { across, down } => 6 * (across * down) as usize,
            Self::Column(_) => (SCREEN.y as f32 / (LINE + GAP)) as usize,
            Self::List(_) => 2 * LIST_PAGE,
        }
    }
}

impl Change {
    /// The text of the label that changes. Its number has five digits and seven in turn.
    pub fn text(self, frame: usize) -> Option<String> {
        let amount = [90_000, 9_000_000][frame % 2] + frame;
        match self {
            Self::Label => Some(amount.to_string()),
            Self::WidestLabel => Some(format!("All of the items together: {amount} gold")),
            _ => None,
        }
    }

    /// How far the list is scrolled.
    pub fn offset(self, frame: usize) -> f32 {
        match self {
            Self::Scroll(rows) => (rows * frame) as f32 * (LIST_ROW + GAP),
            _ => 0.0,
        }
    }
}

/// The texts of a card.
pub struct Entry {
    pub title: String,
    pub amount: String,
    pub weight: String,
}

impl Entry {
    pub fn new(index: usize) -> Self {
        Self {
            title: title(index),
            amount: (index * 7).to_string(),
            weight: (index * 3).to_string(),
        }
    }
}

pub fn title(index: usize) -> String {
    format!("Item {index}")
}

pub fn line(index: usize) -> String {
    format!("Item {index}: {} gold", index * 7)
}

/// What the last frame drew.
pub struct Shown {
    /// Those whose middles are on the screen.
    pub texts: Vec<String>,
    /// The glyphs among its vertices.
    pub glyphs: usize,
}

pub trait Contender {
    /// Plays a frame. They are numbered from 1.
    fn frame(&mut self, number: usize) -> Result;
    fn shown(&mut self) -> Result<Shown>;
}
