use std::time::Duration;

use stage_core::Rect;
use stage_core::glam::UVec2;
use stage_input::PadId;

#[cfg(doc)]
use stage_input::Event;

use crate::Cursor;

/// Something that a game has asked of its window. A host does what it can, and ignores the rest.
///
/// A request comes only when something has changed. A window starts with the arrow showing, the
/// mouse free, text input off, and no wish for files or to be asked before closing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Change the title. It has no control characters.
    Title(String),
    /// Resize to this many [points](crate::WindowSize::Points), and send [`Event::Resized`].
    Size(UVec2),
    /// Cover the display, or go back to the size that the window had. Send
    /// [`Event::FullscreenChanged`] with what comes of it.
    Fullscreen(bool),
    /// Change what the cursor looks like whenever it is visible.
    Cursor(Cursor),
    /// Show or hide the cursor over the window.
    CursorVisible(bool),
    /// Hide the cursor and keep it in the window, or let it go. While it is grabbed, send
    /// [`Event::RawMotion`] in place of [`Event::MouseMove`]. The grab is lifted while the window has
    /// no focus, and returns with the focus.
    MouseGrab(bool),
    /// Turn the input method on, with the caret in this rectangle of pixels, or turn it off.
    /// [`Event::Text`] is sent either way, and [`Event::Composition`] only while it is on.
    TextInput(Option<Rect>),
    /// Put this text on the clipboard.
    Copy(String),
    /// Send the clipboard's text as [`Event::Paste`], which is empty if there is none.
    Paste,
    /// Shake a gamepad, in place of whatever it was doing. The driver has already done so for the
    /// pads that it reads itself.
    Rumble(PadId, Rumble),
    /// Whether the game takes dropped files. The driver discards them if not, so this matters only
    /// to a host that must tell its system.
    AcceptFiles(bool),
    /// Whether the game wants to be asked before its window closes. The driver sees to that, so this
    /// too matters only to a host that must tell its system.
    AskBeforeClosing(bool),
}

/// How a gamepad shakes. The default stops it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// The heavy, slow motor, from 0 to 1.
    pub strong: f32,
    /// The light, fast motor, from 0 to 1.
    pub weak: f32,
    /// How long it lasts, in real time.
    pub duration: Duration,
}

impl Rumble {
    /// The longest that one rumble lasts, as browsers allow no more.
    pub const MAX_DURATION: Duration = Duration::from_secs(5);

    /// Each value is brought into its range, and NaN counts as 0.
    pub fn new(strong: f32, weak: f32, seconds: f32) -> Self {
        let up_to = |value: f32, most| if value > 0.0 { value.min(most) } else { 0.0 };
        Self {
            strong: up_to(strong, 1.0),
            weak: up_to(weak, 1.0),
            duration: Duration::from_secs_f32(up_to(seconds, Self::MAX_DURATION.as_secs_f32())),
        }
    }

    pub(crate) fn in_range(self) -> Self {
        Self {
            duration: self.duration.min(Self::MAX_DURATION),
            ..Self::new(self.strong, self.weak, 0.0)
        }
    }
}
