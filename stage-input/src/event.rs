use glam::Vec2;

use crate::{Composition, DroppedFile, Key, PadAxis, PadButton, PadId, TouchPhase};

/// A button on the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum MouseButton {
    /// The primary button.
    Left,
    /// A click of the wheel.
    Middle,
    /// The secondary button.
    Right,
    /// The side button that takes a browser back.
    Back,
    /// The side button that takes a browser forward.
    Forward,
}

/// Something that the player or the window did.
///
/// Positions are in whatever units the host pushes: see [`Event::map_pos`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Event {
    /// A key went down. For a key that is already held, this counts as [`Event::KeyRepeat`].
    KeyDown(Key),
    /// The keyboard repeated a held key. For a key that is not held, this counts as
    /// [`Event::KeyDown`], so a host need not tell the two apart.
    KeyRepeat(Key),
    /// A key went up.
    KeyUp(Key),
    /// A character was typed. Control characters are dropped.
    Text(char),
    /// The mouse moved to a position.
    MouseMove(Vec2),
    /// A mouse button went down, where the last [`Event::MouseMove`] left the mouse.
    MouseDown(MouseButton),
    /// A mouse button went up.
    MouseUp(MouseButton),
    /// The mouse left the window.
    MouseLeave,
    /// The wheel turned by this many notches. Positive y is away from the player.
    Wheel(Vec2),
    /// A finger came down, moved or went.
    Touch {
        /// The same for as long as the finger is down.
        id: u64,
        /// What it did.
        phase: TouchPhase,
        /// Where it is.
        pos: Vec2,
    },
    /// A gamepad was plugged in.
    PadConnected(PadId),
    /// A gamepad was unplugged, which releases all that it held.
    PadDisconnected(PadId),
    /// A gamepad button went down.
    PadDown(PadId, PadButton),
    /// A gamepad button went up.
    PadUp(PadId, PadButton),
    /// A stick or a trigger moved to a value, with no dead zone applied.
    PadMove(PadId, PadAxis, f32),
    /// The window has a new size.
    Resized(Vec2),
    /// The window gained focus.
    FocusGained,
    /// The window lost focus, which releases everything.
    FocusLost,
    /// The player asked to close the window.
    CloseRequested,
    /// A key went down or repeated, and its place or its label is not what its
    /// [`KeyDown`](Event::KeyDown) says. This comes first, and that event follows it.
    ///
    /// A `KeyDown` with none of these stands for a key that is where a US keyboard has it.
    PhysicalKeyDown {
        /// Its [place](crate::Binding::Physical).
        physical: Key,
        /// Its [label](crate::Binding::Logical), if a key is named for that.
        logical: Option<Key>,
        /// The key of the `KeyDown` that follows, if one does.
        key: Option<Key>,
    },
    /// The key of an [`Event::PhysicalKeyDown`] went up.
    PhysicalKeyUp(Key),
    /// The mouse moved this far while it was grabbed, and so kept its position.
    RawMotion(Vec2),
    /// The text in an input method changed. An empty one ends the composition.
    Composition(Composition),
    /// The clipboard's text, which the game asked for. Text over
    /// [`MAX_TEXT_BYTES`](Event::MAX_TEXT_BYTES) is dropped.
    Paste(String),
    /// A file was dropped on the window.
    FileDropped(Box<DroppedFile>),
    /// The display now has this many pixels for each point: 1 for an ordinary one, 1.75 at 175%.
    ScaleChanged(f32),
    /// The window now covers the display, or no longer does, whoever asked for that.
    FullscreenChanged(bool),
}

impl Event {
    /// The longest text that a paste or a composition can have, which is 1 MiB.
    pub const MAX_TEXT_BYTES: usize = 1 << 20;

    /// The position of a mouse move or a touch.
    pub fn pos(&self) -> Option<Vec2> {
        match *self {
            Event::MouseMove(pos) | Event::Touch { pos, .. } => Some(pos),
            _ => None,
        }
    }

    /// The same event with its [position](Event::pos), if it has one, in other units.
    ///
    /// ```
    /// use stage_input::{Event, vec2};
    ///
    /// let in_pixels = Event::MouseMove(vec2(600.0, 300.0));
    /// assert_eq!(in_pixels.map_pos(|pos| pos / 3.0), Event::MouseMove(vec2(200.0, 100.0)));
    /// ```
    #[must_use]
    pub fn map_pos(mut self, map: impl FnOnce(Vec2) -> Vec2) -> Self {
        if let Event::MouseMove(pos) | Event::Touch { pos, .. } = &mut self {
            *pos = map(*pos);
        }
        self
    }

    /// The event with its value in range, or `None` where it means nothing.
    pub(crate) fn checked(self) -> Option<Self> {
        let usable = match self {
            Event::Text(c) => !c.is_control(),
            // A finger must be able to go even if its last position is nonsense.
            Event::Touch {
                phase: TouchPhase::Ended | TouchPhase::Cancelled,
                ..
            } => true,
            Event::MouseMove(v)
            | Event::RawMotion(v)
            | Event::Wheel(v)
            | Event::Touch { pos: v, .. } => v.is_finite(),
            Event::ScaleChanged(scale) => scale.is_finite() && scale > 0.0,
            Event::Paste(ref text) => text.len() <= Self::MAX_TEXT_BYTES,
            Event::Composition(Composition { text, caret }) => {
                let caret = text.floor_char_boundary(caret);
                let fits = text.len() <= Self::MAX_TEXT_BYTES;
                return fits.then_some(Event::Composition(Composition { text, caret }));
            }
            Event::FileDropped(file) => {
                return Some(Event::FileDropped(Box::new(file.within_limit())));
            }
            Event::Resized(size) => size.is_finite() && size.min_element() >= 0.0,
            Event::PadMove(pad, axis, value) => {
                let value = if value.is_nan() {
                    0.0
                } else {
                    value.clamp(-1.0, 1.0)
                };
                return Some(Event::PadMove(pad, axis, value));
            }
            _ => true,
        };
        usable.then_some(self)
    }
}
