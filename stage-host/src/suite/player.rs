use stage_core::glam::UVec2;
use stage_input::{Key, MouseButton};

/// Works a window from outside, as a person would. [`Xdotool`](super::Xdotool) is one for X11.
///
/// It is called from within the game's frames, so it must not wait for the window to respond. An
/// error fails the case, and says why.
pub trait Player {
    /// Does something to the window that has this title.
    fn act(&mut self, title: &str, action: Action) -> Result<(), String>;

    /// The red, green and blue that the window with this title shows at a pixel. `None` means that no
    /// such window is on the screen, or not yet.
    fn look(&mut self, title: &str, pixel: UVec2) -> Result<Option<[u8; 3]>, String>;
}

/// Something that a [`Player`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Gives the window the keyboard's focus.
    Focus,
    /// Presses and releases a key of a US keyboard.
    Tap(Key),
    /// Moves the mouse to this pixel of the window.
    MoveMouse(UVec2),
    /// Presses and releases a button of the mouse.
    Click(MouseButton),
    /// Turns the wheel one notch away.
    ScrollUp,
    /// Presses the window's close button.
    Close,
}
