use std::mem::take;

use stage_core::glam::{UVec2, Vec2};
use stage_core::{Rect, Screen};
use stage_input::{Event, PadId};

use crate::settings::one_line;
use crate::{Cursor, Request, RequestError, Rumble, WindowSettings, WindowSize};

const FAR: Vec2 = Vec2::splat(i16::MAX as f32);

/// What a game asks of its window. In `stage` it is `ctx.window`.
///
/// Every call is harmless with no window. The host acts after the frame, and hears only of what has
/// changed, so a game can set the same thing on every tick. All that can be read here is the same
/// in a replay.
///
/// ```
/// # use stage_core::Screen;
/// # use stage_core::glam::uvec2;
/// use stage_host::{CursorShape, Request, WindowControl};
///
/// let mut window = WindowControl::default();
/// window.set_cursor(CursorShape::Text);
/// window.set_cursor(CursorShape::Hand);
///
/// let screen = Screen::exact(uvec2(800, 600));
/// assert_eq!(window.next_request(&screen), Some(Request::Cursor(CursorShape::Hand.into())));
/// assert_eq!(window.next_request(&screen), None);
/// ```
#[derive(Clone, Debug)]
pub struct WindowControl {
    wanted: State,
    /// What the host has been told. Its caret is in pixels, and the wanted one in logical units.
    told: State,
    size: Option<UVec2>,
    copy: Option<String>,
    paste: bool,
    /// At most one for each pad.
    rumbles: Vec<(PadId, Rumble)>,
    dpi_scale: f32,
}

#[derive(Clone, Debug, Default)]
struct State {
    title: String,
    fullscreen: bool,
    cursor: Cursor,
    cursor_hidden: bool,
    mouse_grab: bool,
    caret: Option<Rect>,
    accept_files: bool,
    ask_before_closing: bool,
}

impl Default for WindowControl {
    fn default() -> Self {
        Self::new(&WindowSettings::default())
    }
}

/// The window itself.
impl WindowControl {
    /// The text of the title bar.
    pub fn title(&self) -> &str {
        &self.wanted.title
    }

    /// Changes the text of the title bar. Saves and recordings keep the game's first title.
    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.wanted.title);
    }

    /// Asks for a window of this many [points](WindowSize::Points). The system may give another
    /// size, and a page takes no notice, as its canvas follows its element.
    pub fn set_size(&mut self, points: UVec2) -> Result<(), RequestError> {
        WindowSize::Points(points).check()?;
        self.size = Some(points);
        Ok(())
    }

    /// Whether the window covers the display, or has just been asked to. It turns false when the
    /// player leaves by the system's own means, such as Esc in a browser.
    pub fn is_fullscreen(&self) -> bool {
        self.wanted.fullscreen
    }

    /// Lets the window cover the display, or makes it a window again.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.wanted.fullscreen = fullscreen;
    }

    /// How many pixels the display has for each point: 1 for an ordinary one, and 1.75 at 175%. It
    /// is 1 before the first tick, and with no window.
    pub fn dpi_scale(&self) -> f32 {
        self.dpi_scale
    }

    /// If true, the close button no longer ends the game. The game sees
    /// [`close_requested`](stage_input::Input::close_requested) for one tick, and quits when it is ready.
    ///
    /// A page is not asked. The browser puts its own question to the player instead.
    pub fn set_ask_before_closing(&mut self, ask: bool) {
        self.wanted.ask_before_closing = ask;
    }

    /// If true, files that are dropped on the window are read, and arrive as
    /// [`dropped_files`](stage_input::Input::dropped_files). A recording then holds their contents.
    pub fn set_accept_files(&mut self, accept: bool) {
        self.wanted.accept_files = accept;
    }
}

/// The mouse and gamepads.
impl WindowControl {
    /// Changes the cursor to a [`CursorShape`](crate::CursorShape) or a [`CursorImage`](crate::CursorImage).
    pub fn set_cursor(&mut self, cursor: impl Into<Cursor>) {
        self.wanted.cursor = cursor.into();
    }

    /// What the cursor was last set to.
    pub fn cursor(&self) -> &Cursor {
        &self.wanted.cursor
    }

    /// Shows or hides the cursor over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.wanted.cursor_hidden = !visible;
    }

    /// Whether the game last asked for the mouse to be grabbed.
    pub fn grabs_mouse(&self) -> bool {
        self.wanted.mouse_grab
    }

    /// Hides the cursor and keeps it in the window, or lets it go. A grabbed mouse keeps its position,
    /// and its [motion](stage_input::Input::mouse_motion) has no edge to stop at.
    ///
    /// The player gets the mouse back while the window has no focus. A browser may wait for the next click.
    pub fn set_mouse_grab(&mut self, grab: bool) {
        self.wanted.mouse_grab = grab;
    }

    /// Shakes a gamepad, in place of any rumble that it has. A pad with no motors takes no notice.
    pub fn rumble(&mut self, pad: PadId, rumble: Rumble) {
        self.rumbles.retain(|&(other, _)| other != pad);
        self.rumbles.push((pad, rumble.in_range()));
    }
}

/// Text.
impl WindowControl {
    /// Turns on the player's input method, and a phone's keyboard. `caret` is in logical units, and
    /// the list of candidates opens beside it. Call this again when the caret moves.
    ///
    /// Plain [text](stage_input::Input::text) arrives without this. Leave it off outside text fields,
    /// or an input method would take the keys that play the game.
    pub fn start_text_input(&mut self, caret: Rect) {
        // Systems keep positions in 16 bits, and NaN would never equal what the host was told.
        let tame =
            |corner: Vec2| Vec2::select(corner.is_nan_mask(), Vec2::ZERO, corner.clamp(-FAR, FAR));
        let (min, max) = (tame(caret.min), tame(caret.max));
        self.wanted.caret = Some(Rect {
            min,
            max: max.max(min),
        });
    }

    /// Turns the input method off, and drops any composition.
    pub fn stop_text_input(&mut self) {
        self.wanted.caret = None;
    }

    /// Where the caret is, while text input is on.
    pub fn text_input(&self) -> Option<Rect> {
        self.wanted.caret
    }

    /// Puts text on the clipboard.
    pub fn copy(&mut self, text: impl Into<String>) -> Result<(), RequestError> {
        let text = text.into();
        if text.len() > Event::MAX_TEXT_BYTES {
            return Err(RequestError::TextTooLong(text.len()));
        }
        self.copy = Some(text);
        Ok(())
    }

    /// Asks for the clipboard's text, which a later tick gets as [`pasted`](stage_input::Input::pasted).
    ///
    /// Ask when the player presses Ctrl+V or a Paste button. A browser answers at no other time.
    pub fn request_paste(&mut self) {
        self.paste = true;
    }
}

/// What a [`Guest`](crate::Guest) calls. A game has no need of these.
impl WindowControl {
    /// The state of a window that opens with these settings.
    pub fn new(settings: &WindowSettings) -> Self {
        let state = State {
            title: settings.title.clone(),
            fullscreen: settings.fullscreen,
            ..State::default()
        };
        Self {
            wanted: state.clone(),
            told: state,
            size: None,
            copy: None,
            paste: false,
            rumbles: Vec::new(),
            dpi_scale: 1.0,
        }
    }

    /// Moves what has been asked so far into the settings of a window that has yet to open.
    pub fn amend(&mut self, settings: &mut WindowSettings) {
        self.told.title.clone_from(&self.wanted.title);
        self.told.fullscreen = self.wanted.fullscreen;
        settings.title.clone_from(&self.wanted.title);
        settings.fullscreen = self.wanted.fullscreen;
        if let (Some(asked), WindowSize::Points(size)) = (self.size.take(), &mut settings.size) {
            *size = asked;
        }
    }

    /// Takes note of the events of a tick that is beginning.
    pub fn follow(&mut self, events: &[Event]) {
        for event in events {
            match *event {
                Event::ScaleChanged(scale) => self.dpi_scale = scale,
                Event::FullscreenChanged(fullscreen) => {
                    (self.wanted.fullscreen, self.told.fullscreen) = (fullscreen, fullscreen);
                }
                _ => {}
            }
        }
    }

    /// As [`follow`](Self::follow), for events from a recording. The window that shows the replay
    /// did not send them, so it is asked to do as the recorded one did.
    pub fn follow_recorded(&mut self, events: &[Event]) {
        let told = self.told.fullscreen;
        self.follow(events);
        self.told.fullscreen = told;
    }

    /// Forgets any copy, paste or rumble that was asked for, as after ticks that no player saw. Returns
    /// the text that was to be copied.
    #[doc(hidden)]
    pub fn drop_passing_requests(&mut self) -> Option<String> {
        self.paste = false;
        self.rumbles.clear();
        self.copy.take()
    }

    /// Takes the next thing that the host has not been told. `screen` turns the caret into pixels.
    pub fn next_request(&mut self, screen: &Screen) -> Option<Request> {
        let (wanted, told) = (&self.wanted, &mut self.told);
        let caret = (wanted.caret).map(|caret| caret.transformed(screen.transform()));
        // A window has to leave fullscreen before it can take a size, and a copy goes before a paste.
        (changed(&mut told.title, &wanted.title).map(|title| Request::Title(one_line(&title))))
            .or_else(|| changed(&mut told.fullscreen, &wanted.fullscreen).map(Request::Fullscreen))
            .or_else(|| self.size.take().map(Request::Size))
            .or_else(|| changed(&mut told.cursor, &wanted.cursor).map(Request::Cursor))
            .or_else(|| {
                let hidden = changed(&mut told.cursor_hidden, &wanted.cursor_hidden)?;
                Some(Request::CursorVisible(!hidden))
            })
            .or_else(|| changed(&mut told.mouse_grab, &wanted.mouse_grab).map(Request::MouseGrab))
            .or_else(|| changed(&mut told.caret, &caret).map(Request::TextInput))
            .or_else(|| {
                changed(&mut told.accept_files, &wanted.accept_files).map(Request::AcceptFiles)
            })
            .or_else(|| {
                changed(&mut told.ask_before_closing, &wanted.ask_before_closing)
                    .map(Request::AskBeforeClosing)
            })
            .or_else(|| self.copy.take().map(Request::Copy))
            .or_else(|| take(&mut self.paste).then_some(Request::Paste))
            .or_else(|| (self.rumbles.pop()).map(|(pad, rumble)| Request::Rumble(pad, rumble)))
    }
}

/// What a runtime with snapshots calls.
impl WindowControl {
    /// Wants what `other` wants, and reads as it does. The host is told only what then differs.
    #[doc(hidden)]
    pub fn copy_wanted(&mut self, other: &Self) {
        let mut title = take(&mut self.wanted.title);
        title.clone_from(&other.wanted.title);
        self.wanted = State {
            title,
            cursor: other.wanted.cursor.clone(),
            ..other.wanted
        };
        self.dpi_scale = other.dpi_scale;
    }

    /// Drops the rumbles that no host has taken yet.
    #[doc(hidden)]
    pub fn forget_rumbles(&mut self) {
        self.rumbles.clear();
    }
}

/// Brings `told` up to date, and returns the value if it was not.
fn changed<T: Clone + PartialEq>(told: &mut T, wanted: &T) -> Option<T> {
    (told != wanted).then(|| {
        told.clone_from(wanted);
        wanted.clone()
    })
}
