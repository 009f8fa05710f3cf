use std::sync::Arc;

use stage_core::Image;
use stage_core::glam::UVec2;

use crate::RequestError;

/// What the mouse looks like over the window.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// One of the system's own.
    Shape(CursorShape),
    /// A picture of the game's.
    Image(CursorImage),
}

impl Default for Cursor {
    fn default() -> Self {
        Self::Shape(CursorShape::default())
    }
}

impl From<CursorShape> for Cursor {
    fn from(shape: CursorShape) -> Self {
        Self::Shape(shape)
    }
}

impl From<CursorImage> for Cursor {
    fn from(image: CursorImage) -> Self {
        Self::Image(image)
    }
}

/// A cursor that every system has, in the player's own theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CursorShape {
    /// The ordinary arrow.
    #[default]
    Arrow,
    /// A pointing hand, for what can be clicked.
    Hand,
    /// An I-beam, for text that can be selected.
    Text,
    /// A cross, for aiming.
    Crosshair,
    /// For what can be dragged in any direction.
    Move,
    /// An hourglass or a spinner.
    Wait,
    /// A question mark.
    Help,
    /// For where something cannot be done.
    NotAllowed,
    /// Arrows to the left and right.
    ResizeHorizontal,
    /// Arrows up and down.
    ResizeVertical,
    /// Arrows to the top right and the bottom left.
    ResizeRising,
    /// Arrows to the top left and the bottom right.
    ResizeFalling,
}

impl CursorShape {
    /// Every shape.
    pub const ALL: &[Self] = &[
        Self::Arrow,
        Self::Hand,
        Self::Text,
        Self::Crosshair,
        Self::Move,
        Self::Wait,
        Self::Help,
        Self::NotAllowed,
        Self::ResizeHorizontal,
        Self::ResizeVertical,
        Self::ResizeRising,
        Self::ResizeFalling,
    ];

    /// Its name in CSS, which cursor themes on Linux and most windowing libraries also go by.
    pub fn css_name(self) -> &'static str {
        match self {
            Self::Arrow => "default",
            Self::Hand => "pointer",
            Self::Text => "text",
            Self::Crosshair => "crosshair",
            Self::Move => "move",
            Self::Wait => "wait",
            Self::Help => "help",
            Self::NotAllowed => "not-allowed",
            Self::ResizeHorizontal => "ew-resize",
            Self::ResizeVertical => "ns-resize",
            Self::ResizeRising => "nesw-resize",
            Self::ResizeFalling => "nwse-resize",
        }
    }
}

/// A picture for the cursor. It is cheap to clone, so make it once and set it as often as you like.
///
/// The system draws it, so it does not lag behind the mouse, and it is in no screenshot. The game's
/// own scale does not apply to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CursorImage {
    image: Arc<Image>,
    hotspot: UVec2,
}

impl CursorImage {
    /// The longest side that a cursor can have. Browsers ignore a larger one.
    pub const MAX_SIDE: u32 = 128;

    /// `hotspot` is the pixel of `image` that points.
    pub fn new(image: Image, hotspot: UVec2) -> Result<Self, RequestError> {
        let size = image.size();
        if size.max_element() > Self::MAX_SIDE {
            return Err(RequestError::CursorTooLarge(size));
        }
        if hotspot.cmpge(size).any() {
            return Err(RequestError::HotspotOutside { hotspot, size });
        }
        let image = Arc::new(image);
        Ok(Self { image, hotspot })
    }

    /// Its pixels.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The pixel that points, from the top left.
    pub fn hotspot(&self) -> UVec2 {
        self.hotspot
    }
}
