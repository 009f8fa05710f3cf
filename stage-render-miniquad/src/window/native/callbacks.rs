//! Puts miniquad's callbacks into the [inbox](super::inbox).
//!
//! macOS gets its input this way. On X11 and Windows we read that from the system, which says more,
//! and miniquad is left with the size and the close button.

use miniquad::{EventHandler, KeyCode, KeyMods};
use stage_host::KeyLabel;
use stage_input::{Event, Key, MouseButton, Vec2, vec2};

use super::inbox;

/// What miniquad reports for one notch of the wheel, rightwards and away from the player.
const NOTCH: Vec2 = if cfg!(target_os = "macos") {
    vec2(-10.0, 10.0)
} else {
    vec2(-1.0, 1.0)
};

/// What miniquad drives.
pub(super) trait Sink {
    /// Delivers what is in the inbox, and fills the back buffer, which miniquad then shows.
    fn turn(&mut self);
}

/// What the system can add to a callback of miniquad's while that is running.
pub(super) struct Witness {
    /// What the layout calls the key that has gone down.
    pub(super) label: fn() -> KeyLabel,
    /// Whether the window has the focus still, though miniquad says that it has lost it.
    pub(super) keeps_focus: fn() -> bool,
}

impl Witness {
    #[cfg_attr(target_os = "macos", allow(dead_code))]
    pub(super) const SILENT: Self = Self {
        label: || KeyLabel::Unknown,
        keeps_focus: || false,
    };
}

pub(super) struct Callbacks<S> {
    pub(super) sink: S,
    pub(super) witness: Witness,
}

impl<S: Sink> EventHandler for Callbacks<S> {
    fn update(&mut self) {}

    fn draw(&mut self) {
        self.sink.turn();
    }

    fn resize_event(&mut self, width: f32, height: f32) {
        inbox::with(|inbox| inbox.resize(vec2(width, height).as_uvec2()));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        inbox::with(|inbox| inbox.move_mouse(vec2(x, y)));
    }

    /// On X11 miniquad counts each motion twice, and takes the wheel for one.
    #[cfg(target_os = "macos")]
    fn raw_mouse_motion(&mut self, x: f32, y: f32) {
        inbox::with(|inbox| inbox.move_grabbed_mouse(vec2(x, y)));
    }

    fn mouse_enter_event(&mut self, _: miniquad::MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
    }

    fn mouse_leave_event(&mut self) {
        inbox::with(|inbox| inbox.leave());
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        inbox::with(|inbox| inbox.push(Event::Wheel(vec2(x, y) / NOTCH)));
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        set_button(button, vec2(x, y), true);
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        set_button(button, vec2(x, y), false);
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _: bool) {
        inbox::with(|inbox| inbox.type_char(character, mods));
    }

    /// miniquad's own flag calls a press a repeat if the key last went up in another window.
    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _: bool) {
        if let Some(key) = key(code) {
            let label = (self.witness.label)();
            inbox::with(|inbox| inbox.press_key(key, label, label));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        if let Some(key) = key(code) {
            inbox::with(|inbox| inbox.release_key(key));
        }
    }

    /// This is how miniquad reports a loss of focus. macOS also sends it when the window moves.
    fn window_minimized_event(&mut self) {
        if !(self.witness.keeps_focus)() {
            inbox::with(|inbox| inbox.set_focus(false));
        }
    }

    fn window_restored_event(&mut self) {
        inbox::with(|inbox| inbox.set_focus(true));
    }

    /// The handler decides at the next turn. Were the quit granted here, AppKit would end the process
    /// after Cmd-Q, and `run` would never return.
    fn quit_requested_event(&mut self) {
        miniquad::window::cancel_quit();
        inbox::with(|inbox| inbox.push(Event::CloseRequested));
    }
}

fn set_button(button: miniquad::MouseButton, pos: Vec2, down: bool) {
    let button = match button {
        miniquad::MouseButton::Left => MouseButton::Left,
        miniquad::MouseButton::Middle => MouseButton::Middle,
        miniquad::MouseButton::Right => MouseButton::Right,
        miniquad::MouseButton::Unknown => return,
    };
    inbox::with(|inbox| {
        inbox.move_mouse(pos);
        inbox.set_button(button, down);
    });
}

fn key(code: KeyCode) -> Option<Key> {
    macro_rules! keys {
        ($($same:ident)*; $($theirs:ident: $ours:ident)*) => {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$theirs => Some(Key::$ours),)*
                KeyCode::Unknown => None,
            }
        };
    }
    keys! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        Up Down Left Right Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
        Apostrophe Backslash Comma Equal GraveAccent LeftBracket Minus Period RightBracket
        Semicolon Slash World1 World2
        LeftShift LeftControl LeftAlt LeftSuper RightShift RightControl RightAlt RightSuper
        CapsLock ScrollLock NumLock PrintScreen Pause Menu Back
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25
        Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9
        KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter KpEqual;
        Key0: Digit0 Key1: Digit1 Key2: Digit2 Key3: Digit3 Key4: Digit4
        Key5: Digit5 Key6: Digit6 Key7: Digit7 Key8: Digit8 Key9: Digit9
    }
}

/// These call back as miniquad's source does on macOS.
#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::inbox::Report;
    use super::*;

    thread_local! {
        static IS_KEY_WINDOW: Cell<bool> = const { Cell::new(true) };
    }

    impl Sink for () {
        fn turn(&mut self) {}
    }

    fn events(script: impl FnOnce(&mut Callbacks<()>)) -> Vec<Event> {
        let witness = Witness {
            label: || KeyLabel::Unknown,
            keeps_focus: || IS_KEY_WINDOW.get(),
        };
        script(&mut Callbacks { sink: (), witness });
        let next = || match inbox::with(|inbox| inbox.next())? {
            Report::Event(event) => Some(event),
            Report::Dropped(path) => panic!("{path:?}"),
        };
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn a_window_that_is_moved_keeps_its_focus_and_its_keys() {
        let moved = events(|window| {
            window.window_restored_event();
            window.key_down_event(KeyCode::W, KeyMods::default(), false);
            window.window_minimized_event();
            window.key_up_event(KeyCode::W, KeyMods::default());
        });
        let [down, up] = [Event::KeyDown(Key::W), Event::KeyUp(Key::W)];
        assert_eq!(moved, [Event::FocusGained, down, up]);

        IS_KEY_WINDOW.set(false);
        let left_and_moved = events(|window| (0..2).for_each(|_| window.window_minimized_event()));
        assert_eq!(left_and_moved, [Event::FocusLost]);
    }

    #[test]
    fn arrows_and_function_keys_type_nothing() {
        let typed = events(|window| {
            for character in "\u{f700}a\u{f704}\u{f728}\u{f8ff}\u{7f}".chars() {
                window.char_event(character, KeyMods::default(), false);
            }
        });
        assert_eq!(typed, ['a', '\u{f8ff}'].map(Event::Text));
    }

    #[test]
    fn a_click_does_not_move_a_grabbed_mouse() {
        let clicked = events(|window| {
            inbox::with(|inbox| inbox.grabbed = true);
            window.mouse_button_down_event(miniquad::MouseButton::Left, 400.0, 300.0);
        });
        assert_eq!(clicked, [Event::MouseDown(MouseButton::Left)]);
    }
}
